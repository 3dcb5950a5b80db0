/**
 * A field element is the plain sum of its limbs. Each is a double that carries its own weight: a signed multiple of
 * 2^offset, about half of the next limb's 2^offset in size at most.
 */

/** A point outside the kernel: its projective coordinates in turn, of `LIMBS` limbs each. */
export type Limbs = readonly number[];

export const LIMBS = 6;

/** The lowest bit of limb `i`, when `count` limbs span `span` bits. */
export const offsetOf = (span: number, count: number, i: number): number => Math.ceil((i * span) / count);

/** Takes any integer that fits the span. */
export function toLimbs(value: bigint, span: number, count = LIMBS): number[] {
  let rest = value;
  return Array.from({ length: count }, (_, i) => {
    const limb = i === count - 1 ? rest : BigInt.asIntN(offsetOf(span, count, i + 1), rest);
    rest -= limb;
    return Number(limb);
  });
}

/** The residue nearest to zero, which keeps the top limb as small as the others. */
export function balanced(value: bigint, p: bigint): bigint {
  const residue = ((value % p) + p) % p;
  return residue > p / 2n ? residue - p : residue;
}

/** A plain array takes a fraction of the time and memory of a typed one. */
export function limbsAt(list: Float64Array, start: number, length: number): number[] {
  const limbs = new Array<number>(length);
  for (let i = 0; i < length; i++) limbs[i] = list[start + i];
  return limbs;
}
