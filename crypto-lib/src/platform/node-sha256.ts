/** The same hashes as ./sha256.ts, by OpenSSL. Every byte of a board is hashed at least twice. */
import { createHash, hash } from "node:crypto";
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

/** A digest as text needs no memory outside V8's heap, which is slow to get and to give back. */
export function sha256(bytes: Uint8Array): Uint8Array {
  const text = hash("sha256", bytes, "binary");
  const digest = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) digest[i] = text.charCodeAt(i);
  return digest;
}

export const sha256OfText = (text: string): string => hash("sha256", text);
export const createSha256 = (): Hasher => withPlainDigest(createHash("sha256"));

const BLOCK_BYTES = 64;
const spare = new Uint8Array(4096);

/** The hash of the padded key under `mask`, followed by `parts`. */
function hashKeyed(key: Uint8Array, mask: number, parts: readonly Uint8Array[]): Uint8Array {
  const length = parts.reduce((sum, part) => sum + part.length, BLOCK_BYTES);
  const input = length <= spare.length ? spare.subarray(0, length) : new Uint8Array(length);
  input.fill(mask, 0, BLOCK_BYTES);
  for (let i = 0; i < key.length; i++) input[i] ^= key[i];
  let at = BLOCK_BYTES;
  for (const part of parts) {
    input.set(part, at);
    at += part.length;
  }
  const digest = sha256(input);
  input.fill(0);
  return digest;
}

/** RFC 2104. A ballot takes dozens, and Node's own objects for them cost more to make and collect than the hashing. */
export function hmacSha256(key: Uint8Array, parts: readonly Uint8Array[]): Uint8Array {
  const short = key.length > BLOCK_BYTES ? sha256(key) : key;
  return hashKeyed(short, 0x5c, [hashKeyed(short, 0x36, parts)]);
}
