import { cbc } from "@noble/ciphers/aes.js";
import forge from "node-forge";
import { fromBinary, toBinary } from "../encoding/binary-strings.js";

/** A block cipher in CBC mode. */
export interface Cipher {
  readonly keyBytes: number;
  readonly blockBytes: number;
  /** Nothing if the padding is wrong. */
  decrypt(key: Uint8Array, iv: Uint8Array, ciphertext: Uint8Array): Uint8Array | undefined;
}

const buffer = (bytes: Uint8Array) => forge.util.createBuffer(toBinary(bytes));

export const aes = (keyBytes: number): Cipher => ({
  keyBytes,
  blockBytes: 16,
  decrypt(key, iv, ciphertext) {
    const cipher = cbc(key, iv);
    try {
      return cipher.decrypt(ciphertext);
    } catch {
      return undefined;
    }
  },
});

export const tripleDes = (keyBytes: 16 | 24): Cipher => ({
  keyBytes,
  blockBytes: 8,
  decrypt(key, iv, ciphertext) {
    // With two keys, the first is also the third.
    const cipher = forge.cipher.createDecipher("3DES-CBC", toBinary(key).repeat(2).slice(0, 24));
    cipher.start({ iv: buffer(iv) });
    cipher.update(buffer(ciphertext));
    return cipher.finish() ? fromBinary(cipher.output.getBytes()) : undefined;
  },
});

export const rc2 = (keyBytes: number): Cipher => ({
  keyBytes,
  blockBytes: 8,
  decrypt(key, iv, ciphertext) {
    const cipher = forge.rc2.createDecryptionCipher(buffer(key), 8 * keyBytes);
    // Given an IV, forge chains the blocks in quadratic time: over a minute for a megabyte.
    cipher.start(null);
    cipher.update(buffer(ciphertext));
    const padded = fromBinary(cipher.output.getBytes()).map((byte, i) => byte ^ (i < 8 ? iv[i] : ciphertext[i - 8]));
    const count = padded[padded.length - 1];
    const isPadded = count >= 1 && count <= 8 && padded.subarray(-count).every((byte) => byte === count);
    return isPadded ? padded.subarray(0, -count) : undefined;
  },
});
