import type { Program } from "./program.js";

export const KERNEL_NAMES = ["wasm-fma", "wasm-simd", "native", "gmp", "bigint", "jsbn"] as const;
/** The arithmetic beneath an engine. */
export type KernelName = (typeof KERNEL_NAMES)[number];

/** Times relative to one multiplication. They decide which algorithm runs, and with how large a table. */
export interface Costs {
  readonly square: number;
  /** Reading one table entry during a constant-time selection. */
  readonly scan: number;
}

/**
 * Arithmetic for one modulus, on numbered cells that each hold a residue. A multiplication gives a * b / radix.
 * All exponentiation algorithms are `Program`s for such a machine, so a kernel only has to multiply and select.
 */
export interface Machine {
  /** How many programs run side by side for the price of one. */
  readonly lanes: number;
  readonly radix: bigint;
  readonly cellBytes: number;
  readonly costs: Costs;
  /** Makes cells 0 to `count` - 1 usable, keeping their contents. */
  reserve(count: number): void;
  /** `value` lies in [0, modulus). */
  write(cell: number, value: bigint): void;
  /** A non-negative number congruent to the cell's residue. */
  read(cell: number): bigint;
  /** Runs up to `lanes` programs, none of which reads what another writes. */
  run(programs: readonly Program[], secret: boolean): void;
  /** Overwrites the cells from `first` up to `end`, and the machine's own working memory. */
  wipe(first: number, end: number): void;
}

export interface Kernel {
  readonly name: KernelName;
  /** The most lanes that its machines have. A task of fewer jobs would leave some idle. */
  readonly lanes: number;
  /** Undefined for a modulus that the kernel's own arithmetic cannot take, such as an even one. */
  machine(modulus: bigint): Machine | undefined | Promise<Machine | undefined>;
  /** A library's own routine for one power, used where no table or shared squaring pays, and no lanes can be shared. */
  readonly power?: (modulus: bigint, base: bigint, exponent: bigint, bits: number, secret: boolean) => bigint;
}

/** The requested kernel cannot run here. The message says why. */
export class KernelUnavailableError extends Error {
  override readonly name = "KernelUnavailableError";
}
