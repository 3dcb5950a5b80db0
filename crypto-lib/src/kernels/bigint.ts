import type { Kernel, Machine } from "./kernel.js";
import { objectMachine } from "./object-machine.js";

/** Takes any modulus. */
export const bigintMachine = (modulus: bigint): Machine =>
  objectMachine<bigint>(modulus, {
    squareCost: 1,
    from: (value) => value,
    to: (residue) => residue,
    multiply: (a, b) => (a * b) % modulus,
    square: (a) => (a * a) % modulus,
  });

/** The language's own integers, for where there is no WebAssembly. Not constant-time. */
export const bigintKernel: Kernel = { name: "bigint", machine: bigintMachine };
