/**
 * Multiplication in a curve's field, on two lanes of doubles. Adding 3 * 2^(k + 51) to a number and taking it away again
 * rounds the number to a multiple of 2^k, which is how limbs are carried.
 *
 * Twelve limbs are so narrow that a column of products is exact. Six limbs need fused multiply-adds, which split each
 * product as in ../wasm/fma.ts: `high` collects the products rounded to the next column's unit, and `low` what the
 * roundings leave over. docs/curves.md has the bounds.
 */
import { chunks, range } from "../../lists.js";
import { f64x2, v128, type Address, type Call, type Code, type Local, type Locals } from "../wasm/assembler.js";
import { LIMBS, offsetOf, toLimbs } from "./limbs.js";
import type { Operations } from "./operations.js";

const { add, sub, mul, relaxedMadd } = f64x2;

export interface Field {
  readonly p: bigint;
  /** The bits that the limbs cover. */
  readonly span: number;
  /** If so, p ends in a limb of ones, and a product is divided by 2^span. If not, p is a little below 2^span. */
  readonly montgomery: boolean;
  /** A product's limbs have size 1. Two factors' sizes may multiply to this at most. */
  readonly headroom: number;
}

/** What every function of one module shares. */
export interface Target {
  readonly field: Field;
  /** The number of limbs. */
  readonly count: number;
  /** The address of these numbers, each in both lanes. */
  constants(values: readonly number[]): Address;
}

/** The sum of a column's products so far is `high` - `rounder` + `low`. */
interface Column {
  readonly k: number;
  readonly rounder: Code;
  high: Code;
  low: Code;
}

/** Adds a function to the module, and exports it if it has a name. */
export type Define = (
  arity: number,
  write: (writer: LimbWriter, locals: Locals) => void,
  name?: keyof Operations,
) => Call;

export const at = (pointer: Local): Address => [pointer.get, 0];
export const limbAt = ([pointer, offset]: Address, i: number): Address => [pointer, offset + 16 * i];

/** Writes one function's instructions on limbs. */
export class LimbWriter {
  readonly body: Code[] = [];
  readonly target: Target;
  readonly #locals: Locals;

  constructor(target: Target, locals: Locals) {
    this.target = target;
    this.#locals = locals;
  }

  /** Computes the value here, for any number of later uses. */
  keep(value: Code): Code {
    const local = this.#locals.v128();
    this.body.push(local.set(value));
    return local.get;
  }

  number(value: number): Code {
    return v128.load(this.target.constants([value]));
  }

  load(from: Address): Code[] {
    return range(this.target.count).map((i) => this.keep(v128.load(limbAt(from, i))));
  }

  store(to: Address, limbs: readonly Code[]): void {
    this.body.push(limbs.map((limb, i) => v128.store(limbAt(to, i), limb)));
  }

  /** A square if `b` is `a` itself. `to` must not be `b`. */
  multiply(to: Address, a: Address, b: Address): void {
    if (this.target.field.montgomery) this.#montgomery(to, a, b);
    else this.#folded(to, a, b);
  }

  /** Takes limbs that add up to less than p in size, and gives the residue from 0 to p - 1, with no limb negative. */
  canonical(limbs: readonly Code[]): Code[] {
    const { count, field } = this.target;
    const carryDown = (signed: readonly Code[]): Code[] => {
      const x = [...signed];
      for (const i of range(count - 1)) {
        const unit = this.#unit(i + 1);
        const carry = this.keep(mul(f64x2.floor(mul(x[i], this.number(1 / unit))), this.number(unit)));
        [x[i], x[i + 1]] = [this.keep(sub(x[i], carry)), this.keep(add(x[i + 1], carry))];
      }
      return x;
    };
    const x = carryDown(limbs);
    const negative = this.keep(f64x2.below(x[count - 1], v128.zero));
    const p = toLimbs(field.p, field.span, count);
    return carryDown(x.map((limb, i) => this.keep(add(limb, v128.and(negative, this.number(p[i]))))));
  }

  #unit(column: number): number {
    return 2 ** offsetOf(this.target.field.span, this.target.count, column);
  }

  #rounder(column: number): Code {
    return this.keep(this.number(3 * 2 ** 51 * this.#unit(column + 1)));
  }

  #split(value: Code, rounder: Code): [rest: Code, carry: Code] {
    const carry = this.keep(sub(add(value, rounder), rounder));
    return [this.keep(sub(value, carry)), carry];
  }

  #accumulate(column: Column, a: Code, b: Code): void {
    const { high, low } = column;
    const fused = this.target.count === LIMBS;
    if (fused) column.high = this.keep(relaxedMadd(a, b, high));
    const part = fused ? relaxedMadd(a, b, sub(high, column.high)) : mul(a, b);
    column.low = this.keep(low === v128.zero ? part : add(low, part));
  }

  /**
   * Hands the columns of a * b to `finish`, lowest first, which gives the limb to store for each. With a `fold`, what
   * lies above the top column comes back to the lowest, times that. One column at a time would keep the processor
   * waiting, and all at once would not fit its registers. Only loads and stores hold V8 to an order.
   */
  #columns(to: Address, a: Address, b: Address, fold: number, finish: (column: Column) => Code): void {
    const { count } = this.target;
    const multiples = new Map<number, Code[]>();
    const multiple = (i: number, factor: number): Code => {
      const known = multiples.get(factor) ?? [];
      const limb = v128.load(limbAt(a, i));
      multiples.set(factor, known);
      return (known[i] ??= this.keep(factor === 1 ? limb : mul(limb, this.number(factor))));
    };
    for (const group of chunks(range(fold ? count : 2 * count - 1), count / 3)) {
      const columns = group.map((k): Column => {
        const rounder = this.#rounder(k);
        return { k, rounder, high: rounder, low: v128.zero };
      });
      for (const j of range(count)) {
        let limb: Code | undefined;
        for (const column of columns) {
          const wraps = fold > 0 && j > column.k;
          const i = column.k - j + (wraps ? count : 0);
          if (i < 0 || i >= (a === b ? j + 1 : count)) continue;
          const factor = multiple(i, (wraps ? fold : 1) * (a === b && i < j ? 2 : 1));
          this.#accumulate(column, factor, (limb ??= this.keep(v128.load(limbAt(b, j)))));
        }
      }
      this.body.push(columns.map((column) => v128.store(limbAt(to, column.k % count), finish(column))));
    }
  }

  /** Carries twice, so that no column waits for more than the two below it. */
  #folded(to: Address, a: Address, b: Address): void {
    const { count, field } = this.target;
    const fold = Number((1n << BigInt(field.span)) - field.p) * 2 ** -field.span;
    let [large, small]: (Code | undefined)[] = [];
    this.#columns(to, a, b, fold, ({ rounder, high, low }) => {
      const below = { large, small };
      let limb: Code;
      [limb, large] = count === LIMBS ? [low, this.keep(sub(high, rounder))] : this.#split(low, rounder);
      if (below.large) [limb, small] = this.#split(this.keep(add(limb, below.large)), rounder);
      return below.small ? add(limb, below.small) : limb;
    });
    const folded = (carry: Code = []): Code => mul(carry, this.number(fold));
    const [lowest, carry] = this.#split(this.keep(add(v128.load(to), folded(large))), this.#rounder(0));
    this.store(to, [add(lowest, folded(small)), add(v128.load(limbAt(to, 1)), carry)]);
  }

  /** Each low limb is its own quotient digit: adding it times p cancels it, and adds it times p + 1 further up. */
  #montgomery(to: Address, a: Address, b: Address): void {
    const { count, field } = this.target;
    const successor = toLimbs(field.p + 1n, field.span, count);
    const divided = (limb: Code): Code => mul(limb, this.number(2 ** -field.span));
    let carry = v128.zero;
    this.#columns(to, a, b, 0, (column) => {
      const { k, rounder } = column;
      successor.forEach((part, j) => {
        if (part === 0 || k < j || k - j >= count) return;
        this.#accumulate(column, this.keep(this.number(part)), this.keep(v128.load(limbAt(to, k - j))));
      });
      const [limb, small] = this.#split(this.keep(add(column.low, carry)), rounder);
      carry = count === LIMBS ? this.keep(add(small, sub(column.high, rounder))) : small;
      return k < count ? limb : divided(limb);
    });
    this.body.push(v128.store(limbAt(to, count - 1), divided(carry)));
  }
}
