import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import * as asn1 from "../encoding/asn1.js";
import { malformed } from "../errors.js";
import { privateParts, publicParts, rsaPrivateFields, rsaPublicFields } from "./keys.js";
import type { KeyType, PrivateKey, PublicKey } from "./keys.js";

/** What the two halves of a key have in common. Worked out once, since a file may have hundreds of each. */
export interface Identity {
  readonly type: KeyType;
  /** The public numbers, where they can be read off. */
  readonly numbers?: string;
}

const hexList = (numbers: readonly bigint[]): string => numbers.map((number) => number.toString(16)).join();

/** x and the parity of y, so that a point equals its compressed form. */
function compressed(point: Uint8Array): string {
  if (point[0] !== 4) return bytesToHex(point);
  return `0${2 + (point[point.length - 1] & 1)}${bytesToHex(point.subarray(1, (point.length + 1) >> 1))}`;
}

export function identifyPublic({ spki }: PublicKey): Identity {
  const { type, key } = publicParts(spki);
  if (type === "rsa") return { type, numbers: hexList(rsaPublicFields(key)) };
  if (type === "ed25519") return { type, numbers: bytesToHex(key) };
  return type === "ec" ? { type, numbers: compressed(key) } : { type };
}

export function identifyPrivate({ pkcs8 }: PrivateKey): Identity {
  const { type, key } = privateParts(pkcs8);
  if (type === "rsa") return { type, numbers: hexList(rsaPrivateFields(key).slice(1, 3)) };
  if (type === "ed25519") {
    const seed = asn1.octets(asn1.parseBer(key));
    if (seed.length !== 32) throw malformed("An Ed25519 key has the wrong length.");
    return { type, numbers: bytesToHex(ed25519.getPublicKey(seed)) };
  }
  const last = type === "ec" ? asn1.fields(asn1.parseBer(key), 2, 4).at(-1) : undefined;
  if (asn1.tagOf(last) !== asn1.constructedTag(1)) return { type };
  return { type, numbers: compressed(asn1.bitString(asn1.explicit(last, 1))) };
}

/** Nothing if it cannot be told. */
export function arePair(a: Identity, b: Identity): boolean | undefined {
  if (a.type !== b.type) return false;
  return a.numbers === undefined || b.numbers === undefined ? undefined : a.numbers === b.numbers;
}
