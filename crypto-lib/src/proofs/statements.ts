import type { Ciphertext, PublicKey } from "../elgamal.js";
import { divide, type Group } from "../groups/group.js";
import { witnessCount, type Equation, type Statement } from "./claim.js";

/** base^x = image, where x is witness number `witness`. */
export const power = <E>(base: E, image: E, witness = 0): Equation<E> => ({
  terms: [{ base, witness }],
  image: [{ base: image, exponent: 1n }],
});

/** Schnorr: the prover knows the x with g^x = y. */
export const knowsLog = <E>(g: E, y: E): Statement<E> => [power(g, y)];

/** Chaum-Pedersen: one x gives both g^x = y and h^x = z. */
export const equalLogs = <E>(g: E, y: E, h: E, z: E): Statement<E> => [power(g, y), power(h, z)];

/** AND: all the statements hold. Each keeps its own witnesses, which follow those of the statement before it. */
export function allOf<E>(...statements: readonly Statement<E>[]): Statement<E> {
  let next = 0;
  return statements.flatMap((statement) => {
    const first = next;
    next += witnessCount(statement);
    return statement.map((equation) => ({
      ...equation,
      terms: equation.terms.map(({ base, witness }) => ({ base, witness: first + witness })),
    }));
  });
}

function demandLength(key: PublicKey<unknown>, { betas }: Ciphertext<unknown>, messages: number): void {
  if (messages < 1 || betas.length !== messages || messages > key.parts.length) {
    throw new RangeError("The key, the ciphertexts and the messages do not have matching lengths.");
  }
}

/** A statement is built before its elements are tested, so a zero must get as far as that test. */
const quotient = <E>(group: Group<E>, a: E, b: E): E =>
  group.kind === "modular" && (b as bigint) % group.p === 0n ? b : divide(group, a, b);

/**
 * Plaintext equality: two ciphertexts, each under its own key, hold the same messages. The witnesses are their two
 * nonces.
 */
export function samePlaintext<E>(
  key: PublicKey<E>,
  ciphertext: Ciphertext<E>,
  otherKey: PublicKey<E>,
  other: Ciphertext<E>,
): Statement<E> {
  const { group } = key;
  const { p, q, g } = otherKey.group;
  if (p !== group.p || q !== group.q || !group.equals(g, group.g)) throw new RangeError("The keys' groups differ.");
  demandLength(key, ciphertext, ciphertext.betas.length);
  demandLength(otherKey, other, ciphertext.betas.length);
  return [
    power(group.g, ciphertext.alpha, 0),
    power(group.g, other.alpha, 1),
    ...ciphertext.betas.map((beta, i) => ({
      terms: [
        { base: key.parts[i], witness: 0 },
        { base: quotient(group, group.identity, otherKey.parts[i]), witness: 1 },
      ],
      image: [{ base: quotient(group, beta, other.betas[i]), exponent: 1n }],
      about: [otherKey.parts[i], beta, other.betas[i]],
    })),
  ];
}

/** Correct decryption: the ciphertext holds `messages`. The witnesses are the secret key's exponents, one for each message. */
export function decryptsTo<E>(key: PublicKey<E>, ciphertext: Ciphertext<E>, messages: readonly E[]): Statement<E> {
  const { group, parts } = key;
  const { alpha, betas } = ciphertext;
  demandLength(key, ciphertext, messages.length);
  return [
    ...messages.map((_, i) => power(group.g, parts[i], i)),
    ...messages.map((message, i) => ({
      ...power(alpha, quotient(group, betas[i], message), i),
      about: [betas[i], message],
    })),
  ];
}

/** (alpha, beta) = (g^r, key^(r + value)), and the prover knows r. */
const encrypts = <E>({ g }: Group<E>, key: E, alpha: E, beta: E, value: number): Statement<E> => [
  power(g, alpha),
  {
    terms: [{ base: key, witness: 0 }],
    image: [
      { base: beta, exponent: 1n },
      { base: key, exponent: BigInt(-value) },
    ],
  },
];

/**
 * The statements of a range proof: (alpha, beta), as `encryptNumbers` makes them under one part of a key, holds `min`,
 * or `min` + 1, and so on up to `max`. The witness is the nonce.
 */
export function encryptsOneOf<E>(group: Group<E>, key: E, alpha: E, beta: E, min: number, max: number): Statement<E>[] {
  if (group.equals(key, group.identity))
    throw new RangeError("Under that key, a ciphertext holds every number at once.");
  return Array.from({ length: max - min + 1 }, (_, i) => encrypts(group, key, alpha, beta, min + i));
}
