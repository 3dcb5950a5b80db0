import type { Program } from "../program.js";
import { ONE, type Workspace } from "../workspace.js";

/** A running product within a program. It skips the work that would be done on a leading 1. */
export class Accumulator {
  readonly #program: Program;
  readonly #own: number;
  #cell = ONE;

  constructor(workspace: Workspace, program: Program) {
    this.#program = program;
    this.#own = workspace.scratch(2);
  }

  /** Where the product stands. Until the second factor, that can be the first factor's own cell. */
  get cell(): number {
    return this.#cell;
  }

  multiply(factor: number): void {
    if (this.#cell === ONE) this.#cell = factor;
    else if (factor !== ONE) {
      this.#program.multiply(this.#own, this.#cell, factor);
      this.#cell = this.#own;
    }
  }

  /** Multiplies by the entry `digit` of a table. A secret digit touches every entry alike. */
  multiplyByEntry(table: number, entries: number, digit: number, secret: boolean): void {
    if (!secret) {
      this.multiply(table + digit);
      return;
    }
    const selected = this.#cell === ONE ? this.#own : this.#own + 1;
    this.#program.select(selected, table, entries, digit);
    this.multiply(selected);
  }

  square(times: number): void {
    if (this.#cell === ONE) return;
    this.#program.square(this.#own, this.#cell, times);
    this.#cell = this.#own;
  }
}
