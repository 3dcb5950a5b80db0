import type { Group } from "../groups/group.js";
import type { Equation, Statement } from "./sigma.js";

/** base^x = image, where x is witness number `witness`. */
export const power = <E>(base: E, image: E, witness = 0): Equation<E> => ({
  terms: [{ base, witness }],
  image: [{ base: image, exponent: 1n }],
});

/** Schnorr: the prover knows the x with g^x = y. */
export const knowsLog = <E>(g: E, y: E): Statement<E> => [power(g, y)];

/** Chaum-Pedersen: one x gives both g^x = y and h^x = z. */
export const equalLogs = <E>(g: E, y: E, h: E, z: E): Statement<E> => [power(g, y), power(h, z)];

/** (alpha, beta) = (g^r, key^(r + value)), and the prover knows r. */
export const encrypts = <E>({ g }: Group<E>, key: E, alpha: E, beta: E, value: number): Statement<E> => [
  power(g, alpha),
  {
    terms: [{ base: key, witness: 0 }],
    image: [
      { base: beta, exponent: 1n },
      { base: key, exponent: BigInt(-value) },
    ],
  },
];

/** The statements of a range proof: (alpha, beta) encrypts `min`, or `min` + 1, and so on up to `max`. */
export const encryptsOneOf = <E>(
  group: Group<E>,
  key: E,
  alpha: E,
  beta: E,
  min: number,
  max: number,
): Statement<E>[] => Array.from({ length: max - min + 1 }, (_, i) => encrypts(group, key, alpha, beta, min + i));
