import { byteLength } from "../integers.js";
import type { Machine } from "./kernel.js";
import { INSTRUCTION_WORDS, MULTIPLY, SQUARE } from "./program.js";

/** A big-number type whose values are objects on the JavaScript heap. */
export interface Residues<N> {
  readonly squareCost: number;
  from(value: bigint): N;
  to(residue: N): bigint;
  multiply(a: N, b: N): N;
  square(a: N): N;
}

/** A machine on such a type. Neither its arithmetic nor its table look-ups take constant time. */
export function objectMachine<N>(modulus: bigint, residues: Residues<N>): Machine {
  const zero = residues.from(0n);
  const cells: N[] = [];
  return {
    lanes: 1,
    radix: 1n,
    cellBytes: byteLength(modulus) + 32,
    costs: { square: residues.squareCost, scan: 0 },
    reserve(count) {
      while (cells.length < count) cells.push(zero);
    },
    write(cell, value) {
      cells[cell] = residues.from(value);
    },
    read: (cell) => residues.to(cells[cell]),
    run([{ words }]) {
      for (let at = 0; at < words.length; at += INSTRUCTION_WORDS) {
        const a = words[at + 2];
        const b = words[at + 3];
        let result = cells[a];
        if (words[at] === MULTIPLY) result = residues.multiply(result, cells[b]);
        else if (words[at] === SQUARE) for (let i = 0; i < b; i++) result = residues.square(result);
        else result = cells[a + words[at + 4]];
        cells[words[at + 1]] = result;
      }
    },
    wipe(first, end) {
      cells.fill(zero, first, end);
    },
  };
}
