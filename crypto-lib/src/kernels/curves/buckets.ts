/** Pippenger's bucket method with signed digits, for public scalars. Each lane sums its own terms. */
import { doubleTimes } from "./combs.js";
import type { CurveMachine } from "./machine.js";

const MAX_WIDTH = 9;

/** The additions for `count` terms in a lane, and the width that gives them. */
export function planBuckets(bits: number, count: number): { width: number; cost: number } {
  let best = { width: 1, cost: Infinity };
  for (let width = 2; width <= MAX_WIDTH; width++) {
    const cost = Math.ceil((bits + 1) / width) * (1.1 * count + 2 ** width);
    if (cost < best.cost) best = { width, cost };
  }
  return best;
}

/** Booth's digit: the window, plus the bit below it, less twice its own top bit. */
function digitAt(words: Uint32Array, term: number, first: number, width: number): number {
  const word = (i: number): number => (term >= 0 && i >= 0 && i < 8 ? words[8 * term + i] : 0);
  const below = first - 1;
  const bits = ((word(below >> 5) >>> below) | ((word((below >> 5) + 1) << 1) << ~below)) & ((2 << width) - 1);
  return ((bits + 1) >> 1) - ((bits >> width) << width);
}

/**
 * Puts the sum of multiples into the cell `sum`. `terms` has for each cell from `points` on the numbers of two scalars,
 * one for each lane, where -1 stands for zero. The points are overwritten.
 */
export function runBuckets(
  machine: CurveMachine,
  { sum, points, terms }: { readonly sum: number; readonly points: number; readonly terms: readonly number[] },
  scalars: BigUint64Array,
  bits: number,
): void {
  const { operations, cell, identity, top } = machine;
  const { add, ready, gather, scatter } = operations;
  const words = new Uint32Array(scalars.buffer, scalars.byteOffset, 2 * scalars.length);
  const { width } = planBuckets(bits, terms.length / 2);
  const count = 1 << (width - 1);
  // Bucket 0 takes the terms whose digit is zero, and is never read.
  const [running, operand, buckets] = [machine.take(), machine.take(), machine.take(count + 1)];
  for (let i = 0; i < terms.length / 2; i++) ready(points + i * cell, points + i * cell);
  machine.copy(sum, identity);
  for (let first = width * Math.floor(bits / width); first >= 0; first -= width) {
    for (let i = 0; i <= count; i++) machine.copy(buckets + i * cell, identity);
    for (let term = 0, point = points; term < terms.length; term += 2, point += cell) {
      const digit0 = digitAt(words, terms[term], first, width);
      const digit1 = digitAt(words, terms[term + 1], first, width);
      const bucket0 = buckets + Math.abs(digit0) * cell;
      const bucket1 = buckets + Math.abs(digit1) * cell + 8;
      gather(running, bucket0, bucket1, 0, 0);
      gather(operand, point, point + 8, digit0 >> 31, digit1 >> 31);
      add(running, running, operand);
      scatter(bucket0, bucket1, running);
    }
    machine.copy(running, identity);
    for (let i = count; i > 0; i--) {
      ready(operand, buckets + i * cell);
      add(running, running, operand);
      ready(operand, running);
      add(sum, sum, operand);
    }
    if (first > 0) doubleTimes(machine, sum, width);
  }
  machine.top = top;
}
