/** Chooses the sentences of the catalogue `outcome` that say what a count decided, for pages and commands alike. */
import type { Threshold } from "@ostrakon/counting";
import type { Params, Problem as Sentence } from "@ostrakon/locales/outcome";
import type { Contest, Manifest, Text } from "../manifest/manifest.js";
import type { ContestOutcome, Standing } from "./outcome.js";

type Translate = (text: Text) => string;

/** Rounds to a tenth of a percent, for display. An outcome is decided by the exact counts. */
export const formatShare = (part: number, total: number): string =>
  total === 0 ? "–" : `${((100 * part) / total).toFixed(1)}%`;

export function thresholdParams({ bound, numerator, denominator }: Threshold): Params<"threshold"> {
  const isPercent = /^100+$/.test(String(denominator));
  const share = isPercent ? `${(100 * numerator) / denominator}%` : `${numerator}/${denominator}`;
  return { inclusive: bound === "at-least", share };
}

const namesOf = ({ standings }: ContestOutcome, wanted: Standing["outcome"], translate: Translate): string[] =>
  standings
    .filter((standing) => standing.outcome === wanted)
    .map(({ option: { name, party } }) => (party ? `${translate(name)} (${translate(party)})` : translate(name)));

function explainSeats({ seats }: Contest, outcome: ContestOutcome, translate: Translate): Sentence[] {
  const { standings, openSeats: open, base } = outcome;
  const [won, tied] = [namesOf(outcome, "won", translate), namesOf(outcome, "tied", translate)];
  const sentences: Sentence[] = [];
  if (won.length > 0) sentences.push({ code: "winners", params: { names: won, count: won.length } });
  if (tied.length > 0 && seats === 1) sentences.push({ code: "tied-for-first", params: { names: tied } });
  if (tied.length > 0 && seats > 1) {
    const code = won.length > 0 ? "tied-for-last-seats" : "tied-for-seats";
    sentences.push({ code, params: { names: tied, seats: seats - won.length } });
  }
  const hasWithdrawn = standings.some((standing) => standing.outcome === "withdrawn");
  const params = { seats, open, winners: won.length, needed: base.needed ?? 0, hasWithdrawn };
  if (open > 0) sentences.push({ code: "seats-open", params });
  return sentences;
}

function explainVerdict(contest: Contest, outcome: ContestOutcome, translate: Translate): Sentence[] {
  const { verdict, turnout, standings, base } = outcome;
  if (verdict === "ranked") return explainSeats(contest, outcome, translate);
  if (verdict === "no-votes" && turnout.cast === 0) return [{ code: "no-ballots", params: {} }];
  if (verdict === "no-votes" || verdict === "turnout-missed" || verdict === "withheld")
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

function explainCounts(
  manifest: Manifest,
  contest: Contest,
  outcome: ContestOutcome,
  translate: Translate,
): Sentence[][] {
  const { base } = outcome;
  const names = namesOf(outcome, "withdrawn", translate);
  const withdrawn: Sentence[] = names.length > 0 ? [{ code: "withdrawn", params: { names, count: names.length } }] : [];
  return [
    [...explainVerdict(contest, outcome, translate), ...withdrawn],
    [
      { code: "shares", params: { ...base, weighted: manifest.maxWeight > 1 } },
      ...required(contest.majority, base.needed),
    ],
  ];
}

/**
 * Gives the decision, the turnout, and what the shares are of, as paragraphs. Where there are no counts, the reason
 * follows the decision. `translate` picks the reader's language.
 */
export function explainOutcome(
  manifest: Manifest,
  contest: Contest,
  outcome: ContestOutcome,
  translate: Translate,
): Sentence[][] {
  const { turnout } = outcome;
  const params = { ...turnout, weighted: manifest.maxWeight > 1, share: formatShare(turnout.cast, turnout.eligible) };
  const [decision, basis] = (outcome.withheld ? explainWithheld : explainCounts)(manifest, contest, outcome, translate);
  const participation: Sentence[] = [{ code: "turnout", params }, ...required(contest.turnout, turnout.needed)];
  const paragraphs = outcome.withheld ? [decision, basis, participation] : [decision, participation, basis];
  return paragraphs.filter(({ length }) => length > 0);
}
