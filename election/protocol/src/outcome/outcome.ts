/** From a contest's counts to what they decide (docs/election-file.md, "Outcomes"). Every number is a weight. */
import { COUNTING_METHODS, neededOf, type Decision, type Place } from "@ostrakon/counting";
import type { GroupTurnout } from "../board/state.js";
import type { Counts } from "../choices.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import { blankOf, candidatesOf, showsBlanks, type Option } from "../contests/selection.js";
import type { Base, Contest, Manifest } from "../manifest/manifest.js";

export interface Standing {
  readonly option: Option;
  readonly votes: number;
  readonly outcome: Place["outcome"];
}

export interface ContestOutcome {
  readonly verdict: "turnout-missed" | "no-votes" | Decision["verdict"];
  /** Most votes first, but yes always before no. */
  readonly standings: readonly Standing[];
  /** The seats that nobody has won or is tied for. None in a yes-no contest. */
  readonly openSeats: number;
  /** The votes for the explicit blank, if there is one. */
  readonly blank?: number;
  /** The turnout in the voter groups that have the contest. */
  readonly turnout: { readonly cast: number; readonly eligible: number; readonly needed?: number };
  /** The total that each option's share is a share of, and the votes that the required majority comes to. */
  readonly base: { readonly of: Base; readonly total: number; readonly needed?: number };
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export function outcomeOf(
  { voterGroups }: Manifest,
  contest: Contest,
  counts: Counts,
  groups: readonly GroupTurnout[],
): ContestOutcome {
  const { id, seats, choose, majority } = contest;
  const entitled = new Set(voterGroups.filter(({ contests }) => contests.includes(id)).map((group) => group.id));
  const own = groups.filter(({ group }) => entitled.has(group));
  const [cast, eligible] = [sum(own.map(({ castWeight }) => castWeight)), sum(own.map(({ weight }) => weight))];
  const turnout = { cast, eligible, needed: contest.turnout && neededOf(contest.turnout, eligible) };

  const candidates = candidatesOf(contest);
  const votes = candidates.map((option) => counts[id][option.id]);
  const blankOption = blankOf(contest);
  const blank = blankOption && counts[id][blankOption.id];
  const of = majority?.of ?? (showsBlanks(contest) ? "votes" : "ballots");
  const total = { votes: choose.max === 1 ? sum(votes) : cast - (blank ?? 0), ballots: cast, voters: eligible }[of];
  const base = { of, total, needed: majority && Math.max(1, neededOf(majority, total)) };

  const failure = cast < (turnout.needed ?? 0) ? "turnout-missed" : sum(votes) === 0 ? "no-votes" : undefined;
  const count = COUNTING_METHODS[contestKindOf(contest).method];
  const { verdict, places, openSeats } = count({
    totals: votes,
    seats,
    needed: base.needed ?? 1,
    isDecisive: !failure,
  });
  const standings = places.map(({ option, outcome }) => ({
    option: candidates[option],
    votes: votes[option],
    outcome,
  }));
  return { verdict: failure ?? verdict, standings, openSeats, blank, turnout, base };
}
