export const MULTIPLY = 0;
export const SQUARE = 1;
export const SELECT = 2;
/** An instruction is the operation, the cell that it writes, and three operands. `native/program.h` reads the same. */
export const INSTRUCTION_WORDS = 5;

/**
 * A straight line of instructions for a `Machine`. When the exponent is secret, the digit of `select` is the only
 * word that depends on it.
 */
export class Program {
  #words = new Int32Array(INSTRUCTION_WORDS * 128);
  #length = 0;

  get words(): Int32Array {
    return this.#words.subarray(0, this.#length);
  }

  multiply(out: number, a: number, b: number): void {
    this.#push(MULTIPLY, out, a, b, 0);
  }

  /** out = a^(2^times), for `times` of at least 1. */
  square(out: number, a: number, times: number): void {
    this.#push(SQUARE, out, a, times, 0);
  }

  /** out = the cell at `table + digit`, found by reading all `entries` cells. */
  select(out: number, table: number, entries: number, digit: number): void {
    this.#push(SELECT, out, table, entries, digit);
  }

  /** Empties the program and erases its digits. */
  clear(): void {
    this.#words.fill(0, 0, this.#length);
    this.#length = 0;
  }

  #push(operation: number, out: number, a: number, b: number, c: number): void {
    if (this.#length === this.#words.length) {
      const larger = new Int32Array(2 * this.#length);
      larger.set(this.#words);
      this.#words.fill(0);
      this.#words = larger;
    }
    const words = this.#words;
    words[this.#length++] = operation;
    words[this.#length++] = out;
    words[this.#length++] = a;
    words[this.#length++] = b;
    words[this.#length++] = c;
  }
}
