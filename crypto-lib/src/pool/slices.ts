/** Cuts a batch into tasks. Costs are in multiplications. */
import type { Job } from "../groups/group.js";
import { bitLength } from "../integers.js";
import { chooseProductStrategy, powerStrategies, typicalTraits } from "../kernels/strategy.js";
import type { Domain, Family, Task } from "../kernels/task.js";
import { positionsByBase } from "../lists.js";

/** Exponentiations in one domain. Bases are reduced, and exponents lie in [0, 2^bits). */
export interface Batch {
  readonly domain: bigint;
  readonly jobs: readonly Job<bigint>[];
  readonly bits: number;
  readonly secretBases: boolean;
  readonly secretExponents: boolean;
}

export interface Slice {
  readonly task: Task;
  readonly cost: number;
  /** How many of the batch's jobs it covers. */
  readonly jobs: number;
  /** Where each of the task's results belongs. */
  readonly positions: readonly number[];
}

export interface Slicer {
  /** Of the jobs not yet handed out. */
  readonly remainingCost: number;
  /** The next slice, of about `budget` but never empty; undefined once all are out. */
  next(budget: number): Slice | undefined;
}

/** A curve's additions are counted as multiplications, since only their ratios matter. */
export const domainBits = (domain: Domain): number => (typeof domain === "bigint" ? bitLength(domain) : 256);

/** Slices fill the kernel's `lanes`. An estimate of the cost can leave them out. */
export function slicePowers(batch: Batch, threads: number, lanes = 1): Slicer {
  const { domain, jobs, bits, secretBases } = batch;
  const secret = secretBases || batch.secretExponents;
  const strategyFor = powerStrategies(typicalTraits(domainBits(domain), lanes), bits, secret);
  const byBase = secretBases ? jobs.map((_, position) => [position]) : positionsByBase(jobs);
  // Bases with as many exponents take as long, and so share the lanes best.
  byBase.sort((a, b) => a.length - b.length);
  const queue = byBase.map((positions) => {
    const uses = Math.ceil(positions.length / threads);
    const { cost, kind } = strategyFor(positions.length, uses);
    // Powers that share their squarings cannot be cut apart.
    return { positions, uses, cost, whole: kind === "shared-squarings", taken: 0 };
  });
  const spareLanes = (filled: number): number => (lanes - (filled % lanes)) % lanes;
  let head = 0;
  let remainingCost = queue.reduce((sum, { positions, cost }) => sum + positions.length * cost, 0);

  function next(budget: number): Slice | undefined {
    const families: Family[] = [];
    const positions: number[] = [];
    let cost = 0;
    let lanesFilled = 0;
    while (head < queue.length && (lanesFilled === 0 || spareLanes(lanesFilled) > 0 || cost < budget)) {
      const sameBase = queue[head];
      const affordable = Math.max(1, Math.ceil((budget - cost) / sameBase.cost));
      const wanted = sameBase.whole ? Infinity : affordable + spareLanes(lanesFilled + affordable);
      const taken = sameBase.positions.slice(sameBase.taken, sameBase.taken + wanted);
      families.push({
        base: jobs[taken[0]].base,
        exponents: taken.map((at) => jobs[at].exponent),
        uses: sameBase.uses,
      });
      for (const position of taken) positions.push(position);
      cost += taken.length * sameBase.cost;
      lanesFilled += sameBase.whole ? 1 : taken.length;
      sameBase.taken += taken.length;
      if (sameBase.taken === sameBase.positions.length) head++;
    }
    if (families.length === 0) return undefined;
    remainingCost -= cost;
    return { task: { domain, families, bits, secret, secretBases }, cost, jobs: positions.length, positions };
  }

  return {
    next,
    get remainingCost() {
      return remainingCost;
    },
  };
}

/** A product gets cheaper per term as it grows, so its pieces have a fixed size instead of following the budget. */
export function sliceProduct(batch: Batch, threads: number, lanes = 1): Slicer {
  const { domain, jobs, bits, secretExponents } = batch;
  const secret = secretExponents || batch.secretBases;
  const pieces = Math.max(Math.ceil(jobs.length / (secretExponents ? 128 : 2048)), Math.min(threads, jobs.length >> 5));
  const size = Math.ceil(jobs.length / pieces);
  const perLane = Math.ceil(size / lanes);
  const traits = typicalTraits(bitLength(domain), lanes);
  const cost = lanes * chooseProductStrategy(traits, bits, secretExponents, perLane).cost;
  let piece = 0;
  return {
    next() {
      const terms = jobs.slice(piece * size, (piece + 1) * size);
      if (terms.length === 0) return undefined;
      return { task: { domain, terms, bits, secret, secretExponents }, cost, jobs: terms.length, positions: [piece++] };
    },
    get remainingCost() {
      return (pieces - piece) * cost;
    },
  };
}
