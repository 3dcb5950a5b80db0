/** The hash functions of the ElectionGuard Design Specification 2.1.0, section 5. Numbers are its equations'. */
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { elementBytes, fromBytes, range, toBytes, type Group } from "@ostrakon/crypto-lib";
import { hmacSha256 } from "@ostrakon/crypto-lib/sha256";

/** Bytes stand as they are, a number takes four bytes, and a fixed label is its UTF-8. */
export type HashInput = Uint8Array | number | string;

const VERSION = concatBytes(utf8ToBytes("v2.1.0"), new Uint8Array(26));

const fourBytes = (n: number): Uint8Array => Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);

/** H(key; separator, inputs), equation 130. */
export function H(key: Uint8Array, separator: number, inputs: readonly HashInput[]): Uint8Array {
  const parts = inputs.map((input) =>
    typeof input === "number" ? fourBytes(input) : typeof input === "string" ? utf8ToBytes(input) : input,
  );
  return hmacSha256(key, [Uint8Array.of(separator), ...parts]);
}

/**
 * Hq, equation 132. Reducing 256 bits is uniform only for a q as close to 2^256 as ElectionGuard's. For any other, the
 * hash is first stretched to 16 bytes more than q.
 */
export function Hq(group: Group<unknown>, key: Uint8Array, separator: number, inputs: readonly HashInput[]): bigint {
  const digest = H(key, separator, inputs);
  if (group.q === 2n ** 256n - 189n) return fromBytes(digest) % group.q;
  const blocks = range(Math.ceil((group.scalarBytes + 16) / 32)).map((block) => H(digest, 0xff, [block]));
  return fromBytes(concatBytes(...blocks)) % group.q;
}

/** HP, equation 4. */
export function parameterHash<E>(group: Group<E>, guardians: number, quorum: number): Uint8Array {
  const [p, q] = [toBytes(group.p, group.elementBytes), toBytes(group.q, group.scalarBytes)];
  return H(VERSION, 0x00, [p, q, elementBytes(group, group.g), guardians, quorum]);
}

/** HB, equation 5. */
export const baseHash = (HP: Uint8Array, manifest: Uint8Array): Uint8Array => H(HP, 0x01, [manifest.length, manifest]);

export const bytesOf = <E>(group: Group<E>, elements: readonly E[]): Uint8Array[] =>
  elements.map((element) => elementBytes(group, element));

/** HE, equation 30. */
export const extendedHash = <E>(HB: Uint8Array, group: Group<E>, keys: readonly E[]): Uint8Array =>
  H(HB, 0x14, bytesOf(group, keys));

/** HI, equation 32. */
export const identifierHash = (HE: Uint8Array, identifier: Uint8Array): Uint8Array => H(HE, 0x20, [identifier]);
