export type CurveName = "ristretto255" | "p256" | "p28224";

/** What every group has. */
export interface GroupOperations<E> {
  readonly name: string;
  /** The modulus, or the size of a curve's field. */
  readonly p: bigint;
  /** The group's prime order. */
  readonly q: bigint;
  /** The generator. */
  readonly g: E;
  readonly identity: E;
  /** The length of an encoded element. */
  readonly elementBytes: number;
  /** The length of an encoded exponent. */
  readonly scalarBytes: number;
  /** The group operation, written as multiplication for curves too. */
  mul(a: E, b: E): E;
  /** What `mul` takes the element to the identity with. */
  inverse(element: E): E;
  /** Use this, not `===`, since a curve's points are objects. */
  equals(a: E, b: E): boolean;
  /** The element's one encoding, as lower-case hex of `elementBytes` bytes. */
  encode(element: E): string;
  /**
   * Undefined for anything that `encode` cannot return. In a modular group this shows only that 0 < x < p: pass the
   * result to the engine as `untrusted` before relying on it.
   */
  decodeUnchecked(hex: string): E | undefined;
}

/**
 * What (p - 1) / 2q is. `none`: 1, so p is a safe prime and the group is its squares. `large-prime`: a prime above
 * 2^64. `other`: anything else.
 */
export type Cofactor = "none" | "large-prime" | "other";

/** A group of prime order q, whose elements have type `E`. Exponentiation is the engine's job. */
export type Group<E> = GroupOperations<E> &
  ({ readonly kind: "modular"; readonly cofactor: Cofactor } | { readonly kind: "curve"; readonly name: CurveName });

/** A group of numbers modulo p. */
export type ModularGroup = Group<bigint> & { readonly kind: "modular" };

/** Whether the group is the squares modulo a safe prime. */
export const isSafePrime = (group: Group<unknown>): boolean => group.kind === "modular" && group.cofactor === "none";

/** One exponentiation. */
export interface Job<E> {
  readonly base: E;
  readonly exponent: bigint;
}

export const product = <E>(group: Group<E>, elements: readonly E[]): E =>
  elements.length === 0 ? group.identity : elements.reduce((a, b) => group.mul(a, b));

export const divide = <E>(group: Group<E>, a: E, b: E): E => group.mul(a, group.inverse(b));

/** The inverse of every element, for one inversion and three multiplications each (Montgomery's trick). */
export function inverses<E>(group: Group<E>, elements: readonly E[]): E[] {
  const before = [group.identity];
  for (const element of elements) before.push(group.mul(before[before.length - 1], element));
  let rest = group.inverse(before[elements.length]);
  const result = new Array<E>(elements.length);
  for (let i = elements.length - 1; i >= 0; i--) {
    result[i] = group.mul(rest, before[i]);
    rest = group.mul(rest, elements[i]);
  }
  return result;
}

/** Whether `text` is lower-case hex of exactly `bytes` bytes. */
export const isHex = (text: string, bytes: number): boolean => text.length === 2 * bytes && /^[0-9a-f]*$/.test(text);

export function decodeScalar(group: Group<unknown>, hex: string): bigint | undefined {
  const value = isHex(hex, group.scalarBytes) ? BigInt(`0x${hex}`) : group.q;
  return value < group.q ? value : undefined;
}
