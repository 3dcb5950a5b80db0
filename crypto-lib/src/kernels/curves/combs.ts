/**
 * Signed combs (Hamburg), in both lanes at once. A block's teeth are multiples of the base by powers of two, and its
 * table holds every sum of the top tooth with each other tooth or its inverse. No digit is zero, so every scalar takes
 * the same additions. Teeth that are one bit apart make it a signed window, and several bases Straus's method.
 */
import { Z } from "./curve.js";
import type { CurveMachine } from "./machine.js";
import { WORDS } from "./scalars.js";

export interface Comb {
  readonly teeth: number;
  readonly blocks: number;
  readonly passes: number;
  /** The bits from one tooth to the next, and from one pass to the next. One of them is 1. */
  readonly stride: number;
  readonly step: number;
  /** Whether every Z in the table is 1. Such a table is packed if it is for public scalars. */
  readonly affine: boolean;
}

/** A scalar's odd form has up to `bits` digits. */
export function comb(bits: number, teeth: number, blocks: number, affine = false): Comb {
  const passes = Math.ceil(bits / (teeth * blocks));
  return { teeth, blocks, passes, stride: passes, step: 1, affine };
}

export const signedWindow = (bits: number, teeth: number): Comb => ({
  ...comb(bits, teeth, 1),
  stride: 1,
  step: teeth,
});

export const cellsOf = ({ teeth, blocks }: Comb): number => blocks << (teeth - 1);

export function doubleTimes({ operations }: CurveMachine, point: number, times: number): void {
  for (let i = 1; i < times; i++) operations.doubleAgain(point, point);
  if (times > 0) operations.double(point, point);
}

/** Divides each entry by its Z, and leaves the inverse in that Z's place. */
function normalise(machine: CurveMachine, table: number, count: number): void {
  const { cell, element } = machine;
  machine.invertAll(table + Z * element, count);
  for (let entry = table; entry < table + count * cell; entry += cell) {
    const inverse = entry + Z * element;
    for (let at = entry; at < entry + cell; at += element)
      if (at !== inverse) machine.operations.multiply(at, at, inverse);
  }
}

const packedBytes = ({ cell, element }: CurveMachine): number => (cell - element) / 2;

/** Keeps one lane of an affine table, without its Z, so that a large table for public scalars stays in the cache. */
export function pack(machine: CurveMachine, table: number, count: number): void {
  const { memory, cell, element } = machine;
  for (let from = 0, to = table >> 3; from < count * cell; from += 16) {
    if (Math.floor((from % cell) / element) !== Z) memory[to++] = memory[(table + from) >> 3];
  }
}

/** Fills `table` for the bases in the cell `tooth`, which it overwrites. */
export function buildTable(
  machine: CurveMachine,
  { teeth, blocks, stride, affine }: Comb,
  table: number,
  tooth: number,
): void {
  const { operations, cell, top } = machine;
  const { add, ready, gather } = operations;
  const [inverses, doubles] = [machine.take(teeth), machine.take(teeth)];
  const size = cell << (teeth - 1);
  for (let block = 0, first = table; block < blocks; block++, first += size) {
    if (block > 0) doubleTimes(machine, tooth, stride);
    for (let at = 0; at < (teeth - 1) * cell; at += cell) {
      gather(inverses + at, tooth, tooth + 8, -1, -1);
      ready(inverses + at, inverses + at);
      operations.double(tooth, tooth);
      ready(doubles + at, tooth);
      doubleTimes(machine, tooth, stride - 1);
    }
    for (let j = 0; j < teeth - 1; j++) add(first, j === 0 ? tooth : first, inverses + j * cell);
    for (let j = 0, filled = cell; filled < size; j++, filled *= 2) {
      for (let entry = first; entry < first + filled; entry += cell) add(entry + filled, entry, doubles + j * cell);
    }
    for (let entry = first; entry < first + size; entry += cell) ready(entry, entry);
  }
  if (affine) normalise(machine, table, blocks << (teeth - 1));
  machine.top = top;
}

/** The bits under a block's teeth, the lowest of which is at `first`. */
function digitAt(forms: Int32Array, start: number, first: number, teeth: number, stride: number): number {
  let digit = 0;
  for (let j = 0, bit = first; j < teeth; j++, bit += stride) digit |= ((forms[start + (bit >> 5)] >>> bit) & 1) << j;
  return digit;
}

/**
 * Puts the sum of multiples into the cell `sum`. `terms` has for each table in turn the numbers of two scalars in
 * `forms`, one for each lane. With `secret`, no address depends on them.
 */
export function runComb(
  machine: CurveMachine,
  { teeth, blocks, passes, stride, step, affine }: Comb,
  { sum, tables, terms }: { readonly sum: number; readonly tables: number; readonly terms: readonly number[] },
  forms: Int32Array,
  secret: boolean,
): void {
  const { operations, cell, top } = machine;
  const packed = affine && !secret;
  const [gather, size, lane] = packed
    ? [operations.gatherPacked, packedBytes(machine), 0]
    : [operations.gather, cell, 8];
  const [add, scan] = affine ? [operations.addAffine, operations.scanAffine] : [operations.add, operations.scan];
  const entry = machine.take();
  const half = 1 << (teeth - 1);
  machine.copy(sum, machine.identity);
  for (let pass = passes - 1; pass >= 0; pass--) {
    for (let term = 0, table = tables; term < terms.length; term += 2) {
      for (let block = 0; block < blocks; block++, table += half * size) {
        const first = block * teeth * passes + pass * step;
        const leading = pass === passes - 1 && block === blocks - 1 ? half : 0;
        const digit0 = digitAt(forms, WORDS * terms[term], first, teeth, stride) | leading;
        const digit1 = digitAt(forms, WORDS * terms[term + 1], first, teeth, stride) | leading;
        // With the top tooth negative, the entry is the inverse of the one with every tooth the other way.
        const sign0 = (digit0 >> (teeth - 1)) - 1;
        const sign1 = (digit1 >> (teeth - 1)) - 1;
        const offset0 = Math.imul((digit0 ^ sign0) & (half - 1), size);
        const offset1 = Math.imul((digit1 ^ sign1) & (half - 1), size);
        if (secret) scan(entry, table, table + half * cell, offset0, offset1, sign0, sign1);
        else gather(entry, table + offset0, table + offset1 + lane, sign0, sign1);
        add(sum, sum, entry);
      }
    }
    if (pass > 0) doubleTimes(machine, sum, step);
  }
  machine.top = top;
}
