import type { Code, Local, Locals } from "./assembler.js";

/** Each has a format of limbs. */
export type WasmKernelName = "wasm-fma" | "wasm-simd";

export const WASM_LANES = 2;

/** Loads one of a format's `constants`, in both lanes. */
export type LoadConstant = (index: number) => Code;

/** Sums the products that one block has for one column. */
export interface Chain {
  start(a: Code, b: Code): Code;
  extend(a: Code, b: Code): Code;
  /** What belongs in the products' own column. */
  readonly low: Code;
  /** What belongs in the next, if a product does not fit into one. */
  readonly high?: Code;
}

/** The instructions of a limb format, within one function. */
export interface LimbInstructions {
  /** Runs once, at the start of the function. */
  readonly prologue: Code;
  /** Adds two column sums. */
  add(a: Code, b: Code): Code;
  /** A chain with registers of its own. */
  chain(): Chain;
  /** Divides a finished column into a limb and what it carries into the next. */
  split(column: Local, limb: Local, carry: Local): Code;
  /** Turns finished columns into limbs, lowest first: `step` reads `column` and sets `limb`. */
  normalise(column: Local, limb: Local): { readonly start: Code; readonly step: Code };
}

/** How numbers are cut into limbs, which are held as doubles, and how products of limbs are summed. */
export interface LimbFormat {
  /** Limbs lie around zero, up to about 2^(bits - 1) in size. */
  readonly bits: number;
  /** How many multipliers stay in registers, and how many columns one turn of the inner loop sums, which divides them. */
  readonly block: { readonly rows: number; readonly columns: number };
  /** 64-bit patterns. */
  readonly constants: readonly bigint[];
  /** The pattern that a column starts from, given how many chains fall into it and into the one below. */
  columnStart(column: number, chains: number, chainsBelow: number): bigint;
  instructions(locals: Locals, constant: LoadConstant): LimbInstructions;
}

export const bitsOfDouble = (value: number): bigint => new BigUint64Array(Float64Array.of(value).buffer)[0];
