/** Batches of exponentiations whose results can all be checked quickly. The runner gives GMP the same ones. */
import { bytesToHex } from "@noble/hashes/utils.js";
import {
  bitLength,
  groups,
  hashTranscript,
  range,
  unvalidatedGroup,
  type Job,
  type ModularGroup,
} from "@ostrakon/crypto-lib";
import { seeded } from "./suite.js";

/** The second Oakley group of RFC 2409. It is too small to be safe, and is here because the papers measured it. */
const OAKLEY_1024 = BigInt(
  [
    "0x",
    "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd",
    "ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed",
    "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece65381ffffffffffffffff",
  ].join(""),
);

export const GROUP_BY_BITS: Readonly<Record<number, ModularGroup | undefined>> = {
  1024: unvalidatedGroup("unsafe1024", { p: OAKLEY_1024, q: OAKLEY_1024 >> 1n, g: 2n }, "none"),
  2048: groups.ffdhe2048,
  3072: groups.ffdhe3072,
  4096: groups.ffdhe4096,
  6144: groups.ffdhe6144,
  8192: groups.ffdhe8192,
};

export interface Shape {
  readonly group: ModularGroup;
  /** The exponents' length, if it is less than q's. */
  readonly bits?: number;
  readonly count: number;
  readonly fixedBase: boolean;
  /** One exponent for all jobs, as in multi-key ElGamal. */
  readonly commonExponent?: boolean;
}

export interface Workload {
  readonly group: ModularGroup;
  readonly bits: number;
  readonly jobs: readonly Job<bigint>[];
  isCorrect(results: readonly bigint[]): boolean;
}

/** Plain BigInt with a fixed 5-bit window: the checks' own arithmetic, and one of the contenders. */
export function windowPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const table = [1n];
  for (let i = 1; i < 32; i++) table.push((table[i - 1] * base) % modulus);
  let result = 1n;
  for (const digit of exponent.toString(32)) {
    for (let i = 0; i < 5; i++) result = (result * result) % modulus;
    result = (result * table[parseInt(digit, 32)]) % modulus;
  }
  return result;
}

export const digestOf = (results: readonly bigint[]): string => bytesToHex(hashTranscript(results));

/** Each seed has bases of its own, so no table is left over from an earlier run. */
export function workloadOf({ group, count, fixedBase, commonExponent, ...shape }: Shape, seed: string): Workload {
  const { p, q } = group;
  const random = seeded(seed);
  const bits = shape.bits ?? bitLength(q);
  const draw = (): bigint => (bits < bitLength(q) ? random.bigint(bits) : random.below(q));
  const common = commonExponent ? draw() : undefined;
  // The bases are h, h^2, h^3 and so on, for a random member h. To a kernel they are as good as unrelated.
  const h = windowPower(2n + random.below(p - 3n), (p - 1n) / q, p);
  let base = 1n;
  const jobs = range(count).map(() => ({ base: (base = fixedBase ? h : (base * h) % p), exponent: common ?? draw() }));

  /** Tests the product of result i to the power 3^(count - 1 - i), which one wrong or misplaced result upsets. */
  function isCorrect(results: readonly bigint[]): boolean {
    const product = results.reduce((sofar, result) => (((((sofar * sofar) % p) * sofar) % p) * result) % p, 1n);
    const logarithm = jobs.reduce(
      (sum, { exponent }, i) => (3n * sum + BigInt(fixedBase ? 1 : i + 1) * exponent) % q,
      0n,
    );
    return (
      results.length === count && results.every((result) => result < p) && product === windowPower(h, logarithm, p)
    );
  }
  return { group, bits, jobs, isCorrect };
}
