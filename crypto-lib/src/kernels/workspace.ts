import { chunks } from "../lists.js";
import type { Machine } from "./kernel.js";
import { Program } from "./program.js";

/** The cell that holds 1, in the machine's form. */
export const ONE = 0;
const INTO_FORM = 1;
const OUT_OF_FORM = 2;
const CONSTANTS = 3;

/** Writes the instructions for some results, and returns the cells where they will stand. */
export type Computation = (program: Program) => number[];

/**
 * A machine's memory, laid out as constants, then tables that stay, then scratch cells that last for one round of
 * programs. It also converts numbers into and out of the machine's form.
 */
export class Workspace {
  readonly machine: Machine;
  readonly #modulus: bigint;
  readonly #programs: Program[];
  #kept = CONSTANTS;
  #next = CONSTANTS;
  #touched = CONSTANTS;

  constructor(machine: Machine, modulus: bigint) {
    this.machine = machine;
    this.#modulus = modulus;
    this.#programs = Array.from({ length: machine.lanes }, () => new Program());
    const one = machine.radix % modulus;
    machine.reserve(CONSTANTS);
    machine.write(ONE, one);
    machine.write(INTO_FORM, (one * one) % modulus);
    machine.write(OUT_OF_FORM, 1n % modulus);
  }

  get keptBytes(): number {
    return this.#kept * this.machine.cellBytes;
  }

  /** The first of `count` scratch cells. */
  scratch(count = 1): number {
    const first = this.#next;
    this.#next += count;
    if (this.#next > this.#touched) {
      this.machine.reserve(this.#next);
      this.#touched = this.#next;
    }
    return first;
  }

  /** The first of `count` cells that stay until `dropKept`. Not for use inside a computation. */
  keep(count: number): number {
    const first = this.scratch(count);
    this.#kept = this.#next;
    return first;
  }

  dropKept(): void {
    this.#kept = this.#next = CONSTANTS;
  }

  /** Has `program` put `value`, which lies below the modulus, into `cell`. */
  load(program: Program, cell: number, value: bigint): void {
    this.machine.write(cell, value);
    program.multiply(cell, cell, INTO_FORM);
  }

  /** Runs the computations, as many at a time as there are lanes, and returns all their results in order. */
  compute(computations: readonly Computation[], secret: boolean): bigint[] {
    try {
      return chunks(computations, this.machine.lanes).flatMap((round) => this.#computeRound(round, secret));
    } finally {
      if (secret) {
        this.machine.wipe(this.#kept, this.#touched);
        this.#touched = this.#kept;
      }
    }
  }

  #computeRound(round: readonly Computation[], secret: boolean): bigint[] {
    const programs = this.#programs.slice(0, round.length);
    try {
      const outputs = round.flatMap((computation, lane) =>
        computation(programs[lane]).map((cell) => {
          const output = this.scratch();
          programs[lane].multiply(output, cell, OUT_OF_FORM);
          return output;
        }),
      );
      this.machine.run(programs, secret);
      return outputs.map((cell) => this.machine.read(cell) % this.#modulus);
    } finally {
      for (const program of programs) program.clear();
      this.#next = this.#kept;
    }
  }
}
