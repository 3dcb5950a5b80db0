/**
 * The inner loop of every multiplication. A block adds a few rows of a schoolbook product to the columns: row r is a
 * multiplier, held in a register, times the limbs of an operand, shifted by r columns. In the middle of a block every
 * row meets every column, and a loop does the work. The triangles at its ends are written out.
 */
import { range } from "../../lists.js";
import { count, i32, v128, type Code, type Local, type Locals } from "./assembler.js";
import { VECTOR_BYTES } from "./layout.js";
import type { LimbFormat, LimbInstructions } from "./limbs.js";

export interface Block {
  readonly rows: number;
  /** Points at the block's column 0, from `columnsAt`. */
  readonly pointer: Code;
  readonly columnsAt: number;
  readonly operandAt: number;
  readonly operandLimbs: number;
  /** The first limb of the operand that a row takes. */
  firstLimb(row: number): number;
  /** In a squaring, a row's first limb is multiplied by itself instead of by the multiplier. */
  readonly diagonal?: boolean;
  /** In a reduction, the multiplier of row r is the low limb of column r, once that column is complete. */
  readonly reducing?: boolean;
}

export class BlockWriter {
  readonly multipliers: readonly Local[];
  readonly #limb: LimbInstructions;
  readonly #width: number;
  readonly #sums: readonly Local[];
  readonly #operand: Local;
  readonly #offset: Local;
  readonly #moved: Local;
  /** Whether `sums[0]` holds something for the next column, at this point in the code. */
  #pending = false;

  constructor(locals: Locals, { block }: LimbFormat, limb: LimbInstructions) {
    this.multipliers = range(block.rows).map(() => locals.v128());
    this.#limb = limb;
    this.#width = block.columns;
    this.#sums = range(block.columns + 1).map(() => locals.v128());
    this.#operand = locals.v128();
    this.#offset = locals.i32();
    this.#moved = locals.i32();
  }

  write(block: Block): Code {
    const { rows, operandLimbs } = block;
    const end = operandLimbs + rows - 1;
    const code: Code[] = [];
    let column = 0;
    const writeOut = (until: number): void => {
      while (column < until) {
        const width = block.reducing && column < rows ? 1 : Math.min(this.#width, until - column);
        code.push(this.#columns(block, column, width, block.pointer, i32.constant(0)));
        column += width;
      }
    };

    const regularFrom = Math.max(rows + block.firstLimb(rows - 1), rows + 1);
    const turns = Math.floor((operandLimbs - regularFrom) / this.#width);
    if (turns > 1) {
      writeOut(regularFrom);
      const stride = this.#width * VECTOR_BYTES;
      const body = [
        this.#moved.set(i32.add(block.pointer, this.#offset.get)),
        this.#columns(block, column, this.#width, this.#moved.get, this.#offset.get),
      ];
      code.push(count(this.#offset, i32.constant(0), i32.constant(turns * stride), stride, body));
      column += turns * this.#width;
    }
    writeOut(end);
    if (this.#pending) {
      const top = [block.pointer, block.columnsAt + end * VECTOR_BYTES] as const;
      code.push(v128.store(top, this.#limb.add(v128.load(top), this.#sums[0].get)));
      this.#pending = false;
    }
    return code;
  }

  /** Sums `width` neighbouring columns, loading each limb of the operand once for all of them. */
  #columns(block: Block, first: number, width: number, columnPointer: Code, operandPointer: Code): Code {
    const limb = this.#limb;
    const sums = this.#sums;
    const started = sums.map((_, k) => k === 0 && this.#pending);
    const addTo = (k: number, value: Code): Code => {
      const sum = started[k] ? limb.add(sums[k].get, value) : value;
      started[k] = true;
      return sums[k].set(sum);
    };
    const columnAt = (k: number) => [columnPointer, block.columnsAt + (first + k) * VECTOR_BYTES] as const;

    const code = range(width).map((k) => addTo(k, v128.load(columnAt(k))));
    // From the top limb down, so that the newest multiplier of a reduction is needed last.
    for (let j = Math.min(first + width, block.operandLimbs) - 1; j > first - block.rows; j--) {
      const uses = range(width).filter((k) => {
        const row = first + k - j;
        return row >= 0 && row < block.rows && j >= block.firstLimb(row);
      });
      if (uses.length === 0) continue;
      code.push(this.#operand.set(v128.load([operandPointer, block.operandAt + j * VECTOR_BYTES])));
      for (const k of uses) {
        const row = first + k - j;
        const factor = block.diagonal && j === block.firstLimb(row) ? this.#operand : this.multipliers[row];
        const { before, low, high } = limb.product(factor.get, this.#operand.get);
        code.push(before, high === undefined ? [] : addTo(k + 1, high), addTo(k, low));
      }
    }

    if (block.reducing && first < block.rows) {
      code.push(limb.split(sums[0], this.multipliers[first], this.#operand), addTo(1, this.#operand.get));
    } else code.push(range(width).map((k) => v128.store(columnAt(k), sums[k].get)));
    this.#pending = started[width];
    return this.#pending ? [code, sums[0].set(sums[width].get)] : code;
  }
}
