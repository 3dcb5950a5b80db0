import { runningIn } from "./field.js";
import { orderBy } from "./order.js";
import { assertCountable, indicesUpTo } from "./rankings.js";
import type { Field, Order, RankedBallot } from "./seats.js";

/** `[i][j]`: the weight of the ballots that prefer i to j. A repeated option has its highest rank. */
export function pairsOf(options: number, ballots: readonly RankedBallot[]): number[][] {
  assertCountable(options, ballots);
  // A ballot that ranks i prefers it to j unless j is ranked as high, so a short ballot is little work.
  const asHigh = indicesUpTo(options).map(() => new Float64Array(options));
  const seenIn = new Float64Array(options).fill(-1);
  const seen = new Int32Array(options);
  for (const [index, { ranks, weight }] of ballots.entries()) {
    let count = 0;
    for (const rank of ranks) {
      const from = count;
      for (const option of rank) {
        if (seenIn[option] !== index) seen[count++] = option;
        seenIn[option] = index;
      }
      for (let at = from; at < count; at++) {
        const row = asHigh[seen[at]];
        for (let other = 0; other < count; other++) row[seen[other]] += weight;
      }
    }
  }
  return asHigh.map((row, i) => Array.from(row, (weight) => row[i] - weight));
}

/**
 * Schulze's method by winning votes. `strengths[i][j]` is that of the strongest path from i to j, or 0.
 * `ranked` says how many ballots rank each option. Without it, ballots that rank all options equally look like none.
 */
export function orderBySchulze(
  field: Field,
  pairs: readonly (readonly number[])[],
  ranked?: readonly number[],
): Order & { strengths: number[][] } {
  const running = runningIn(field);
  const strengths = pairs.map((row) => row.map(() => 0));
  for (const i of running) for (const j of running) if (pairs[i][j] > pairs[j][i]) strengths[i][j] = pairs[i][j];
  for (const via of running)
    for (const i of running) {
      const [from, onward] = [strengths[i], strengths[via]];
      if (from[via] === 0) continue;
      for (const j of running) if (j !== i) from[j] = Math.max(from[j], Math.min(from[via], onward[j]));
    }
  const hasSupport = (option: number): boolean => (ranked ? [ranked[option]] : pairs[option]).some((sum) => sum > 0);
  return { ...orderBy(field, (a, b) => strengths[a][b] > strengths[b][a], hasSupport), strengths };
}
