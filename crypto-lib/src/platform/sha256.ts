import { hmac } from "@noble/hashes/hmac.js";
import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";

export interface Hasher {
  update(bytes: Uint8Array): Hasher;
  digest(): Uint8Array;
}

export const sha256: (bytes: Uint8Array) => Uint8Array = nobleSha256;
export const createSha256 = (): Hasher => nobleSha256.create();
export const createHmacSha256 = (key: Uint8Array): Hasher => hmac.create(nobleSha256, key);
