import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { cutAtEqualRanks, cutsOf, firstAmong, flagsOf, type Papers } from "./papers.js";
import {
  afterElecting,
  conclude,
  keyOf,
  moveAmong,
  nextHistory,
  reachingQuota,
  seatsOf,
  type Stage,
  type Standing,
  sumOf,
  votesOf,
  wantedIn,
  without,
  workOfRound,
} from "./stage.js";

const ONE = 100_000;
const NOBODY = -1;

/** What transfers have done to the papers. Stages share it until one changes it. */
interface Parcels {
  /** The value of one ballot of each paper. */
  readonly values: Int32Array;
  /** The elected option with which a paper waits for the transfer of its surplus. */
  readonly holders: Int16Array;
}

interface State extends Standing {
  readonly papers: Papers;
  readonly parcels: Parcels;
  /** The elected options whose surplus is still to be transferred. */
  readonly pending: readonly number[];
  readonly history: readonly number[];
}

/** Rule 48(3): the papers that lie with `option` go on at their share of its surplus, rounded down. */
function released(parcels: Parcels, places: Int16Array, option: number, surplus: bigint, total: bigint): Parcels {
  const [values, holders] = [parcels.values.slice(), parcels.holders.slice()];
  for (let paper = 0; paper < places.length; paper++) {
    if (places[paper] !== option) continue;
    values[paper] = Number((BigInt(values[paper]) * surplus) / total);
    holders[paper] = NOBODY;
  }
  return { values, holders };
}

/** Gives equal parcels the same number, so that the key of a stage stays short. */
function parcelNumbering(): (parcels: Parcels) => number {
  const [byContent, byIdentity] = [new Map<string, number>(), new WeakMap<Parcels, number>()];
  return (parcels) => {
    let number = byIdentity.get(parcels);
    if (number !== undefined) return number;
    const { values, holders } = parcels;
    const content = Array.from(values, (value, paper) =>
      String.fromCharCode(value >> 2, (holders[paper] + 1) * 4 + (value & 3)),
    ).join("");
    number = byContent.get(content) ?? byContent.size;
    byContent.set(content, number);
    byIdentity.set(parcels, number);
    return number;
  };
}

/** The first stage under rules 45 to 52 of the Scottish Local Government Elections Order 2007. */
export function startScottish(field: Field, running: readonly number[], cast: Papers): Steps<Stage> {
  const numberOf = parcelNumbering();
  const isWanted = wantedIn(field, cast);

  function* stageOf(before: State, fixedQuota: bigint | undefined, isWide: boolean): Steps<Stage> {
    yield workOfRound(field, cast);
    const { values, holders } = before.parcels;
    const papers = cutAtEqualRanks(before.papers, before.continuing, { isHeld: (paper) => holders[paper] !== NOBODY });
    const flags = flagsOf(field.options, before.continuing);
    const places = holders.slice();
    const sums = new Float64Array(field.options);
    for (let paper = 0; paper < places.length; paper++) {
      if (places[paper] === NOBODY) places[paper] = firstAmong(papers.all[paper], flags);
      if (places[paper] !== NOBODY) sums[places[paper]] += papers.all[paper].weight * values[paper];
    }
    const held = Array.from(sums, BigInt);
    // Rule 46.
    const quota = fixedQuota ?? (sumOf(held) / BigInt(ONE * (field.seats + 1)) + 1n) * BigInt(ONE);
    const kept = (winners: readonly number[], option: number): bigint => BigInt(seatsOf(winners, option)) * quota;
    const totals = held.map((votes, option) =>
      flags[option] || before.pending.includes(option) ? votes : kept(before.winners, option),
    );

    // Rule 47.
    const elected = reachingQuota(field, before, totals, quota);
    const standing = afterElecting(field, before, elected);
    let { parcels, pending } = before;
    for (const option of without(elected, standing.continuing)) {
      if (totals[option] === quota) parcels = released(parcels, places, option, 0n, quota);
      else {
        parcels = { ...parcels, holders: parcels.holders.map((old, at) => (places[at] === option ? option : old)) };
        pending = [...pending, option].sort((a, b) => a - b);
      }
    }

    // Rules 49, 51 and 52.
    const votes = votesOf(field, standing, totals, quota);
    const history = isWide
      ? before.history.map(() => 0)
      : nextHistory(before.history, [...standing.continuing, ...pending], votes);
    const transfer = pending.length > 0 ? moveAmong("surplus", pending, votes, { history }) : undefined;
    const end = conclude(field, standing, { votes, isWanted, transfer }, (among) =>
      moveAmong("excluded", among, votes, { history }),
    );

    return {
      ...end,
      ...{ totals, votes, quota, elected, papers },
      valueOf: (paper) => parcels.values[paper],
      next(leaving, wide) {
        // An excluded option has won nothing and passes all on (rule 50), unless it is `reopen` with seats.
        const passed = leaving
          .filter((option) => standing.winners.includes(option))
          .reduce((from, option) => {
            const total = totals[option];
            return released(from, places, option, total - kept(standing.winners, option), total);
          }, parcels);
        const left = { continuing: without(standing.continuing, leaving), pending: without(pending, leaving) };
        return stageOf({ winners: standing.winners, ...left, papers, parcels: passed, history }, quota, wide);
      },
      key: () => keyOf(end, end.move, history, numberOf(parcels), cutsOf(papers)),
    };
  }

  const { length } = cast.all;
  const parcels = { values: new Int32Array(length).fill(ONE), holders: new Int16Array(length).fill(NOBODY) };
  const history = Array<number>(field.options).fill(0);
  return stageOf({ winners: [], continuing: running, papers: cast, parcels, pending: [], history }, undefined, false);
}
