/** 3DES and RC2 in CBC mode, which only older files need. Each gives nothing if the padding is wrong. */
import "node-forge/lib/des.js";
import forge from "node-forge/lib/forge.js";
import "node-forge/lib/rc2.js";
import { fromBinary, toBinary } from "../encoding/binary-strings.js";
import { unchain } from "./chaining.js";

const buffer = (bytes: Uint8Array) => forge.util.createBuffer(toBinary(bytes));

export function decryptTripleDes(key: Uint8Array, iv: Uint8Array, ciphertext: Uint8Array): Uint8Array | undefined {
  // With two keys, the first is also the third.
  const cipher = forge.cipher.createDecipher("3DES-CBC", toBinary(key).repeat(2).slice(0, 24));
  cipher.start({ iv: buffer(iv) });
  cipher.update(buffer(ciphertext));
  return cipher.finish() ? fromBinary(cipher.output.getBytes()) : undefined;
}

export function decryptRc2(key: Uint8Array, iv: Uint8Array, ciphertext: Uint8Array): Uint8Array | undefined {
  const cipher = forge.rc2.createDecryptionCipher(buffer(key), 8 * key.length);
  // Given an IV, forge chains the blocks in quadratic time: over a minute for a megabyte.
  cipher.start(null);
  cipher.update(buffer(ciphertext));
  return unchain(fromBinary(cipher.output.getBytes()), iv, ciphertext);
}
