import { invert } from "@noble/curves/abstract/modular.js";
import { mod } from "@ostrakon/crypto-lib";

/** The weight of a guardian's share in a quorum (ElectionGuard's equation 85). */
export function lagrange(q: bigint, quorum: readonly number[], guardian: number): bigint {
  const others = quorum.filter((other) => other !== guardian).map(BigInt);
  const numerator = others.reduce((result, other) => result * other, 1n);
  const denominator = others.reduce((result, other) => result * (other - BigInt(guardian)), 1n);
  return mod(numerator * invert(mod(denominator, q), q), q);
}
