/** The exponentiations of `prepare`, whose exponents are of two lengths. */
import { bitLength, regroup, sharedProgress, SHORT_EXPONENT_BITS } from "@ostrakon/crypto-lib";
import type { Context, ModularGroup } from "@ostrakon/crypto-lib";
import type { Manifest } from "../../manifest/manifest.js";
import type { PrepareOptions } from "../scheme.js";

/** A secret exponent, and a public bound that it lies below. */
export interface Secret {
  readonly value: bigint;
  readonly limit: bigint;
}

/** An exponent, and the bases that are to be raised to it. */
export type Wanted = readonly [Secret, readonly bigint[]];

export const SHORT_LIMIT = 1n << BigInt(SHORT_EXPONENT_BITS);

/** Encryption's randomness lies below this. */
export const randomnessLimit = ({ exponents }: Manifest, { q }: ModularGroup): bigint =>
  exponents === "full" ? q : SHORT_LIMIT;

export const bitsBelow = (limit: bigint): number => bitLength(limit - 1n);

export const draw = ({ random }: Context, limit: bigint): Secret => ({ value: random.below(limit), limit });

export const times = ({ q }: ModularGroup, a: Secret, b: Secret): Secret => ({
  value: (a.value * b.value) % q,
  limit: a.limit * b.limit < q ? a.limit * b.limit : q,
});

/**
 * For each exponent, its powers of the given bases. They may be outsourced, so a base must be the same for every voter:
 * one of the voter's own would let a server find the ballot on the board.
 */
export async function preparedPowers(
  { engine }: Context,
  group: ModularGroup,
  wanted: readonly Wanted[],
  { signal, onProgress }: PrepareOptions,
): Promise<bigint[][]> {
  const jobs = wanted.flatMap(([{ value, limit }, bases]) => bases.map((base) => ({ base, exponent: value, limit })));
  const progress = sharedProgress(jobs.length, onProgress);
  const powers = new Map<object, bigint>();
  const short = jobs.filter(({ limit }) => limit <= SHORT_LIMIT);
  const long = jobs.filter(({ limit }) => limit > SHORT_LIMIT);
  for (const own of [short, long]) {
    const bits = Math.max(1, ...own.map(({ limit }) => bitsBelow(limit)));
    const found = await engine.exp(group, own, { bits, outsource: "checked", signal, onProgress: progress() });
    own.forEach((job, i) => powers.set(job, found[i]));
  }
  return regroup(
    jobs.map((job) => powers.get(job) as bigint),
    wanted.map(([, bases]) => bases),
  );
}

/** The same for each of a ballot's parts, in one batch. */
export async function preparedPowersOfParts(
  context: Context,
  group: ModularGroup,
  parts: readonly { readonly wanted: readonly Wanted[] }[],
  options: PrepareOptions,
): Promise<bigint[][][]> {
  const wanted = parts.map((part) => part.wanted);
  return regroup(await preparedPowers(context, group, wanted.flat(), options), wanted);
}
