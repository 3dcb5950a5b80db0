/** The same hashes as ./sha256.ts, by OpenSSL. Every byte of a board is hashed at least twice. */
import { createHash, createHmac } from "node:crypto";
import type { Hasher } from "./sha256.js";

export type { Hasher };

/** A Buffer's `slice` shares its memory, and its JSON differs, so the digest is a plain array as in a browser. */
function withPlainDigest(hash: Hasher): Hasher {
  const hasher: Hasher = {
    update: (bytes) => (hash.update(bytes), hasher),
    digest: () => new Uint8Array(hash.digest()),
  };
  return hasher;
}

export const createSha256 = (): Hasher => withPlainDigest(createHash("sha256"));
export const createHmacSha256 = (key: Uint8Array): Hasher => withPlainDigest(createHmac("sha256", key));
