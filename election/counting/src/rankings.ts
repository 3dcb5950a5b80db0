import type { RankedBallot } from "./seats.js";
import type { Steps } from "./steps.js";

/** Up to this many ballots, every sum of the counts is a whole number below 2^53, which a double holds exactly. */
export const MAX_BALLOTS = 10_000_000_000;

export const indicesUpTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Throws if the ballots are not such as their type promises, since a count of them would be wrong without a sign. */
export function assertCountable(options: number, ballots: readonly RankedBallot[]): void {
  let total = 0;
  for (const { ranks, weight } of ballots) {
    if (!Number.isInteger(weight) || weight < 0) throw new RangeError("A ballot's weight must be a whole number.");
    total += weight;
    for (const rank of ranks)
      for (const option of rank)
        if (!Number.isInteger(option) || option < 0 || option >= options)
          throw new RangeError("A ballot ranks an option that does not exist.");
  }
  if (total > MAX_BALLOTS) throw new RangeError(`At most ${MAX_BALLOTS} ballots can be counted.`);
}

/**
 * Each different ranking once, without withdrawn options and empty ranks. A repeated option keeps its highest rank.
 * Ballots that then rank nothing are left out.
 */
export function* distinctRankings(
  options: number,
  ballots: readonly RankedBallot[],
  withdrawn: readonly number[] = [],
): Steps<RankedBallot[]> {
  assertCountable(options, ballots);
  const distinct = new Map<string, { ranks: RankedBallot["ranks"]; weight: number }>();
  // An array of its own for each rank of each ballot would take most of the memory.
  const alone = indicesUpTo(options).map((option) => [option]);
  // For each option, the last ballot that has no more room for it.
  const usedBy = new Float64Array(options).fill(-1);
  for (const option of withdrawn) usedBy[option] = Infinity;
  for (const [index, ballot] of ballots.entries()) {
    if (index % 256 === 0) yield 2560 * options;
    const ranks: number[][] = [];
    const codes: number[] = [];
    for (const given of ballot.ranks) {
      const rank: number[] = [];
      for (const option of given) {
        if (usedBy[option] >= index) continue;
        usedBy[option] = index;
        rank.push(option);
      }
      if (rank.length === 0) continue;
      ranks.push(rank.length === 1 ? alone[rank[0]] : rank.sort((a, b) => a - b));
      for (const option of rank) codes.push(2 * option + Number(option === rank[0]));
    }
    const key = String.fromCharCode(...codes);
    if (ranks.length === 0 || ballot.weight === 0) continue;
    const same = distinct.get(key);
    if (same) same.weight += ballot.weight;
    else distinct.set(key, { ranks, weight: ballot.weight });
  }
  return [...distinct.values()];
}
