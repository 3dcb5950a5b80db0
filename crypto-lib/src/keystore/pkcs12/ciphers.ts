import { ecb } from "@noble/ciphers/aes.js";
import { unchain } from "./chaining.js";

/** A block cipher in CBC mode. */
export interface Cipher {
  readonly keyBytes: number;
  readonly blockBytes: number;
  /** Nothing if the padding is wrong. */
  decrypt(key: Uint8Array, iv: Uint8Array, ciphertext: Uint8Array): Promise<Uint8Array | undefined>;
}

export const aes = (keyBytes: number): Cipher => ({
  keyBytes,
  blockBytes: 16,
  // The booth has noble's `ecb` already, and its `cbc` would add 2 kB to every vote.
  decrypt: (key, iv, ciphertext) =>
    Promise.resolve(unchain(ecb(key, { disablePadding: true }).decrypt(ciphertext), iv, ciphertext)),
});

export const tripleDes = (keyBytes: 16 | 24): Cipher => ({
  keyBytes,
  blockBytes: 8,
  decrypt: async (...inputs) => (await import("./old-ciphers.js")).decryptTripleDes(...inputs),
});

export const rc2 = (keyBytes: number): Cipher => ({
  keyBytes,
  blockBytes: 8,
  decrypt: async (...inputs) => (await import("./old-ciphers.js")).decryptRc2(...inputs),
});
