import { setMaxListeners } from "node:events";
import { bitLength, positionsByKey, range, slicePowers, type Batch, type Pool } from "@ostrakon/crypto-lib";
import { ADDON_KERNELS } from "./kernel.js";
import type { LaneSharing } from "./lane-sharing.js";
import type { ModExp } from "./request.js";

/** A request's jobs for one modulus. */
interface Part {
  readonly batch: Batch;
  readonly positions: readonly number[];
}

export interface Work {
  readonly parts: readonly Part[];
  /** An estimate, in the unit of `limits.ts`. */
  readonly cost: number;
}

/** The multiplications in one unit of work. */
const UNIT_MULTIPLICATIONS = 3100;
/** What a job and a new modulus cost apart from their arithmetic. */
const JOB_OVERHEAD = 0.002;
const MODULUS_OVERHEAD = 0.05;
/** Without the addon, a new size of modulus needs code of its own. */
const COMPILING_OVERHEAD = 3;
/** Exponents' lengths are rounded up to this step, so that timing shows them no more closely. */
const EXPONENT_STEP_BITS = 32;

/** Calls `checkCost` as the estimate grows, so that a request that is too large is refused early. */
export function planWork(jobs: readonly ModExp[], { kernel, workers }: Pool, checkCost: (cost: number) => void): Work {
  const byModulus = positionsByKey(jobs.map(({ modulus }) => modulus));
  let cost =
    jobs.length * JOB_OVERHEAD +
    byModulus.size * (ADDON_KERNELS.includes(kernel) ? MODULUS_OVERHEAD : COMPILING_OVERHEAD);
  const parts = Array.from(byModulus, ([modulus, positions]): Part => {
    const own = positions.map((position) => jobs[position]);
    const longest = bitLength(own.reduce((all, { exponent }) => all | exponent, 1n));
    const bits = Math.ceil(longest / EXPONENT_STEP_BITS) * EXPONENT_STEP_BITS;
    // Every exponent is treated as a share of somebody's secret. A secret base arrives blinded, and never twice.
    const batch = { domain: modulus.value, jobs: own, bits, secretExponents: true, secretBases: false };
    // An even modulus gets no table.
    const { remainingCost } = slicePowers({ ...batch, secretBases: modulus.value % 2n === 0n }, Math.max(1, workers));
    cost += (remainingCost / UNIT_MULTIPLICATIONS) * (Math.max(modulus.bits, 512) / 3072) ** 2;
    checkCost(cost);
    return { batch, positions };
  });
  return { parts, cost };
}

/** The results in the request's order. Only a few parts run at once, or many moduli would take all the pool's turns. */
export async function doWork(
  sharing: LaneSharing,
  threads: number,
  { parts }: Work,
  signal: AbortSignal,
): Promise<bigint[]> {
  const results: bigint[] = [];
  const queue = parts.values();
  // Each part can be in three batches at once, and Node's warning of many listeners would break the log's format.
  setMaxListeners(0, signal);
  await Promise.all(
    range(Math.min(threads, 8)).map(async () => {
      for (const { batch, positions } of queue) {
        (await sharing.powers(batch, signal)).forEach((result, i) => (results[positions[i]] = result));
      }
    }),
  );
  return results;
}
