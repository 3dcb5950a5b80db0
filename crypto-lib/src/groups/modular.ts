import { invert } from "@noble/curves/abstract/modular.js";
import { byteLength, reducer, toHex } from "../integers.js";
import { isHex, type Cofactor, type ModularGroup } from "./group.js";

/** A modulus, the order of a subgroup, and its generator. */
export interface GroupParameters {
  readonly p: bigint;
  readonly q: bigint;
  readonly g: bigint;
}

/** The subgroup of order q modulo p, with the parameters taken on trust. */
export function unvalidatedGroup(name: string, { p, q, g }: GroupParameters, cofactor: Cofactor): ModularGroup {
  const elementBytes = byteLength(p);
  const reduce = reducer(p);
  return Object.freeze<ModularGroup>({
    kind: "modular",
    name,
    p,
    q,
    g,
    cofactor,
    identity: 1n,
    elementBytes,
    scalarBytes: byteLength(q),
    mul: (a, b) => reduce(a * b),
    inverse: (element) => invert(element, p),
    equals: (a, b) => a === b,
    encode: (element) => toHex(element, elementBytes),
    decodeUnchecked(hex) {
      const value = isHex(hex, elementBytes) ? BigInt(`0x${hex}`) : 0n;
      return value > 0n && value < p ? value : undefined;
    },
  });
}
