import type { Group } from "./groups/group.js";

/** Bounds the table's memory. */
const MAX_BABY_STEPS = 2 ** 18;
/** The search runs on the caller's thread, and lets other work in this often. */
const SLICE_MS = 30;
/** The table keeps elements modulo this prime, which leaves a false match about as likely as 2^-90. */
const KEY_MODULUS = 2n ** 128n - 159n;

/**
 * For each element, the n from 0 to `max` with base^n equal to it, or undefined if there is none (baby steps and giant
 * steps, with one table for all). Time depends on the results.
 */
export async function smallLogarithms<E>(
  group: Group<E>,
  base: E,
  elements: readonly E[],
  max: number,
): Promise<(number | undefined)[]> {
  if (!Number.isSafeInteger(max) || max < 0) throw new RangeError("The bound must be a whole number, zero or more.");
  const steps = Math.min(max + 1, MAX_BABY_STEPS, Math.ceil(Math.sqrt((max + 1) * Math.max(1, elements.length / 2))));
  const keyOf = (element: E): bigint => BigInt(`0x${group.encode(element)}`) % KEY_MODULUS;
  let sliceEnds = performance.now() + SLICE_MS;
  async function step(element: E, factor: E): Promise<E> {
    if (performance.now() > sliceEnds) {
      await new Promise((resume) => setTimeout(resume));
      sliceEnds = performance.now() + SLICE_MS;
    }
    return group.mul(element, factor);
  }

  const table = new Map<bigint, number>();
  let power = group.identity;
  for (let n = 0; n < steps; n++, power = await step(power, base)) table.set(keyOf(power), n);
  const giantStep = group.inverse(power);

  async function search(element: E): Promise<number | undefined> {
    for (let skipped = 0, rest = element; skipped <= max; skipped += steps, rest = await step(rest, giantStep)) {
      const n = table.get(keyOf(rest));
      if (n !== undefined) return skipped + n <= max ? skipped + n : undefined;
    }
    return undefined;
  }
  const logarithms: (number | undefined)[] = [];
  for (const element of elements) logarithms.push(await search(element));
  return logarithms;
}
