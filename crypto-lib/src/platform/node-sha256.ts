/** The same hashes as ./sha256.ts, by OpenSSL. Every byte of a board is hashed at least twice. */
import { createHash, createHmac, hash } from "node:crypto";
import type { Hasher } from "./sha256.js";

export type { Hasher };

/** A Buffer's `slice` shares its memory, and its JSON differs, so the digest is a plain array as in a browser. */
function withPlainDigest(native: Hasher): Hasher {
  const hasher: Hasher = {
    update: (bytes) => (native.update(bytes), hasher),
    digest: () => new Uint8Array(native.digest()),
  };
  return hasher;
}

export const sha256 = (bytes: Uint8Array): Uint8Array => new Uint8Array(hash("sha256", bytes, "buffer"));
export const sha256OfText = (text: string): string => hash("sha256", text);
export const createSha256 = (): Hasher => withPlainDigest(createHash("sha256"));
export const createHmacSha256 = (key: Uint8Array): Hasher => withPlainDigest(createHmac("sha256", key));
