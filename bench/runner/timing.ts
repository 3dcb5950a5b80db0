/**
 * A test for timing leaks after Reparaz, Balasch and Verbauwhede's dudect. Runs on one fixed exponent and on random
 * ones are shuffled together, and Welch's t-test asks whether their times differ.
 */
import { groups, range, type KernelName } from "@ostrakon/crypto-lib";
import { createCalculator } from "@ostrakon/crypto-lib/calculator";
import { seeded } from "../src/suites/suite.js";
import type { Finding } from "./table.js";

const SAMPLES = 12_000;
const WARM_UP = 1000;
const BITS = 256;
/** The usual threshold: chance alone passes it about once in 100,000 tests. */
const THRESHOLD = 4.5;
/** Interruptions only ever add time, so the test is also run on the fastest shares of the samples. */
const CROPS = [0.25, 0.5, 0.9, 1];
/** The top bit and no other: as long as a random exponent, and otherwise as unlike one as can be. */
const FIXED = 1n << BigInt(BITS - 1);

const PATHS = [
  { what: "fixed window", secret: true, secretBases: true },
  { what: "fixed-base table", secret: true, secretBases: false },
  { what: "the path for public exponents, which must be seen to leak", secret: false, secretBases: true },
];

function welch(a: readonly number[], b: readonly number[]): number {
  const [x, y] = [a, b].map((times) => {
    const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
    return {
      mean,
      error: times.reduce((sum, time) => sum + (time - mean) ** 2, 0) / (times.length - 1) / times.length,
    };
  });
  return Math.abs(x.mean - y.mean) / Math.sqrt(x.error + y.error);
}

async function largestT(kernel: KernelName, { secret, secretBases }: (typeof PATHS)[number]): Promise<number> {
  const calculator = await createCalculator(kernel);
  const random = seeded(`timing ${kernel}`);
  const { p } = groups.ffdhe2048;
  const base = random.below(p);
  const runs = range(WARM_UP + SAMPLES).map(() => {
    const isFixed = random.bigint(1) === 0n;
    // Both kinds are made the same way, so that they lie alike in memory.
    const exponents = range(2).map(() => BigInt(`0x${[FIXED, random.bigint(BITS)][Number(!isFixed)].toString(16)}`));
    return {
      isFixed,
      ms: 0,
      task: { domain: p, bits: BITS, secret, secretBases, families: [{ base, exponents, uses: 1e6 }] },
    };
  });
  for (const run of runs) {
    const began = performance.now();
    await calculator.run(run.task);
    run.ms = performance.now() - began;
  }
  const sorted = runs.slice(WARM_UP).sort((a, b) => a.ms - b.ms);
  const ts = CROPS.map((share) => {
    const kept = sorted.slice(0, share * SAMPLES);
    const timesOf = (fixed: boolean): number[] => kept.filter(({ isFixed }) => isFixed === fixed).map(({ ms }) => ms);
    return welch(timesOf(true), timesOf(false));
  });
  // A crop that holds one kind only has no t, and the uncropped test then shows the leak.
  return Math.max(...ts.filter(Number.isFinite));
}

export async function* timing(): AsyncIterable<Finding> {
  for (const kernel of ["wasm-fma", "wasm-simd", "gmp"] as const) {
    for (const path of PATHS) {
      const target = path.secret ? { atMost: THRESHOLD } : { atLeast: THRESHOLD };
      yield { what: `Welch's t, ${path.what}`, where: `Node, ${kernel}`, value: await largestT(kernel, path), target };
    }
  }
}
