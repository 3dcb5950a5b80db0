/**
 * The inner loop of every multiplication. A block adds a few rows of a schoolbook product to the columns: row r is a
 * multiplier, held in a register, times the limbs of an operand, shifted by r columns. In the middle of a block every
 * row meets every column, and a loop does the work. The triangles at its ends are written out.
 */
import { range } from "../../lists.js";
import { count, i32, v128, type Code, type Local, type Locals } from "./assembler.js";
import { VECTOR_BYTES } from "./layout.js";
import type { Chain, LimbFormat, LimbInstructions } from "./limbs.js";

export interface Block {
  readonly rows: number;
  /** Points at the block's column 0, from `columnsAt`. */
  readonly columnPointer: Code;
  readonly columnsAt: number;
  readonly operandAt: number;
  readonly operandLimbs: number;
  /**
   * Lets one piece of code serve the blocks of a squaring, which start further and further up: the bytes to skip at the
   * operand's low end, a whole number of the loop's turns. `columnPointer` is then twice this.
   */
  readonly shortenedBy?: Code;
  /** The first limb of the operand that a row takes. */
  firstLimb(row: number): number;
  /** In a squaring, a row's first limb is multiplied by itself instead of by the multiplier. */
  readonly diagonal?: boolean;
  /** In a reduction, the multiplier of row r is the low limb of column r, once that column is complete. */
  readonly reducing?: boolean;
}

interface Pointers {
  readonly columns: Code;
  readonly operand: Code;
}

/** The first column in which every row has a product, and nothing special happens. */
const regularFrom = (block: Block): number =>
  block.rows + Math.max(block.firstLimb(block.rows - 1), block.reducing ? 1 : 0);

export class BlockWriter {
  readonly multipliers: readonly Local[];
  readonly #limb: LimbInstructions;
  readonly #width: number;
  readonly #chains: readonly Chain[];
  readonly #carried: Local;
  readonly #operand: Local;
  readonly #offset: Local;
  readonly #moved: Local;
  /** Whether `carried` holds something for the next column, at this point in the code. */
  #pending = false;

  constructor(locals: Locals, { block }: LimbFormat, limb: LimbInstructions) {
    this.multipliers = range(block.rows).map(() => locals.v128());
    this.#limb = limb;
    this.#width = block.columns;
    this.#chains = range(block.columns).map(() => limb.chain());
    this.#carried = locals.v128();
    this.#operand = locals.v128();
    this.#offset = locals.i32();
    this.#moved = locals.i32();
  }

  /** How often the block's loop runs. A shortened block must keep at least one turn. */
  turns(block: Block): number {
    return Math.floor((block.operandLimbs - regularFrom(block)) / this.#width);
  }

  write(block: Block): Code {
    const { rows, operandLimbs, shortenedBy } = block;
    const end = operandLimbs + rows - 1;
    const zero = i32.constant(0);
    const code: Code[] = [];
    let pointers: Pointers = { columns: block.columnPointer, operand: shortenedBy ?? zero };
    let column = 0;
    const writeOut = (until: number): void => {
      while (column < until) {
        const width = block.reducing && column < rows ? 1 : Math.min(this.#width, until - column);
        code.push(this.#columns(block, column, width, pointers));
        column += width;
      }
    };

    const turns = this.turns(block);
    if (turns > 0) {
      writeOut(regularFrom(block));
      const stride = this.#width * VECTOR_BYTES;
      // What is left of the column pointer when the operand's is taken away stays the same throughout.
      const apart = shortenedBy ?? block.columnPointer;
      const body = [
        this.#moved.set(i32.add(apart, this.#offset.get)),
        this.#columns(block, column, this.#width, { columns: this.#moved.get, operand: this.#offset.get }),
      ];
      code.push(count(this.#offset, pointers.operand, i32.constant(turns * stride), stride, body));
      column += turns * this.#width;
      pointers = { columns: apart, operand: zero };
    }
    writeOut(end);
    if (this.#pending) {
      const top = [pointers.columns, block.columnsAt + end * VECTOR_BYTES] as const;
      code.push(v128.store(top, this.#limb.add(v128.load(top), this.#carried.get)));
      this.#pending = false;
    }
    return code;
  }

  /** Sums `width` neighbouring columns, loading each limb of the operand once for all of them. */
  #columns(block: Block, first: number, width: number, pointers: Pointers): Code {
    const limb = this.#limb;
    const started = new Set<number>();
    const code: Code[] = [];
    // From the top limb down, so that the newest multiplier of a reduction is needed last.
    for (let j = Math.min(first + width, block.operandLimbs) - 1; j > first - block.rows; j--) {
      const uses = range(width).filter((k) => {
        const row = first + k - j;
        return row >= 0 && row < block.rows && j >= block.firstLimb(row);
      });
      if (uses.length === 0) continue;
      code.push(this.#operand.set(v128.load([pointers.operand, block.operandAt + j * VECTOR_BYTES])));
      for (const k of uses) {
        const row = first + k - j;
        const factor = block.diagonal && j === block.firstLimb(row) ? this.#operand : this.multipliers[row];
        code.push(this.#chains[k][started.has(k) ? "extend" : "start"](factor.get, this.#operand.get));
        started.add(k);
      }
    }

    let above = this.#pending ? this.#carried.get : undefined;
    for (const k of range(width)) {
      const address = [pointers.columns, block.columnsAt + (first + k) * VECTOR_BYTES] as const;
      const chain = started.has(k) ? this.#chains[k] : undefined;
      const sum = [v128.load(address), above, chain?.low]
        .filter((term) => term !== undefined)
        .reduce((a, b) => limb.add(a, b));
      above = chain?.high;
      if (block.reducing && first < block.rows) {
        code.push(this.#operand.set(sum), limb.split(this.#operand, this.multipliers[first], this.#carried));
        above = above === undefined ? this.#carried.get : limb.add(above, this.#carried.get);
      } else code.push(v128.store(address, sum));
    }
    this.#pending = above !== undefined;
    return above === undefined ? code : [code, this.#carried.set(above)];
  }
}
