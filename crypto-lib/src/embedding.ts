/** Bytes as elements of a group, so that ElGamal can encrypt them and a shuffle can carry them. */
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { decodeAllUnchecked } from "./groups/curves.js";
import { isSafePrime, type Group } from "./groups/group.js";
import { bitLength, fromBytes, toBytes } from "./integers.js";
import { range } from "./lists.js";

/** On ristretto255 one try in four gives a point, so all fail for one value in 2^53. */
const TRIES = 128;
const BYTES_IN_A_POINT = 30;

/** How many bytes an element holds. It is 0 in a subgroup that hardly any number belongs to. */
export function capacityOf(group: Group<unknown>): number {
  if (group.kind === "curve") return group.name === "p28224" ? 0 : BYTES_IN_A_POINT;
  return isSafePrime(group) ? Math.floor(group.elementBytes / 2) - 1 : 0;
}

/** The counter keeps the coordinate below p on P-256, and even on ristretto255, whose bytes begin at the low end. */
const triesOf = ({ name }: Group<unknown>, hex: string, count: number): string[] =>
  range(count).map((i) => `${bytesToHex(name === "p256" ? Uint8Array.of(2, i) : Uint8Array.of(2 * i))}${hex}00`);

/** The element for `capacityOf(group)` bytes, which may be secret. */
export function embed<E>(group: Group<E>, bytes: Uint8Array): E {
  if (bytes.length === 0 || bytes.length !== capacityOf(group))
    throw new RangeError("The bytes do not fill an element.");
  // The leading 1 gives every number the same length. Its square is below p, so it is not reduced.
  if (group.kind === "modular") return (fromBytes(concatBytes(Uint8Array.of(1), bytes)) ** 2n) as E;
  // Every try is made, or the time would say something about the bytes.
  const tried = decodeAllUnchecked(group, triesOf(group, bytesToHex(bytes), TRIES));
  const point = tried.reduceRight((later, own) => own ?? later);
  if (point === undefined) throw new RangeError("No point holds these bytes.");
  return point;
}

/** Newton's method, from above. */
function squareRoot(square: bigint): bigint {
  let root = 1n << BigInt(Math.ceil(bitLength(square) / 2));
  for (let next; (next = (root + square / root) >> 1n) < root;) root = next;
  return root;
}

/** The bytes for which `embed` gives this public element, or undefined if there are none. */
export function extractVartime<E>(group: Group<E>, element: E): Uint8Array | undefined {
  if (group.kind === "modular") {
    const capacity = capacityOf(group);
    const root = squareRoot(element as bigint);
    const fits = root * root === element && root >> BigInt(8 * capacity) === 1n;
    return fits ? toBytes(root, 1 + capacity).subarray(1) : undefined;
  }
  const text = group.encode(element);
  const hex = text.slice(-2 - 2 * BYTES_IN_A_POINT, -2);
  const counter = hexToBytes(text).at(-2 - BYTES_IN_A_POINT) ?? 0;
  const earlier = triesOf(group, hex, Math.min(TRIES, 1 + (group.name === "p256" ? counter : counter >> 1)));
  // Any later try would be a second encoding, with which a voter could mark their vote.
  const isFirst = earlier.pop() === text && decodeAllUnchecked(group, earlier).every((point) => point === undefined);
  return isFirst ? hexToBytes(hex) : undefined;
}
