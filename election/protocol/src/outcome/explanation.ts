/** Chooses the sentences of the catalogue `outcome` that say what a count decided, for pages and commands alike. */
import type { Threshold } from "@ostrakon/counting";
import type { Params, Problem as Sentence } from "@ostrakon/locales/outcome";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { nameOf, namesOf, type Naming } from "./naming.js";
import type { ContestOutcome } from "./outcome.js";
import { explainSchulze } from "./schulze-explanation.js";
import { explainSeating, explainTie, explainWinners, explainWithdrawals } from "./seats-explanation.js";
import type { GradesTabulation } from "./tabulation.js";
import { explainChangeByMerge, explainWriteIns } from "./write-ins-explanation.js";

type Paragraph = readonly Sentence[];

export interface Explanation {
  readonly decision: Paragraph;
  /** Empty unless the office's merge of spellings has changed the decision. */
  readonly warning: Paragraph;
  /** The turnout and what the figures are of, and where there are no counts the reason. */
  readonly basis: readonly Paragraph[];
  /** Why the method gives this decision, the lot, and what became of written names. */
  readonly notes: readonly Paragraph[];
}

/** Rounds to a tenth of a percent, for display. An outcome is decided by the exact counts. */
export const formatShare = (part: number, total: number): string =>
  total === 0 ? "–" : `${((100 * part) / total).toFixed(1)}%`;

export const formatAverage = (points: number, ballots: number): string =>
  ballots === 0 ? "–" : (points / ballots).toFixed(2);

export function thresholdParams({ bound, numerator, denominator }: Threshold): Params<"threshold"> {
  const isPercent = /^100+$/.test(String(denominator));
  const share = isPercent ? `${(100 * numerator) / denominator}%` : `${numerator}/${denominator}`;
  return { inclusive: bound === "at-least", share };
}

function explainSeats({ seats }: Contest, outcome: ContestOutcome, naming: Naming): Sentence[] {
  const { standings, openSeats: open, base, writeIns } = outcome;
  const [won, tied] = [namesOf(standings, "won", naming), namesOf(standings, "tied", naming)];
  const sentences = [...explainWinners(won), ...explainTie(tied, seats, won.length)];
  const hasWithdrawn = standings.some((standing) => standing.outcome === "withdrawn");
  const params = { seats, open, winners: won.length, needed: base.needed ?? 0, hasWithdrawn };
  // Names that are void or unlisted have had votes, and won nothing.
  const unfilled: Sentence =
    writeIns?.votes && base.needed === undefined
      ? { code: "seats-unfilled", params: { ...params, hasRounds: false } }
      : { code: "seats-open", params };
  return open > 0 ? [...sentences, unfilled] : sentences;
}

const optionNamesOf = ({ options }: Contest, naming: Naming): string[] =>
  options.map((option) => nameOf({ option }, naming));

function explainVerdict(contest: Contest, outcome: ContestOutcome, naming: Naming): Sentence[] {
  const { verdict, turnout, standings, base, tabulation } = outcome;
  if (verdict === "ranked")
    return tabulation
      ? explainSeating(tabulation, optionNamesOf(contest, naming))
      : explainSeats(contest, outcome, naming);
  if (verdict === "no-votes" && turnout.cast === 0) return [{ code: "no-ballots", params: {} }];
  if (verdict === "no-votes" && standings.some((each) => each.outcome === "withdrawn" && each.votes > 0))
    return [{ code: "no-votes-left", params: {} }];
  if (verdict === "no-votes" || verdict === "turnout-missed" || verdict === "withheld" || verdict === "unreadable")
    return [{ code: verdict, params: {} }];
  const [yes, no] = standings.map(({ votes }) => votes);
  return verdict === "rejected" && yes >= no && base.needed !== undefined
    ? [{ code: "majority-missed", params: { yes, no, needed: base.needed } }]
    : [{ code: verdict, params: { yes, no } }];
}

const required = (threshold: Threshold | undefined, needed = 0): Sentence[] =>
  threshold ? [{ code: "required", params: { ...thresholdParams(threshold), needed } }] : [];

/** The decision on a contest without counts, and why it has none. */
function explainWithheld(manifest: Manifest, { majority }: Contest, outcome: ContestOutcome): Sentence[][] {
  const { verdict, withheld, turnout } = outcome;
  const missed: Sentence[] = verdict === "turnout-missed" ? [{ code: verdict, params: {} }] : [];
  if (turnout.cast === 0) return [missed.length > 0 ? missed : [{ code: "no-ballots", params: {} }], []];
  const minimum = manifest.format === 1 ? 1 : manifest.minimumBallots;
  const reason: Sentence = { code: "why-withheld", params: { tooFew: withheld === "too-few-ballots", minimum } };
  if (verdict !== "accepted" && verdict !== "rejected")
    return [[...missed, { code: "withheld", params: {} }], [reason]];
  const share = majority ? thresholdParams(majority) : { inclusive: false, share: "" };
  const rule = { ...share, hasMajority: majority !== undefined, of: majority?.of ?? "votes" };
  return [
    [{ code: "outcome-only", params: { accepted: verdict === "accepted" } }],
    [reason, { code: "required-of-motion", params: rule }],
  ];
}

function explainBasis({ maxWeight }: Manifest, contest: Contest, outcome: ContestOutcome, naming: Naming): Sentence[] {
  const { method, grades = [], seats, majority } = contest;
  const { base, blank = 0, invalid = 0, standings, verdict } = outcome;
  const weighted = maxWeight > 1;
  if (verdict === "unreadable") return [];
  if (!method) return [{ code: "shares", params: { ...base, weighted } }, ...required(majority, base.needed)];
  const [lowest = "", highest = ""] = [grades.at(0), grades.at(-1)].map((grade) => grade && naming.text(grade));
  // Rankings of withdrawn options alone count for as little as blank ones.
  const hasWithdrawn = "rounds" in (outcome.tabulation ?? {}) && standings.some((each) => each.outcome === "withdrawn");
  const sentences: Sentence[] = [
    { code: "method", params: { method, seats, lowest, highest, points: grades.length - 1, weighted } },
  ];
  if (base.of === "votes")
    sentences.push({ code: "valid-ballots", params: { ...base, blank, weighted, hasWithdrawn } });
  return invalid > 0 ? [...sentences, { code: "invalid-ballots", params: { invalid } }] : sentences;
}

/** Says how the last option that wins or ties is told from the next, if their majority grades are the same. */
function explainGrades(contest: Contest, tabulation: GradesTabulation, naming: Naming): Sentence[] {
  const { places, medians, elected, tied } = tabulation;
  const cut = places.findIndex((place) => place.every((j) => !elected.includes(j) && !tied.includes(j)));
  if (cut < 1) return [];
  const [last, next] = [places[cut - 1][0], places[cut][0]];
  const grade = contest.grades?.[medians[last]];
  if (!grade || medians[last] !== medians[next]) return [];
  const names = optionNamesOf(contest, naming);
  return [
    { code: "same-majority-grade", params: { name: names[last], rival: names[next], grade: naming.text(grade) } },
  ];
}

function explainDraw({ id }: Contest, { draw }: ContestOutcome, naming: Naming): Sentence[] {
  if (!draw) return [];
  const { lot, luckiest, drawn } = draw;
  if (drawn.length === 0) return [{ code: "lot-unused", params: { lot } }];
  const order = luckiest.flatMap((option) =>
    drawn.includes(option) ? `${nameOf({ option }, naming)} [${option.id}]` : [],
  );
  return [{ code: "lot-drawn", params: { lot, contest: id, order } }];
}

function explainNotes(contest: Contest, outcome: ContestOutcome, naming: Naming): Sentence[][] {
  const { verdict, writeIns } = outcome;
  const tabulation = verdict === "ranked" ? outcome.tabulation : undefined;
  return [
    tabulation?.method === "schulze" ? explainSchulze(tabulation, optionNamesOf(contest, naming)) : [],
    tabulation?.method === "majority-judgment" ? explainGrades(contest, tabulation, naming) : [],
    explainDraw(contest, outcome, naming),
    ...(writeIns ? explainWriteIns(contest, writeIns, naming) : []),
  ];
}

const withoutEmpty = (paragraphs: readonly Paragraph[]): Paragraph[] => paragraphs.filter(({ length }) => length > 0);

export function explainOutcome(
  manifest: Manifest,
  contest: Contest,
  outcome: ContestOutcome,
  naming: Naming,
): Explanation {
  const { turnout, standings, draw, withoutMerge, tabulation } = outcome;
  const params = { ...turnout, weighted: manifest.maxWeight > 1, share: formatShare(turnout.cast, turnout.eligible) };
  const participation: Sentence[] = [{ code: "turnout", params }, ...required(contest.turnout, turnout.needed)];
  if (outcome.withheld) {
    const [decision, reason] = explainWithheld(manifest, contest, outcome);
    return { decision, warning: [], basis: withoutEmpty([reason, participation]), notes: [] };
  }
  const rounds = tabulation && "rounds" in tabulation ? tabulation.rounds : [];
  const drawnIn = rounds.flatMap(({ tie }, i) => (tie?.by === "lot" ? String(i + 1) : []));
  const lotParams = { rounds: drawnIn, count: drawnIn.length };
  const drawn: Sentence[] = draw?.drawn.length ? [{ code: "lot-decided", params: lotParams }] : [];
  return {
    decision: [
      ...explainVerdict(contest, outcome, naming),
      ...drawn,
      ...explainWithdrawals(namesOf(standings, "withdrawn", naming)),
    ],
    warning: withoutMerge ? explainChangeByMerge(withoutMerge, naming) : [],
    basis: withoutEmpty([participation, explainBasis(manifest, contest, outcome, naming)]),
    notes: withoutEmpty(explainNotes(contest, outcome, naming)),
  };
}
