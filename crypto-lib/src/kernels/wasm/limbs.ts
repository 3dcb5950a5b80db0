import type { Code, Local, Locals } from "./assembler.js";

/** Loads one of a format's `constants`, in both lanes. */
export type LoadConstant = (index: number) => Code;

/** The instructions of a limb format, within one function. */
export interface LimbInstructions {
  /** Runs once, at the start of the function. */
  readonly prologue: Code;
  /** Adds two column sums. */
  add(a: Code, b: Code): Code;
  /** After `before`, `low` belongs in the column of a * b, and `high`, if there is one, in the next. */
  product(a: Code, b: Code): { readonly before: Code; readonly low: Code; readonly high?: Code };
  /** Divides a finished column into a limb and what it carries into the next. */
  split(column: Local, limb: Local, carry: Local): Code;
  /** Turns finished columns into limbs, lowest first: `step` reads `column` and sets `limb`. */
  normalise(column: Local, limb: Local): { readonly start: Code; readonly step: Code };
}

/** How numbers are cut into limbs, which are held as doubles, and how products of limbs are summed. */
export interface LimbFormat {
  readonly bits: number;
  /** Whether limbs lie around zero instead of in [0, 2^bits). */
  readonly signed: boolean;
  /** How many multipliers stay in registers, and how many columns one turn of the inner loop sums. */
  readonly block: { readonly rows: number; readonly columns: number };
  /** 64-bit patterns. */
  readonly constants: readonly bigint[];
  /** The pattern that a column starts from, given how many products fall into it and into the one below. */
  columnStart(column: number, products: number, productsBelow: number): bigint;
  instructions(locals: Locals, constant: LoadConstant): LimbInstructions;
}

export const bitsOfDouble = (value: number): bigint => new BigUint64Array(Float64Array.of(value).buffer)[0];
