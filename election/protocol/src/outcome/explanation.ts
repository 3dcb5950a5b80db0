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

function explainSeats({ seats }: Contest, outcome: ContestOutcome, translate: Translate): Sentence[] {
  const { standings, openSeats: open, base } = outcome;
  const namesOf = (wanted: Standing["outcome"]): string[] =>
    standings
      .filter((standing) => standing.outcome === wanted)
      .map(({ option: { name, party } }) => (party ? `${translate(name)} (${translate(party)})` : translate(name)));
  const [won, tied] = [namesOf("won"), namesOf("tied")];
  const sentences: Sentence[] = [];
  if (won.length > 0) sentences.push({ code: "winners", params: { names: won, count: won.length } });
  if (tied.length > 0 && seats === 1) sentences.push({ code: "tied-for-first", params: { names: tied } });
  if (tied.length > 0 && seats > 1) {
    const code = won.length > 0 ? "tied-for-last-seats" : "tied-for-seats";
    sentences.push({ code, params: { names: tied, seats: seats - won.length } });
  }
  if (open > 0)
    sentences.push({ code: "seats-open", params: { seats, open, winners: won.length, needed: base.needed ?? 0 } });
  return sentences;
}

function explainVerdict(contest: Contest, outcome: ContestOutcome, translate: Translate): Sentence[] {
  const { verdict, turnout, standings, base } = outcome;
  if (verdict === "ranked") return explainSeats(contest, outcome, translate);
  if (outcome.withheld && verdict !== "turnout-missed" && turnout.cast === 0)
    return [{ code: "no-ballots", params: {} }];
  if (verdict === "withheld") return [{ code: "withheld", params: {} }];
  if (outcome.withheld && verdict !== "turnout-missed")
    return [{ code: "outcome-only", params: { accepted: verdict === "accepted" } }];
  if (verdict === "no-votes" && turnout.cast === 0) return [{ code: "no-ballots", params: {} }];
  if (verdict === "no-votes" || verdict === "turnout-missed") return [{ code: verdict, params: {} }];
  const [yes, no] = standings.map(({ votes }) => votes);
  return verdict === "rejected" && yes >= no && base.needed !== undefined
    ? [{ code: "majority-missed", params: { yes, no, needed: base.needed } }]
    : [{ code: verdict, params: { yes, no } }];
}

/** Gives three paragraphs: the decision, the turnout, and what the shares are of or why there are none. `translate` picks the reader's language. */
export function explainOutcome(
  manifest: Manifest,
  contest: Contest,
  outcome: ContestOutcome,
  translate: Translate,
): Sentence[][] {
  const { turnout, base } = outcome;
  const weighted = manifest.maxWeight > 1;
  const minimum = manifest.format === 1 ? 1 : manifest.minimumBallots;
  const names = outcome.standings.flatMap((each) => (each.outcome === "withdrawn" ? translate(each.option.name) : []));
  const withdrawn: Sentence[] = names.length > 0 ? [{ code: "withdrawn", params: { names, count: names.length } }] : [];
  const share = formatShare(turnout.cast, turnout.eligible);
  const required = (threshold: Threshold | undefined, needed = 0): Sentence[] =>
    threshold ? [{ code: "required", params: { ...thresholdParams(threshold), needed } }] : [];
  return [
    [...explainVerdict(contest, outcome, translate), ...withdrawn],
    [{ code: "turnout", params: { ...turnout, weighted, share } }, ...required(contest.turnout, turnout.needed)],
    outcome.withheld
      ? [{ code: "why-withheld", params: { tooFew: outcome.withheld === "too-few-ballots", minimum } }]
      : [{ code: "shares", params: { ...base, weighted } }, ...required(contest.majority, base.needed)],
  ];
}
