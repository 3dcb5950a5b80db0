import type { Engine } from "../engine/engine.js";
import { publicProducts } from "../engine/public-products.js";
import { product, type Job } from "../groups/group.js";
import { mod, sumMod } from "../integers.js";
import { generators } from "./generators.js";
import { columnsOf, shuffleChallenge, shuffleDigest, weightsFrom } from "./statement.js";
import type { Shuffle, ShuffleProof } from "./statement.js";

function fits<E>({ key, inputs, outputs }: Shuffle<E>, { rows, t, s }: ShuffleProof<E>): boolean {
  const isScalar = (value: bigint): boolean => value >= 0n && value < key.group.q;
  return (
    inputs.length > 0 &&
    [outputs, rows].every(({ length }) => length === inputs.length) &&
    [inputs, outputs].every((list) => list.every(({ betas }) => betas.length === key.parts.length)) &&
    t.length === 4 + key.parts.length &&
    s.length === 4 &&
    s.every(isScalar) &&
    rows.every((row) => isScalar(row.S) && isScalar(row.s))
  );
}

/** Whether the proof holds. Every element of the shuffle and the proof must have been tested for membership. */
export async function verifyShuffleOfMembers<E>(
  engine: Engine,
  shuffle: Shuffle<E>,
  proof: ShuffleProof<E>,
): Promise<boolean> {
  if (!fits(shuffle, proof)) return false;
  const { key, inputs, outputs } = shuffle;
  const { group } = key;
  const { g, q } = group;
  const { rows, t } = proof;
  const [s1, s2, s3, s4] = proof.s;
  const N = rows.length;
  const [c, C, T] = (["c", "C", "T"] as const).map((name) => rows.map((row) => row[name]));
  const [S, sPrime] = (["S", "s"] as const).map((name) => rows.map((row) => row[name]));
  const [h, ...hs] = await generators(engine, group, N);
  const digest = shuffleDigest(shuffle, c);
  const u = weightsFrom(digest, N);
  const ch = shuffleChallenge(group, digest, [C, T, t]);
  const power = (base: E, exponent: bigint): Job<E> => ({ base, exponent: mod(exponent, q) });
  const each = (bases: readonly E[], exponents: readonly bigint[]): Job<E>[] =>
    bases.map((base, i) => power(base, exponents[i]));

  // The N equations for T are tested as one, under weights that are drawn after the responses. A false one passes
  // once in 2^128 tries only among members: a factor of order 2 would vanish under every even weight.
  const rho = weightsFrom(["ostrakon shuffle check 1", ch, S, sPrime], N);
  const [allT, cu, ...inputsU] = await publicProducts(engine, group, [
    each(T, rho),
    ...[c, ...columnsOf(key, inputs)].map((column) => each(column, u)),
  ]);
  const chain = [h, ...C].map((base, i) =>
    power(base, (i < N ? rho[i] * sPrime[i] : 0n) - (i > 0 ? rho[i - 1] * ch : 0n)),
  );
  const productOfU = u.reduce((a, b) => (a * b) % q);
  const found = await publicProducts(engine, group, [
    [power(product(group, c), -ch), power(product(group, hs), ch), power(g, s1)],
    [power(C[N - 1], -ch), power(h, productOfU * ch), power(g, s2)],
    [power(cu, -ch), power(g, s3), ...each(hs, sPrime)],
    ...columnsOf(key, outputs).map((column, j) => [
      power(inputsU[j], -ch),
      power([g, ...key.parts][j], -s4),
      ...each(column, sPrime),
    ]),
    [
      power(
        g,
        sumMod(
          S.map((response, i) => rho[i] * response),
          q,
        ),
      ),
      ...chain,
    ],
  ]);
  return [...t, allT].every((commitment, i) => group.equals(commitment, found[i]));
}
