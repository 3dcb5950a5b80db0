import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { createSha256, sha256, type Hasher } from "@ostrakon/crypto-lib/sha256";
import type { Group } from "../groups/group.js";
import { fromBytes } from "../integers.js";

/** What a transcript can hold. Numbers are whole and not negative. */
export type Hashable = Uint8Array | string | number | bigint | readonly Hashable[];

const [BYTES, NUMBER, TEXT, LIST, BROKEN_TEXT] = [0, 1, 2, 3, 4];

const FRAME_BYTES = 5;
const utf8 = new TextEncoder();
/** A call into a hash function costs more than a short item's bytes, so items are gathered here first. */
const gathered = new Uint8Array(4096);
const frames = new DataView(gathered.buffer);

function tagged(item: Exclude<Hashable, readonly Hashable[]>): [tag: number, body: Uint8Array | string] {
  if (item instanceof Uint8Array) return [BYTES, item];
  // UTF-8 has one replacement for every half of a surrogate pair, and JSON keeps them apart.
  if (typeof item === "string") return /\p{Cs}/u.test(item) ? [BROKEN_TEXT, JSON.stringify(item)] : [TEXT, item];
  if (item < 0) throw new RangeError("A transcript takes no negative number.");
  const hex = BigInt(item).toString(16);
  return [NUMBER, hexToBytes(hex.length % 2 === 0 ? hex : `0${hex}`)];
}

/** SHA-256 over items that each carry their type and length, so that no two different transcripts look alike. */
export function hashTranscript(item: Hashable): Uint8Array {
  let hash = undefined as Hasher | undefined;
  let used = 0;
  const flush = (): Hasher => {
    hash = (hash ?? createSha256()).update(gathered.subarray(0, used));
    gathered.fill(0, 0, used);
    used = 0;
    return hash;
  };
  const frame = (tag: number, length: number): void => {
    gathered[used] = tag;
    frames.setUint32(used + 1, length);
    used += FRAME_BYTES;
  };
  const absorb = (part: Hashable): void => {
    if (used > gathered.length / 2) flush();
    if (typeof part === "object" && !(part instanceof Uint8Array)) {
      frame(LIST, part.length);
      for (const each of part) absorb(each);
      return;
    }
    const [tag, body] = tagged(part);
    // A character takes up to three bytes, so these fit into the half that is left.
    if (body.length > gathered.length / 8) {
      const bytes = typeof body === "string" ? utf8.encode(body) : body;
      frame(tag, bytes.length);
      flush().update(bytes);
      return;
    }
    let { length } = body;
    if (typeof body === "string") length = utf8.encodeInto(body, gathered.subarray(used + FRAME_BYTES)).written;
    else gathered.set(body, used + FRAME_BYTES);
    frame(tag, length);
    used += length;
  };
  try {
    absorb(item);
    return hash ? flush().digest() : sha256(gathered.subarray(0, used));
  } finally {
    // Keys are derived from transcripts.
    gathered.fill(0, 0, used);
  }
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
