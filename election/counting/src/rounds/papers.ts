import type { RankedBallot } from "../seats.js";

/** All ballots with one ranking. */
export interface Paper {
  readonly weight: number;
  /** The options one after another. Among equal ones this order never matters, thanks to `cutAtEqualRanks`. */
  readonly order: readonly number[];
}

export interface Papers {
  readonly all: readonly Paper[];
  /** The ranks of those papers that have equal ones, by their index in `all`. */
  readonly withEqualRanks: ReadonlyMap<number, RankedBallot["ranks"]>;
}

export function papersOf(rankings: readonly RankedBallot[]): Papers {
  const withEqualRanks = new Map<number, RankedBallot["ranks"]>();
  const all = rankings.map(({ ranks, weight }, index) => {
    const order: number[] = [];
    for (const rank of ranks) for (const option of rank) order.push(option);
    if (order.length > ranks.length) withEqualRanks.set(index, ranks);
    return { weight, order };
  });
  return { all, withEqualRanks };
}

/** A table by option, which the loops over all papers read faster than a list or a set. */
export function flagsOf(options: number, chosen: readonly number[]): Uint8Array {
  const flags = new Uint8Array(options);
  for (const option of chosen) flags[option] = 1;
  return flags;
}

/** The paper's most preferred option among the flagged ones, or -1. */
export function firstAmong({ order }: Paper, flags: Uint8Array): number {
  for (let at = 0; at < order.length; at++) if (flags[order[at]]) return order[at];
  return -1;
}

/**
 * A paper whose vote reaches a rank with two options that could take it ends before that rank, for good.
 * `sharing` are the elected options that take a part of a vote and pass the rest on.
 */
export function cutAtEqualRanks(
  papers: Papers,
  continuing: readonly number[],
  { sharing = [], isHeld }: { sharing?: readonly number[]; isHeld?: (paper: number) => boolean } = {},
): Papers {
  if (papers.withEqualRanks.size === 0) return papers;
  const [stops, takers] = [new Set(continuing), new Set([...continuing, ...sharing])];
  const all = [...papers.all];
  const withEqualRanks = new Map(papers.withEqualRanks);
  for (const [index, ranks] of papers.withEqualRanks) {
    if (isHeld?.(index)) continue;
    for (const [at, rank] of ranks.entries()) {
      const open = rank.filter((option) => takers.has(option));
      if (open.length > 1) {
        all[index] = { weight: all[index].weight, order: ranks.slice(0, at).flat() };
        withEqualRanks.set(index, ranks.slice(0, at));
      }
      if (open.length > 1 || stops.has(open[0])) break;
    }
  }
  return { all, withEqualRanks };
}

/** Differs between two sets of the same papers that have been cut differently. */
export const cutsOf = ({ withEqualRanks }: Papers): string =>
  Array.from(withEqualRanks.values(), (ranks) => String.fromCharCode(ranks.length)).join("");
