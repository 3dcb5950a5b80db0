import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

export interface Hasher {
  update(bytes: Uint8Array): Hasher;
  digest(): Uint8Array;
}

export const sha256: (bytes: Uint8Array) => Uint8Array = nobleSha256;
/** The hash of the text's UTF-8, in hex. */
export const sha256OfText = (text: string): string => bytesToHex(nobleSha256(utf8ToBytes(text)));
export const createSha256 = (): Hasher => nobleSha256.create();

const blank = nobleSha256.create();
/** A large ballot takes thousands of HMACs, and making noble's two hashes for each costs more than the hashing. */
const spare = nobleSha256.create();
const pad = new Uint8Array(blank.blockLen);

/** The hash of the padded key under `mask`, followed by `parts`. */
function hashKeyed(key: Uint8Array, mask: number, parts: readonly Uint8Array[]): Uint8Array {
  pad.fill(mask);
  for (let i = 0; i < key.length; i++) pad[i] ^= key[i];
  const hash = blank._cloneInto(spare).update(pad);
  pad.fill(0);
  for (const part of parts) hash.update(part);
  const digest = new Uint8Array(blank.outputLen);
  hash.digestInto(digest);
  hash.destroy();
  return digest;
}

/** RFC 2104. */
export function hmacSha256(key: Uint8Array, parts: readonly Uint8Array[]): Uint8Array {
  const short = key.length > pad.length ? sha256(key) : key;
  return hashKeyed(short, 0x5c, [hashKeyed(short, 0x36, parts)]);
}
