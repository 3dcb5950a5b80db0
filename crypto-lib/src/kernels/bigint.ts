import { reducer } from "../integers.js";
import { cheapest, widthsUpTo } from "./algorithms/cheapest.js";
import type { Kernel, Machine } from "./kernel.js";
import { objectMachine } from "./object-machine.js";

/** Takes any modulus. */
export function bigintMachine(modulus: bigint): Machine {
  const reduce = reducer(modulus);
  return objectMachine<bigint>(modulus, {
    squareCost: 1,
    from: (value) => value,
    to: (residue) => residue,
    multiply: (a, b) => reduce(a * b),
    square: (a) => reduce(a * a),
  });
}

/** Sliding windows, which need fewer multiplications than fixed ones. BigInt has no constant time to lose. */
function powerVartime(modulus: bigint, base: bigint, exponent: bigint, bits: number): bigint {
  const reduce = reducer(modulus);
  const { width } = cheapest(widthsUpTo(8).map((w) => ({ width: w, cost: 2 ** (w - 1) + bits / (w + 1) })));
  const square = reduce(base * base);
  const oddPowers = [base];
  while (oddPowers.length < 2 ** (width - 1)) oddPowers.push(reduce(oddPowers[oddPowers.length - 1] * square));

  const binary = exponent.toString(2);
  let result = 1n % modulus;
  for (let at = 0; at < binary.length;) {
    const end = binary[at] === "1" ? binary.lastIndexOf("1", at + width - 1) + 1 : at + 1;
    for (let i = at; i < end; i++) result = reduce(result * result);
    if (binary[at] === "1") result = reduce(result * oddPowers[parseInt(binary.slice(at, end), 2) >> 1]);
    at = end;
  }
  return result;
}

/** The language's own integers, for where there is no WebAssembly. Not constant-time. */
export const bigintKernel: Kernel = { name: "bigint", lanes: 1, machine: bigintMachine, power: powerVartime };
