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
const spares: (typeof blank)[] = [];
const pad = new Uint8Array(blank.blockLen);

function keyed(key: Uint8Array, mask: number): typeof blank {
  pad.fill(mask);
  for (let i = 0; i < key.length; i++) pad[i] ^= key[i];
  const hash = blank._cloneInto(spares.pop()).update(pad);
  pad.fill(0);
  return hash;
}

/** RFC 2104. */
export function createHmacSha256(key: Uint8Array): Hasher {
  const short = key.length > pad.length ? sha256(key) : key;
  const hashes = [keyed(short, 0x36), keyed(short, 0x5c)];
  const inner = (): typeof blank => {
    // Its hashes may be another HMAC's by now.
    if (hashes.length === 0) throw new Error("This HMAC has given its digest already.");
    return hashes[0];
  };
  const hasher: Hasher = {
    update: (bytes) => (inner().update(bytes), hasher),
    digest() {
      const digest = new Uint8Array(blank.outputLen);
      inner().digestInto(digest);
      hashes[1].update(digest).digestInto(digest);
      for (const hash of hashes) hash.destroy();
      spares.push(...hashes.splice(0));
      return digest;
    },
  };
  return hasher;
}
