import { concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { createSha256, sha256 } from "@ostrakon/crypto-lib/sha256";
import type { Group } from "../groups/group.js";
import { fromBytes } from "../integers.js";

/** What a transcript can hold. Numbers are whole and not negative. */
export type Hashable = Uint8Array | string | number | bigint | readonly Hashable[];

const [BYTES, NUMBER, TEXT, LIST, BROKEN_TEXT] = [0, 1, 2, 3, 4];

const frame = (tag: number, length: number): Uint8Array =>
  Uint8Array.of(tag, length >>> 24, length >>> 16, length >>> 8, length);

function tagged(item: Exclude<Hashable, readonly Hashable[]>): [tag: number, body: Uint8Array] {
  if (item instanceof Uint8Array) return [BYTES, item];
  // UTF-8 has one replacement for every half of a surrogate pair, and JSON keeps them apart.
  if (typeof item === "string")
    return /\p{Cs}/u.test(item) ? [BROKEN_TEXT, utf8ToBytes(JSON.stringify(item))] : [TEXT, utf8ToBytes(item)];
  if (item < 0) throw new RangeError("A transcript takes no negative number.");
  const hex = BigInt(item).toString(16);
  return [NUMBER, hexToBytes(hex.length % 2 === 0 ? hex : `0${hex}`)];
}

/** SHA-256 over items that each carry their type and length, so that no two different transcripts look alike. */
export function hashTranscript(item: Hashable): Uint8Array {
  const hash = createSha256();
  const absorb = (part: Hashable): void => {
    if (typeof part === "object" && !(part instanceof Uint8Array)) {
      hash.update(frame(LIST, part.length));
      for (const each of part) absorb(each);
    } else {
      const [tag, body] = tagged(part);
      hash.update(frame(tag, body.length)).update(body);
    }
  };
  absorb(item);
  return hash.digest();
}

/** `length` bytes that follow from a transcript: its hash, hashed with each block's number. */
export function stretch(item: Hashable, length: number): Uint8Array {
  const input = concatBytes(hashTranscript(item), new Uint8Array(4));
  const counter = new DataView(input.buffer, input.length - 4);
  const bytes = new Uint8Array(32 * Math.ceil(length / 32));
  for (let block = 0; 32 * block < length; block++) {
    counter.setUint32(0, block);
    bytes.set(sha256(input), 32 * block);
  }
  return bytes.slice(0, length);
}

export const elementBytes = <E>(group: Group<E>, element: E): Uint8Array => hexToBytes(group.encode(element));

/** A challenge of 256 bits, or a uniform one where q is shorter. It covers the group. */
export function challengeOf<E>(group: Group<E>, transcript: Hashable): bigint {
  const whole = [group.p, group.q, elementBytes(group, group.g), transcript];
  return group.q >> 256n > 0n ? fromBytes(hashTranscript(whole)) : fromBytes(stretch(whole, 64)) % group.q;
}
