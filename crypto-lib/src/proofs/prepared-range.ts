/**
 * A prover for `encryptsOneOf` that does all its exponentiations before it knows the value.
 *
 * The true statement commits to (g^u, K^u). Each other statement j commits to (g^u, K^t) for independent u and t, which
 * verifies under the challenge (t - u) / (value - j). So the commitments need no value: it only sets their order.
 */
import { invert } from "@noble/curves/abstract/modular.js";
import type { Random } from "@ostrakon/prng";
import type { Group, Job } from "../groups/group.js";
import { mod } from "../integers.js";
import { range } from "../lists.js";
import type { Proof } from "./claim.js";
import { respond } from "./sigma.js";

export interface RangeDraft {
  /** What the ciphertext may hold, in rising order. */
  readonly values: readonly number[];
  /** The true statement's first, with t = u. */
  readonly nonces: readonly { readonly u: bigint; readonly t: bigint }[];
  /** For each false statement, (t - u) / (largest distance)!, so that the division in `finishRange` is a multiplication. */
  readonly slopes: readonly bigint[];
}

/** Every distance between two of the values divides this. */
const scaleOf = (values: readonly number[]): bigint =>
  range(values[values.length - 1] - values[0]).reduce((factorial, i) => factorial * BigInt(i + 1), 1n);

/** Fresh nonces for one proof. A draft that is finished twice gives the value and the ciphertext's nonce away. */
export function draftRange({ q }: Group<unknown>, random: Random, values: readonly number[]): RangeDraft {
  const scale = invert(scaleOf(values), q);
  const nonces = values.map((_, i) => {
    const u = random.below(q);
    return { u, t: i === 0 ? u : random.below(q) };
  });
  return { values, nonces, slopes: nonces.map(({ u, t }) => mod((t - u) * scale, q)) };
}

/** Two jobs for each statement, whose results `finishRange` takes in pairs. */
export const rangeJobs = <E>({ g }: Group<E>, key: E, { nonces }: RangeDraft): Job<E>[] =>
  nonces.flatMap(({ u, t }) => [
    { base: g, exponent: u },
    { base: key, exponent: t },
  ]);

/**
 * The proof that the ciphertext with `nonce` encrypts `value`. The powers can be in any form `T` that `challenge`
 * takes, so that encoding them can be done beforehand too.
 */
export function finishRange<T>(
  { q }: Group<unknown>,
  { values, nonces, slopes }: RangeDraft,
  powers: readonly T[],
  { value, nonce }: { readonly value: number; readonly nonce: bigint },
  challenge: (commitments: readonly T[]) => bigint,
): Proof {
  const size = nonces.length;
  const known = values.indexOf(value);
  if (known < 0) throw new RangeError("A value is out of range.");
  // The draft is rotated until its true statement stands at the value.
  const draftAt = (place: number): number => (place - known + size) % size;
  const commitments = range(size).flatMap((place) => powers.slice(2 * draftAt(place), 2 * draftAt(place) + 2));
  const scale = scaleOf(values);
  const challenges = range(size).map((place) => {
    const distance = value - values[place];
    // The true statement's slope is zero, so what it is divided by does not matter.
    return mod(slopes[draftAt(place)] * (scale / BigInt(distance || 1)), q);
  });
  challenges[known] = mod(challenge(commitments) - challenges.reduce((a, b) => a + b), q);
  return challenges.map((c, place) => ({ challenge: c, responses: [respond(q, nonces[draftAt(place)].u, c, nonce)] }));
}
