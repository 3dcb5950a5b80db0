import { INSTRUCTION_WORDS, MULTIPLY, SELECT, SQUARE, type Program } from "../program.js";

/** A place in a program, which can stop part of the way through a run of squarings. */
class Cursor {
  readonly #words: Int32Array;
  #at = 0;
  #squared = 0;

  constructor(program: Program) {
    this.#words = program.words;
  }

  get done(): boolean {
    return this.#at >= this.#words.length;
  }

  get operation(): number {
    return this.#words[this.#at];
  }

  get out(): number {
    return this.#words[this.#at + 1];
  }

  get a(): number {
    return this.#squared > 0 ? this.out : this.#words[this.#at + 2];
  }

  /** The second factor, the number of squarings left, or the number of entries. */
  get b(): number {
    return this.#words[this.#at + 3] - this.#squared;
  }

  get digit(): number {
    return this.#words[this.#at + 4];
  }

  advance(squarings: number): void {
    if (this.operation === SQUARE && this.b > squarings) this.#squared += squarings;
    else {
      this.#at += INSTRUCTION_WORDS;
      this.#squared = 0;
    }
  }
}

export type Emit = (operation: number, a: number, b: number, c: number, d: number, e: number, f: number) => void;

/**
 * Merges one or two programs into steps for both lanes. Where one squares and the other multiplies, both multiply. A
 * program that is alone runs in both lanes. `address` turns a cell into an operand. No decision here reads a digit.
 */
export function lockstep(programs: readonly Program[], address: (cell: number) => number, emit: Emit): void {
  const cursors = programs.map((program) => new Cursor(program));
  const first = cursors[0];
  const last = cursors[cursors.length - 1];
  const factor = (cursor: Cursor): number => address(cursor.operation === SQUARE ? cursor.a : cursor.b);

  while (!first.done || !last.done) {
    const x = first.done ? last : first;
    const y = last.done ? first : last;
    if (x.operation === SELECT || y.operation === SELECT) {
      const cursor = x.operation === SELECT ? x : y;
      emit(SELECT, address(cursor.out), address(cursor.a), cursor.b, cursor.digit, 0, 0);
      cursor.advance(0);
      continue;
    }
    const bothSquare = x.operation === SQUARE && y.operation === SQUARE;
    const times = bothSquare ? Math.min(x.b, y.b) : 1;
    if (bothSquare) emit(SQUARE, address(x.out), address(x.a), times, address(y.out), address(y.a), 0);
    else emit(MULTIPLY, address(x.out), address(x.a), factor(x), address(y.out), address(y.a), factor(y));
    x.advance(times);
    if (y !== x) y.advance(times);
  }
}
