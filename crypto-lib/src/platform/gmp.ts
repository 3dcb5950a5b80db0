import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { bitLength } from "../integers.js";
import { KernelUnavailableError, type Kernel, type Machine } from "../kernels/kernel.js";

/** One way to compute in vector lanes, such as `avx2-fma`. */
export interface Variant {
  readonly name: string;
  readonly lanes: number;
}

/** The class of `native/lanes.cc`. */
export interface LaneMachine extends Pick<Machine, "reserve" | "write" | "read" | "wipe"> {
  radixBits(): number;
  cellBytes(): number;
  run(...programs: Int32Array[]): void;
}

/** What `native/addon.cc` exports. */
export interface GmpAddon {
  /** Those that this processor can run, fastest first. */
  readonly variants: readonly Variant[];
  readonly LaneMachine: new (variant: string, modulus: bigint) => LaneMachine;
  readonly version: string;
  powm(base: bigint, exponent: bigint, modulus: bigint): bigint;
  powmSec(base: bigint, exponent: bigint, modulus: bigint, bits: number): bigint;
  write(cells: BigUint64Array, limbs: number, cell: number, value: bigint): void;
  read(cells: BigUint64Array, limbs: number, cell: number): bigint;
  run(cells: BigUint64Array, modulus: bigint, program: Int32Array, secret: boolean): void;
}

export function loadGmpAddon(): GmpAddon {
  try {
    const load = createRequire(import.meta.url)("node-gyp-build") as (folder: string) => GmpAddon;
    return load(fileURLToPath(new URL("../../native", import.meta.url)));
  } catch (cause) {
    throw new KernelUnavailableError(
      "The GMP addon is not built. Install a C++ compiler and GMP's headers (libgmp-dev), then run `npm rebuild`.",
      { cause },
    );
  }
}

function gmpMachine(addon: GmpAddon, modulus: bigint): Machine {
  const limbs = Math.ceil(bitLength(modulus) / 64);
  let cells = new BigUint64Array(0);
  return {
    lanes: 1,
    radix: 1n << BigInt(64 * limbs),
    cellBytes: 8 * limbs,
    costs: { square: 0.8, scan: 0.2 / limbs },
    reserve(count) {
      if (count * limbs <= cells.length) return;
      const larger = new BigUint64Array(Math.ceil(1.25 * count) * limbs);
      larger.set(cells);
      cells.fill(0n);
      cells = larger;
    },
    write(cell, value) {
      addon.write(cells, limbs, cell, value);
    },
    read: (cell) => addon.read(cells, limbs, cell),
    run([{ words }], secret) {
      addon.run(cells, modulus, words, secret);
    },
    wipe(first, end) {
      cells.fill(0n, first * limbs, end * limbs);
    },
  };
}

/** Native GMP. It has no constant-time routine for an even modulus, which no group has. */
export function gmpKernel(): Kernel {
  const addon = loadGmpAddon();
  const isOdd = (modulus: bigint): boolean => (modulus & 1n) === 1n;
  return {
    name: "gmp",
    lanes: 1,
    machine: (modulus) => (isOdd(modulus) ? gmpMachine(addon, modulus) : undefined),
    power: (modulus, base, exponent, bits, secret) =>
      secret && isOdd(modulus) ? addon.powmSec(base, exponent, modulus, bits) : addon.powm(base, exponent, modulus),
  };
}
