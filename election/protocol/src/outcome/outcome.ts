/** From a contest's counts to what they decide (docs/outcomes.md). Every number is a weight. */
import { neededOf, type Decision, type Field } from "@ostrakon/counting";
import type { Withdrawal } from "../board/corrections.js";
import type { GroupTurnout } from "../board/census.js";
import type { Counts } from "../choices.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import { blankOf, candidatesOf, showsBlanks, type Option } from "../contests/selection.js";
import type { Base, Contest, Manifest } from "../manifest/manifest.js";
import type { Withheld } from "../secrecy/shapes.js";
import type { Details, DetailsByContest, WriteIns } from "../tally/details.js";
import { fieldOf } from "../tally/lot.js";
import { readDetails } from "./details-shape.js";
import { drawLots, isSameDecision, rankByVotes, withBareSpellings, withMerges } from "./standings.js";
import type { Ranking, Standing } from "./standings.js";
import { drawnIn, openSeatsIn, orderOf, outcomeIn, tabulateResult, type Tabulation } from "./tabulation.js";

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

export interface ContestOutcome {
  /** `unreadable`: the details that the contest needs are missing or malformed, which no valid record's are. */
  readonly verdict: "turnout-missed" | "no-votes" | "withheld" | "unreadable" | Decision["verdict"];
  /** Why the contest has no counts. It then has no standings either, and a motion may still have its verdict. */
  readonly withheld?: Withheld[string];
  /** The best first, but yes always before no, and withdrawn options last. */
  readonly standings: readonly Standing[];
  /** The seats that nobody has won or is tied for. None in a yes-no contest. */
  readonly openSeats: number;
  /** The votes for the explicit blank, or the ballots that rank or grade nothing, if the count shows them. */
  readonly blank?: number;
  /** The turnout in the voter groups that have the contest. */
  readonly turnout: { readonly cast: number; readonly eligible: number; readonly needed?: number };
  /** The total that each option's share is a share of, and the votes that the required majority comes to. */
  readonly base: { readonly of: Base; readonly total: number; readonly needed?: number };
  /** How many shuffled rankings were no valid vote. */
  readonly invalid?: number;
  /** The working of a ranked or score contest. It names winners even where the verdict is that nothing is decided. */
  readonly tabulation?: Tabulation;
  /** If the contest settles ties by lot: the lot, every option with the luckiest first, and those that it chose among. */
  readonly draw?: { readonly lot: string; readonly luckiest: readonly Option[]; readonly drawn: readonly Option[] };
  readonly writeIns?: WriteIns;
  /** What the bare spellings give, if the office's merge has changed who wins or ties. */
  readonly withoutMerge?: Ranking;
}

/** A contest's figures, before its method has decided anything. */
interface Count {
  readonly contest: Contest;
  readonly field: Field;
  /** For each of the contest's options. */
  readonly totals: readonly number[];
  readonly details: Details;
  readonly turnout: ContestOutcome["turnout"];
}

type Ruling = Omit<ContestOutcome, "turnout" | "draw"> & { readonly drawn?: readonly Option[] };

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

const isMissed = ({ cast, needed = 0 }: Count["turnout"]): boolean => cast < needed;

function decideByVotes({ contest, field, totals, details, turnout }: Count): Ruling | undefined {
  const { seats, choose, majority, options } = contest;
  const writeIns = contest.writeIns ? details.writeIns : undefined;
  if (contest.writeIns && !writeIns) return undefined;
  const { cast, eligible } = turnout;
  const listed = candidatesOf(contest).map((option, j) => ({
    option,
    votes: totals[j],
    isWithdrawn: field.withdrawn.includes(j),
  }));
  // Every written name stays in the base, so that ruling one out helps nobody to a majority.
  const votes = sum(listed.map((each) => each.votes)) + (writeIns?.votes ?? 0);
  const blank = blankOf(contest) && totals.at(-1);
  const of = majority?.of ?? (showsBlanks(contest) ? "votes" : "ballots");
  const total = { votes: choose.max === 1 ? votes : cast - (blank ?? 0), ballots: cast, voters: eligible }[of];
  const base = { of, total, needed: majority && Math.max(1, neededOf(majority, total)) };

  const failure = isMissed(turnout) ? "turnout-missed" : votes === 0 ? "no-votes" : undefined;
  const method = contestKindOf(contest).method ?? "plurality";
  const rules = { method, seats, needed: base.needed ?? 1, isDecisive: !failure };
  const opened = writeIns?.opened;
  const ranking = rankByVotes(opened ? withMerges(listed, opened) : listed, rules);
  const bare = opened && rankByVotes(withBareSpellings(listed, opened), rules);
  const luckiest = field.lot?.map((j) => options[j]);
  return {
    ...(luckiest ? drawLots(ranking, seats, luckiest) : ranking),
    verdict: failure ?? ranking.verdict,
    blank,
    base,
    writeIns,
    withoutMerge: bare && !isSameDecision(bare, ranking) ? bare : undefined,
  };
}

/** How many ballots take part in the count, where it shows that. */
const countValid = (tabulation: Tabulation): number | undefined =>
  "rounds" in tabulation ? tabulation.valid : "grades" in tabulation ? sum(tabulation.grades[0]) : undefined;

function decideByMethod({ contest: { method, options }, field, totals, details, turnout }: Count): Ruling | undefined {
  const tabulation = method && tabulateResult(method, field, totals, details);
  if (!tabulation) return undefined;
  const { invalid } = details;
  const valid = countValid(tabulation);
  const votes = valid ?? sum(totals.filter((_, j) => !field.withdrawn.includes(j)));
  const failure = isMissed(turnout) ? "turnout-missed" : votes === 0 ? "no-votes" : undefined;
  // Unlike the counts, these first choices have passed over the withdrawn options, and so add up to the valid ballots.
  const firstRound = "rounds" in tabulation ? tabulation.rounds.at(0) : undefined;
  const seating = failure ? { field, elected: [], tied: [] } : tabulation;
  return {
    verdict: failure ?? "ranked",
    standings: orderOf(tabulation).map((j) => ({
      option: options[j],
      votes: firstRound ? Number(firstRound.totals[j]) : totals[j],
      outcome: outcomeIn(seating, j),
    })),
    openSeats: failure ? field.seats : openSeatsIn(tabulation),
    blank: valid === undefined ? undefined : turnout.cast - valid - (invalid ?? 0),
    base: valid === undefined ? { of: "ballots", total: turnout.cast } : { of: "votes", total: valid },
    invalid,
    tabulation,
    drawn: failure ? [] : drawnIn(tabulation).map((j) => options[j]),
  };
}

export function outcomeOf(
  { voterGroups }: Manifest,
  contest: Contest,
  { counts, groups, withheld = {}, accepted = {}, withdrawn = [], details, lot }: Findings,
): ContestOutcome {
  const { id, options } = contest;
  const entitled = new Set(voterGroups.filter(({ contests }) => contests.includes(id)).map((group) => group.id));
  const own = groups.filter(({ group }) => entitled.has(group));
  const [cast, eligible] = [sum(own.map(({ castWeight }) => castWeight)), sum(own.map(({ weight }) => weight))];
  const turnout = { cast, eligible, needed: contest.turnout && neededOf(contest.turnout, eligible) };
  const withoutCounts = { standings: [], openSeats: 0, turnout, base: { of: "ballots", total: cast } } as const;

  if (Object.hasOwn(withheld, id)) {
    const motion = accepted[id] ? "accepted" : "rejected";
    const verdict = isMissed(turnout) ? "turnout-missed" : Object.hasOwn(accepted, id) ? motion : "withheld";
    return { ...withoutCounts, verdict, withheld: withheld[id] };
  }

  const field = fieldOf(contest, withdrawn, lot);
  const totals = options.map((option) => counts[id][option.id]);
  const count = { contest, field, totals, details: readDetails(contest, details) ?? {}, turnout };
  const decided = contest.method ? decideByMethod(count) : decideByVotes(count);
  // Without its lot, a tie would be reported that the election's rules have settled.
  if (!decided || (contest.ties && lot === undefined)) return { ...withoutCounts, verdict: "unreadable" };
  const { drawn = [], ...outcome } = decided;
  const luckiest = field.lot?.map((j) => options[j]);
  return { ...outcome, turnout, draw: lot !== undefined && luckiest ? { lot, luckiest, drawn } : undefined };
}
