/** From a contest's counts to what they decide (docs/election-file.md, "Outcomes"). Every number is a weight. */
import { COUNTING_METHODS, neededOf, type Decision, type Place } from "@ostrakon/counting";
import type { Withdrawal } from "../board/corrections.js";
import type { GroupTurnout } from "../board/census.js";
import type { Counts } from "../choices.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import { blankOf, candidatesOf, showsBlanks, type Option } from "../contests/selection.js";
import type { Base, Contest, Manifest } from "../manifest/manifest.js";
import type { Withheld } from "../secrecy/shapes.js";
import type { DetailsByContest } from "../tally/details.js";

/** What outcomes follow from. A status and a verdict both have these fields. */
export interface Findings {
  readonly counts: Counts;
  readonly groups: readonly GroupTurnout[];
  readonly withheld?: Withheld;
  /** For each motion that gives only its outcome. */
  readonly accepted?: Readonly<Record<string, boolean>>;
  readonly withdrawn?: readonly Withdrawal[];
  /** For the contests that their counts alone do not decide. */
  readonly details?: DetailsByContest;
  /** If a contest settles its ties by lot. */
  readonly lot?: string;
}

export interface Standing {
  readonly option: Option;
  readonly votes: number;
  readonly outcome: Place["outcome"] | "withdrawn";
}

export interface ContestOutcome {
  readonly verdict: "turnout-missed" | "no-votes" | "withheld" | Decision["verdict"];
  /** Why the contest has no counts. It then has no standings either, and a motion may still have its verdict. */
  readonly withheld?: Withheld[string];
  /** Most votes first, but yes always before no, and withdrawn options last. */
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
  { counts, groups, withheld = {}, accepted = {}, withdrawn = [] }: Findings,
): ContestOutcome {
  const { id, seats, choose, majority } = contest;
  const entitled = new Set(voterGroups.filter(({ contests }) => contests.includes(id)).map((group) => group.id));
  const own = groups.filter(({ group }) => entitled.has(group));
  const [cast, eligible] = [sum(own.map(({ castWeight }) => castWeight)), sum(own.map(({ weight }) => weight))];
  const turnout = { cast, eligible, needed: contest.turnout && neededOf(contest.turnout, eligible) };

  const isTurnoutMissed = cast < (turnout.needed ?? 0);
  if (Object.hasOwn(withheld, id)) {
    const motion = accepted[id] ? "accepted" : "rejected";
    const verdict = isTurnoutMissed ? "turnout-missed" : Object.hasOwn(accepted, id) ? motion : "withheld";
    return {
      verdict,
      withheld: withheld[id],
      standings: [],
      openSeats: 0,
      turnout,
      base: { of: "ballots", total: cast },
    };
  }

  const candidates = candidatesOf(contest);
  const votes = candidates.map((option) => counts[id][option.id]);
  const blankOption = blankOf(contest);
  const blank = blankOption && counts[id][blankOption.id];
  const of = majority?.of ?? (showsBlanks(contest) ? "votes" : "ballots");
  const total = { votes: choose.max === 1 ? sum(votes) : cast - (blank ?? 0), ballots: cast, voters: eligible }[of];
  const base = { of, total, needed: majority && Math.max(1, neededOf(majority, total)) };

  const failure = isTurnoutMissed ? "turnout-missed" : sum(votes) === 0 ? "no-votes" : undefined;
  const isOut = candidates.map((option) => withdrawn.some((each) => each.contest === id && each.option === option.id));
  const count = COUNTING_METHODS[contestKindOf(contest).method ?? "plurality"];
  const { verdict, places, openSeats } = count({
    // No option wins without a vote.
    totals: votes.map((own, j) => (isOut[j] ? 0 : own)),
    seats,
    needed: base.needed ?? 1,
    isDecisive: !failure,
  });
  const standings = [...places]
    .sort((a, b) => Number(isOut[a.option]) - Number(isOut[b.option]))
    .map(({ option: j, outcome }): Standing => ({
      option: candidates[j],
      votes: votes[j],
      outcome: isOut[j] ? "withdrawn" : outcome,
    }));
  return { verdict: failure ?? verdict, standings, openSeats, blank, turnout, base };
}

/** What a contest has decided, for programs. The lists have ids of options. */
export interface Decided {
  readonly verdict: ContestOutcome["verdict"];
  /** An accepted motion elects `yes`, and any other motion nobody. */
  readonly elected: readonly string[];
  readonly tied: readonly string[];
}

/** By contest id, for every contest that is decided or has counts. */
export function summarise(manifest: Manifest, findings: Findings): Record<string, Decided> {
  const entries = manifest.contests.flatMap((contest) => {
    const { verdict, standings } = outcomeOf(manifest, contest, findings);
    const idsOf = (wanted: Standing["outcome"]): string[] =>
      standings.flatMap(({ option, outcome }) => (outcome === wanted ? option.id : []));
    const elected = verdict === "accepted" ? ["yes"] : verdict === "ranked" ? idsOf("won") : [];
    return verdict === "withheld" ? [] : [[contest.id, { verdict, elected, tied: idsOf("tied") }] as const];
  });
  return Object.fromEntries(entries);
}
