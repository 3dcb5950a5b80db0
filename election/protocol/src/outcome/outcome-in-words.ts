/** A contest's required shares and its outcome, in the sentences that pages and commands share. */
import type { Threshold } from "@ostrakon/counting";
import { counted, listInWords, numberInWords } from "@ostrakon/intl";
import type { Base, Contest, Manifest, Text } from "../manifest/manifest.js";
import type { ContestOutcome, Standing } from "./outcome.js";

/** To a tenth of a percent. The counts decide, never this. */
export const shareInWords = (part: number, total: number): string =>
  total === 0 ? "–" : `${((100 * part) / total).toFixed(1)}%`;

export function thresholdInWords({ bound, numerator, denominator }: Threshold): string {
  const isPercent = /^100+$/.test(String(denominator));
  const share = isPercent ? `${(100 * numerator) / denominator}%` : `${numerator}/${denominator}`;
  return `${bound === "at-least" ? "at least" : "more than"} ${share}`;
}

const BASES: Readonly<Record<Base, string>> = {
  votes: "the ballots that are not blank",
  ballots: "all ballots cast, blank ones included",
  voters: "all eligible voters",
};

export const baseInWords = ({ maxWeight }: Pick<Manifest, "maxWeight">, of: Base): string =>
  `${BASES[of]}${maxWeight > 1 ? ", by weight" : ""}`;

function answerInWords({ verdict, standings: [yes, no], base }: ContestOutcome): string {
  const score = `${counted(yes.votes, "vote")} for and ${numberInWords(no.votes)} against`;
  if (verdict === "accepted") return `Accepted, with ${score}.`;
  if (verdict === "tied") return `A tie, with ${score}. The count does not settle it.`;
  return yes.votes < no.votes || base.needed === undefined
    ? `Rejected, with ${score}.`
    : `Rejected: with ${score}, it missed the required majority of ${numberInWords(base.needed)}.`;
}

function seatsInWords({ seats }: Contest, result: ContestOutcome, text: (text: Text) => string): string {
  const { standings, openSeats, base } = result;
  const named = (wanted: Standing["outcome"]): string[] =>
    standings
      .filter(({ outcome }) => outcome === wanted)
      .map(({ option: { name, party } }) => (party ? `${text(name)} (${text(party)})` : text(name)));
  const [won, tied] = [named("won"), named("tied")];
  const left = seats - won.length;
  const contested = won.length > 0 ? (left === 1 ? "the last seat" : `the last ${left} seats`) : counted(left, "seat");
  const nobody = won.length > 0 ? "no other option" : "no option";
  const lack = base.needed ? `reached the required majority of ${numberInWords(base.needed)}` : "got a vote";
  const open = seats === 1 ? "There is no winner" : `${counted(openSeats, "seat stays", "seats stay")} open`;
  return [
    won.length > 0 && `${listInWords(won)} ${won.length === 1 ? "wins" : "win"}.`,
    tied.length > 0 &&
      `${listInWords(tied)} are tied for ${seats === 1 ? "first place" : contested}. The count does not settle it.`,
    openSeats > 0 && `${open}: ${nobody} ${lack}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function verdictInWords(contest: Contest, outcome: ContestOutcome, text: (text: Text) => string): string {
  const { verdict, turnout } = outcome;
  if (verdict === "turnout-missed") return "Nothing is decided: the turnout was below what is required.";
  if (verdict === "no-votes")
    return `Nothing is decided: ${turnout.cast === 0 ? "no ballot was cast" : "no option got a vote"}.`;
  return verdict === "ranked" ? seatsInWords(contest, outcome, text) : answerInWords(outcome);
}

/** What was decided, and the figures that it rests on. `text` picks the reader's language. */
export function outcomeInWords(
  manifest: Manifest,
  contest: Contest,
  outcome: ContestOutcome,
  text: (text: Text) => string,
): { readonly sentence: string; readonly basis: readonly string[] } {
  const { turnout, base } = outcome;
  const required = (threshold: Threshold | undefined, needed = 0): string =>
    threshold ? ` Required: ${thresholdInWords(threshold)}, which is ${numberInWords(needed)}.` : "";
  const attendance = `${numberInWords(turnout.cast)} of ${numberInWords(turnout.eligible)} (${shareInWords(turnout.cast, turnout.eligible)})`;
  return {
    sentence: verdictInWords(contest, outcome, text),
    basis: [
      `Turnout${manifest.maxWeight > 1 ? " by weight" : ""}: ${attendance}.${required(contest.turnout, turnout.needed)}`,
      `Shares are of ${baseInWords(manifest, base.of)}: ${numberInWords(base.total)}.${required(contest.majority, base.needed)}`,
    ],
  };
}
