import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";

export interface Hasher {
  update(bytes: Uint8Array): Hasher;
  digest(): Uint8Array;
}

export const createSha256 = (): Hasher => sha256.create();
export const createHmacSha256 = (key: Uint8Array): Hasher => hmac.create(sha256, key);
