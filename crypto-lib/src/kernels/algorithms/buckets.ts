/** Algorithms that sort factors into buckets by digit. Their addresses follow the digits: public exponents only. */
import type { Job } from "../../groups/group.js";
import { bitLength } from "../../integers.js";
import { range } from "../../lists.js";
import { Digits } from "../digits.js";
import type { Costs } from "../kernel.js";
import type { Program } from "../program.js";
import { ONE, type Computation, type Workspace } from "../workspace.js";
import { Accumulator } from "./accumulator.js";
import { cheapest, widthsUpTo, type Costed } from "./cheapest.js";

export interface BucketPlan extends Costed {
  readonly width: number;
}

class Buckets {
  readonly #program: Program;
  readonly #own: number;
  readonly #cells: number[];

  constructor(workspace: Workspace, program: Program, count: number) {
    this.#program = program;
    this.#own = workspace.scratch(count + 1);
    this.#cells = new Array<number>(count).fill(ONE);
  }

  add(bucket: number, factor: number): void {
    if (this.#cells[bucket] === ONE) this.#cells[bucket] = factor;
    else {
      this.#program.multiply(this.#own + bucket, this.#cells[bucket], factor);
      this.#cells[bucket] = this.#own + bucket;
    }
  }

  /**
   * Empties the buckets. Calls `take` with the product of the buckets from k upwards, for each k down to 0, so that
   * bucket k is in k + 1 of the products. Each product has a cell of its own until the buckets are used again.
   */
  drain(take: (cell: number, k: number) => void): void {
    let above = ONE;
    for (let k = this.#cells.length - 1; k >= 0; k--) {
      if (above !== ONE) this.add(k, above);
      above = this.#cells[k];
      take(above, k);
    }
    this.#cells.fill(ONE);
  }
}

/** The cost of raising one base to `count` exponents. */
export function planSharedSquarings(costs: Costs, bits: number, count: number): BucketPlan {
  return cheapest(
    widthsUpTo(8).map((width) => ({
      width,
      cost: bits * costs.square + count * (bits / (width + 1) + 2 ** (width - 1) + 2) + 1,
    })),
  );
}

/** Several powers of one base from one chain of squarings (Yao's method, with sliding odd digits). */
export function sharedSquaringsVartime(
  workspace: Workspace,
  { width }: BucketPlan,
  base: bigint,
  exponents: readonly bigint[],
): Computation {
  return (program) => {
    const bits = Math.max(1, ...exponents.map(bitLength));
    const chain = workspace.scratch(bits);
    workspace.load(program, chain, base);
    for (let bit = 1; bit < bits; bit++) program.square(chain + bit, chain + bit - 1, 1);
    return exponents.map((exponent) => {
      const digits = new Digits(exponent, bits);
      // Bucket k collects the squarings whose digit is 2k + 1.
      const buckets = new Buckets(workspace, program, 2 ** (width - 1));
      for (let bit = 0; bit < bits; bit++) {
        if (digits.at(bit, 1) === 0) continue;
        buckets.add(digits.at(bit, width) >> 1, chain + bit);
        bit += width - 1;
      }
      const result = new Accumulator(workspace, program);
      buckets.drain((cell, k) => {
        if (k === 0) result.square(1);
        result.multiply(cell);
      });
      return result.cell;
    });
  };
}

export function planBucketProduct(costs: Costs, bits: number, terms: number): BucketPlan {
  return cheapest(
    widthsUpTo(10).map((width) => ({
      width,
      cost: bits * costs.square + terms + Math.ceil(bits / width) * (terms + 2 ** width),
    })),
  );
}

/** The product of many powers (Pippenger's method). */
export function bucketProductVartime(
  workspace: Workspace,
  { width }: BucketPlan,
  bits: number,
  terms: readonly Job<bigint>[],
): Computation {
  return (program) => {
    const bases = workspace.scratch(terms.length);
    const digits = terms.map(({ base, exponent }, term) => {
      workspace.load(program, bases + term, base);
      return new Digits(exponent, bits);
    });
    const result = new Accumulator(workspace, program);
    // Bucket k collects the bases whose digit is k + 1.
    const buckets = new Buckets(workspace, program, 2 ** width - 1);
    for (const window of range(Math.ceil(bits / width)).reverse()) {
      // This also moves the result into its own cell, before the buckets' cells are written again.
      result.square(width);
      digits.forEach((exponent, term) => {
        const digit = exponent.at(window * width, width);
        if (digit > 0) buckets.add(digit - 1, bases + term);
      });
      buckets.drain((cell) => {
        result.multiply(cell);
      });
    }
    return [result.cell];
  };
}
