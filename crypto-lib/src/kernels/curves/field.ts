/**
 * Multiplication in a curve's field, on two lanes of doubles. Adding 3 * 2^(k + 51) to a number and taking it away again
 * rounds the number to a multiple of 2^k, which is how limbs are carried.
 *
 * Twelve limbs are so narrow that a column of products is exact. Six limbs need fused multiply-adds, which split each
 * product as in ../wasm/fma.ts: `high` collects the products rounded to the next column's unit, and `low` what the
 * roundings leave over. docs/curves.md has the bounds.
 */
import { range } from "../../lists.js";
import { f64x2, v128, type Address, type Code, type Locals } from "../wasm/assembler.js";
import { LIMBS, offsetOf, toLimbs } from "./limbs.js";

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

type Product = readonly [Code, Address];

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

  /**
   * A square if `b` is `a` itself. `to` must not be `b`. Each limb of `b` is loaded at each use, and each column is stored
   * at once, since V8 otherwise computes all the columns side by side, and runs out of registers.
   */
  multiply(to: Address, a: Address, b: Address): void {
    const { count, field } = this.target;
    const fold = field.montgomery ? 0 : Number((1n << BigInt(field.span)) - field.p) * 2 ** -field.span;
    const multiples = new Map<string, Code>();
    const multiple = (i: number, factor: number): Code => {
      const limb = v128.load(limbAt(a, i));
      const known = multiples.get(`${i} ${factor}`) ?? this.keep(factor === 1 ? limb : mul(limb, this.number(factor)));
      multiples.set(`${i} ${factor}`, known);
      return known;
    };
    const successor = toLimbs(field.p + 1n, field.span, count);
    let carry: Code | undefined;
    for (const k of range(field.montgomery ? 2 * count - 1 : count)) {
      const products: Product[] = [];
      for (const i of range(count)) {
        // What lies above the top column comes back to the lowest, times `fold`.
        const wraps = i > k && !field.montgomery;
        const j = k - i + (wraps ? count : 0);
        if (j < (a === b ? i : 0) || j >= count) continue;
        products.push([multiple(i, (wraps ? fold : 1) * (a === b && i < j ? 2 : 1)), limbAt(b, j)]);
      }
      // Montgomery's way, each low limb is its own quotient digit: adding it times p cancels it, and adds it times p + 1.
      successor.forEach((part, j) => {
        if (field.montgomery && part !== 0 && k >= j && k - j < count)
          products.push([this.number(part), limbAt(to, k - j)]);
      });
      const [limb, next] = this.#column(products, carry, k);
      this.body.push(v128.store(limbAt(to, k % count), k < count ? limb : mul(limb, this.number(2 ** -field.span))));
      carry = next;
    }
    const last = this.keep(mul(carry ?? [], this.number(field.montgomery ? 2 ** -field.span : fold)));
    if (field.montgomery) {
      this.body.push(v128.store(limbAt(to, count - 1), last));
      return;
    }
    const [limb, next] = this.#column([], add(last, v128.load(to)), 0);
    this.store(to, [limb, add(next, v128.load(limbAt(to, 1)))]);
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

  /** Adds up a column, and splits it into its limb and its carry. */
  #column(products: readonly Product[], carry: Code | undefined, column: number): [limb: Code, carry: Code] {
    const start = this.keep(this.number(3 * 2 ** 51 * this.#unit(column + 1)));
    let high = start;
    const parts = products.map(([factor, at]) => {
      if (this.target.count > LIMBS) return this.keep(mul(factor, v128.load(at)));
      const [a, b, before] = [factor, this.keep(v128.load(at)), high];
      high = this.keep(relaxedMadd(a, b, before));
      return this.keep(relaxedMadd(a, b, sub(before, high)));
    });
    const low = this.keep([...parts, ...(carry ? [carry] : [])].reduce((x, y) => add(x, y)));
    const all = this.keep(add(high, low));
    const rounded = this.keep(sub(all, high));
    return [sub(low, rounded), high === start ? rounded : this.keep(sub(all, start))];
  }
}
