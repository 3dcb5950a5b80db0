import { SHORT_EXPONENT_BITS, type Ciphertext, type EncryptOptions } from "../elgamal.js";
import type { Context } from "../engine/engine.js";
import { sharedProgress } from "../engine/progress.js";
import { isSafePrime, type Job } from "../groups/group.js";
import { mod, sumMod } from "../integers.js";
import { range } from "../lists.js";
import { randomPermutation } from "../permutation.js";
import type { RunOptions } from "../pool/pool.js";
import { generators } from "./generators.js";
import { columnsOf, shuffleChallenge, shuffleDigest, weightsFrom } from "./statement.js";
import type { Shuffle, ShuffleProof } from "./statement.js";

const on = <E>(base: E, exponents: readonly bigint[]): Job<E>[] => exponents.map((exponent) => ({ base, exponent }));

/**
 * Permutes and re-encrypts at least one ciphertext, and proves it. The inputs must be members. `short` concerns only
 * the re-encryption, and only safe-prime groups: a short nonce in the proof would show the permutation.
 */
export async function shuffle<E>(
  { engine, random }: Context,
  { key, inputs, purpose }: Omit<Shuffle<E>, "outputs">,
  { short = false, onProgress }: EncryptOptions & Pick<RunOptions, "onProgress"> = {},
): Promise<{ outputs: Ciphertext<E>[]; proof: ShuffleProof<E> }> {
  const { group, parts } = key;
  const { g, q } = group;
  const N = inputs.length;
  if (N === 0 || inputs.some(({ betas }) => betas.length !== parts.length)) {
    throw new RangeError("A shuffle takes one or more ciphertexts, each with a message for every part of the key.");
  }
  if (short && !isSafePrime(group)) {
    throw new RangeError(`Short exponents are for safe-prime groups, and ${group.name} is not one.`);
  }
  const keyBases = [g, ...parts];
  const progress = sharedProgress(N * (6 + 2 * keyBases.length) + N + 1, onProgress);
  const [h, ...hs] = await generators(engine, group, N, { onProgress: progress() });
  const local = { outsource: "never" } as const;
  const draw = (count: number): bigint[] => range(count).map(() => random.below(q));
  const powers = (base: E, exponents: readonly bigint[], bits?: number): Promise<E[]> =>
    engine.exp(group, on(base, exponents), { ...local, bits, onProgress: progress() });

  const pi = randomPermutation(random, N);
  const rPrime = short ? range(N).map(() => random.bigint(SHORT_EXPONENT_BITS)) : draw(N);
  const masks = await Promise.all(
    keyBases.map((base) => powers(base, rPrime, short ? SHORT_EXPONENT_BITS : undefined)),
  );
  const outputs = pi.map((from) => ({
    alpha: group.mul(inputs[from].alpha, masks[0][from]),
    betas: inputs[from].betas.map((beta, j) => group.mul(beta, masks[j + 1][from])),
  }));

  const r = draw(N);
  const c = await powers(g, r);
  pi.forEach((from, i) => (c[from] = group.mul(c[from], hs[i])));
  const digest = shuffleDigest({ key, inputs, outputs, purpose }, c);
  const u = weightsFrom(digest, N);

  // The chain looks serial, but each C_i is g^x_i * h^y_i, and so is each T_i: all of it is work on two fixed bases.
  const [R, W, wPrime, w] = [N, N, N, 4].map(draw);
  const [x, y] = [[0n], [1n]];
  pi.forEach((from, i) => {
    x.push((R[i] + u[from] * x[i]) % q);
    y.push((u[from] * y[i]) % q);
  });
  const [onG, onH] = await Promise.all([
    powers(g, [...x.slice(1), ...wPrime.map((each, i) => (W[i] + each * x[i]) % q)]),
    powers(h, [...y.slice(1), ...wPrime.map((each, i) => (each * y[i]) % q)]),
  ]);
  const C = onG.map((power, i) => group.mul(power, onH[i]));
  const T = C.splice(N);

  const weighted = [hs, ...columnsOf(key, outputs)].map((column) =>
    column.map((base, i) => ({ base, exponent: wPrime[i] })),
  );
  const sums = await engine.multiExp(group, weighted, { ...local, onProgress: progress() });
  const blindJobs = [...on(g, w.slice(0, 3)), ...keyBases.map((base) => ({ base, exponent: mod(-w[3], q) }))];
  const blinds = await engine.exp(group, blindJobs, local);
  const t = blinds.map((blind, i) => (i < 2 ? blind : group.mul(blind, sums[i - 2])));

  const ch = shuffleChallenge(group, digest, [C, T, t]);
  const timesU = (values: readonly bigint[]): bigint =>
    sumMod(
      values.map((value, i) => value * u[i]),
      q,
    );
  const witnesses = [sumMod(r, q), x[N], timesU(r), timesU(rPrime)];
  const rows = pi.map((from, i) => ({
    c: c[i],
    C: C[i],
    T: T[i],
    S: (W[i] + ch * R[i]) % q,
    s: (wPrime[i] + ch * u[from]) % q,
  }));
  return { outputs, proof: { rows, t, s: witnesses.map((witness, i) => (w[i] + ch * witness) % q) } };
}
