/**
 * A test for timing leaks after Reparaz, Balasch and Verbauwhede's dudect. Runs on one fixed exponent and on random
 * ones are shuffled together, and Welch's t-test asks whether their times differ.
 */
import { groups, KernelUnavailableError, range, type KernelName } from "@ostrakon/crypto-lib";
import { createCalculator, limbsOf } from "@ostrakon/crypto-lib/calculator";
import { seeded } from "../src/suites/suite.js";
import type { Finding } from "./table.js";

const SAMPLES = 12_000;
const CONTROL_SAMPLES = 1000;
/** As a share of the samples. */
const WARM_UP = 0.1;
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

type Calculator = Awaited<ReturnType<typeof createCalculator>>;
type Task = Parameters<Calculator["run"]>[0];
type Path = (typeof PATHS)[number];

const samplesOf = ({ secret }: Path): number => (secret ? SAMPLES : CONTROL_SAMPLES);

/** Both kinds of task must be made the same way, so that they lie alike in memory. */
async function largestT(kernel: KernelName, samples: number, taskOf: (isFixed: boolean) => Task): Promise<number> {
  const calculator = await createCalculator(kernel);
  const random = seeded(`order ${kernel}`);
  const warmUp = Math.round(samples * WARM_UP);
  const runs = range(warmUp + samples).map(() => {
    const isFixed = random.bigint(1) === 0n;
    return { isFixed, ms: 0, task: taskOf(isFixed) };
  });
  for (const run of runs) {
    const began = performance.now();
    await calculator.run(run.task);
    run.ms = performance.now() - began;
  }
  const sorted = runs.slice(warmUp).sort((a, b) => a.ms - b.ms);
  const ts = CROPS.map((share) => {
    const kept = sorted.slice(0, share * samples);
    const timesOf = (fixed: boolean): number[] => kept.filter(({ isFixed }) => isFixed === fixed).map(({ ms }) => ms);
    return welch(timesOf(true), timesOf(false));
  });
  // A crop that holds one kind only has no t, and the uncropped test then shows the leak.
  return Math.max(...ts.filter(Number.isFinite));
}

function modularTasks(kernel: KernelName, { secret, secretBases }: Path): (isFixed: boolean) => Task {
  const random = seeded(`timing ${kernel}`);
  const { p } = groups.ffdhe2048;
  // The native kernel hands a batch that would not fill its lanes to GMP.
  const count = kernel === "native" || !secret ? 8 : 2;
  // A window takes the same steps for a public exponent too. Shared squarings, for several on one base, skip zeros.
  const bases = range(secret && secretBases ? count : 1).map(() => random.below(p));
  return (isFixed) => {
    const draw = (): bigint => BigInt(`0x${[FIXED, random.bigint(BITS)][Number(!isFixed)].toString(16)}`);
    const families = bases.map((base) => ({ base, exponents: range(count / bases.length).map(draw), uses: 1e6 }));
    return { domain: p, bits: BITS, secret, secretBases, families };
  };
}

/** The fixed task has the scalar zero, and where bases are secret, the identity. The others have a base of their own. */
function curveTasks(curve: "ristretto255" | "p256", { secret, secretBases }: Path): (isFixed: boolean) => Task {
  const random = seeded(`timing ${curve}`);
  const group = groups[curve];
  // A comb takes the same steps for a public scalar too. Buckets, for one long product, skip zeros.
  const terms = secret ? 2 : 512;
  let walk = group.g;
  return (isFixed) => {
    walk = group.mul(walk, walk);
    const base = secretBases ? [group.identity, walk][Number(!isFixed)] : group.g;
    const limbs = limbsOf(curve, base);
    const scalars = range(terms).map(() => [0n, random.below(group.q)][Number(!isFixed)]);
    const bases = range(secretBases ? terms : 1);
    return {
      ...{ curve, bits: BITS, secret, secretBases, encode: secret },
      bases: Float64Array.from(bases.flatMap(() => [...limbs])),
      uses: Uint32Array.from(bases, () => (secretBases ? 1 : 1e6)),
      baseOf: Uint32Array.from(range(terms), (term) => term % bases.length),
      scalars: BigUint64Array.from(scalars.flatMap((scalar) => range(4).map((word) => scalar >> BigInt(64 * word)))),
      lengths: secret ? Uint32Array.of(1, 1) : Uint32Array.of(terms),
    };
  };
}

async function finding(where: string, { what, secret }: Path, measure: () => Promise<number>): Promise<Finding> {
  const row = { what: `Welch's t, ${what}`, where, target: secret ? { atMost: THRESHOLD } : { atLeast: THRESHOLD } };
  try {
    return { ...row, value: await measure() };
  } catch (error) {
    if (!(error instanceof KernelUnavailableError)) throw error;
    return { ...row, value: undefined, detail: error.message };
  }
}

export async function* timing(): AsyncIterable<Finding> {
  for (const kernel of ["native", "wasm-fma", "wasm-simd", "gmp"] as const) {
    for (const path of PATHS) {
      yield finding(`Node, ${kernel}`, path, () => largestT(kernel, samplesOf(path), modularTasks(kernel, path)));
    }
  }
}

export async function* curveTiming(): AsyncIterable<Finding> {
  for (const curve of ["ristretto255", "p256"] as const) {
    for (const path of PATHS) {
      for (const kernel of ["wasm-fma", "wasm-simd"] as const) {
        yield finding(`Node, ${curve}, ${kernel}`, path, () =>
          largestT(kernel, samplesOf(path), curveTasks(curve, path)),
        );
      }
    }
  }
}
