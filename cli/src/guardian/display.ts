/** What the guardian's commands print. */
import type { BoardReview, GuardianReport } from "@ostrakon/guardian";
import { formatHash } from "@ostrakon/protocol";
import { resultText } from "../reports/result.js";
import { printable } from "../terminal/printable.js";

type Facts = readonly (readonly [string, string])[];

export const factLines = (facts: Facts): string[] => facts.map(([term, value]) => printable(`${term}: ${value}`));

export const warningLines = (warnings: readonly string[]): string[] =>
  warnings.map((warning) => `Warning: ${printable(warning)}`);

/** Groups of lines, with an empty line after each. */
export const paragraphs = (...groups: readonly (readonly string[])[]): string =>
  groups.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");

export const cardLines = (card: string): string[] => ["Your card is this line, and holds no secret:", card];

function ceremonyLines({ guardians, fingerprints }: GuardianReport): string[] {
  if (!fingerprints) return [];
  return [
    ...guardians.map(({ name, own }, i) => `Guardian ${i + 1}: ${printable(name)}${own ? " (you)" : ""}`),
    `Ceremony fingerprint: ${formatHash(fingerprints.ceremony)}`,
    "Read it aloud with the other guardians and the officer. If anybody has another, stop.",
    `The voting links carry the election's fingerprint: ${fingerprints.election}`,
  ];
}

/** A guardian of several elections has a key file for each. */
export const introduction = ({ manifest: { title, languages, contact } }: GuardianReport, name: string): string =>
  paragraphs(
    factLines([
      ["Election", title[languages[0]]],
      ["Guardian", name],
      ...(contact ? [["Contact", contact] as const] : []),
    ]),
  );

export function reportText(report: GuardianReport): string {
  const { manifest, stage, progress, headline, next, card, warnings, result } = report;
  // After the close, the review has shown the ceremony, and one that got no yes has shown the warnings too.
  return paragraphs(
    [`${headline}.`],
    card ? cardLines(card) : [],
    ["setup", "open"].includes(progress.phase) ? ceremonyLines(report) : [],
    result ? [resultText(manifest, result.counts, result.groups), "", result.summary] : [],
    stage === "unapproved" ? [] : warningLines(warnings),
    [printable(next)],
  );
}

export const reviewText = (review: BoardReview, report: GuardianReport): string =>
  paragraphs(
    ["Voting has closed, and you have checked every entry of the board."],
    ceremonyLines(report),
    factLines([["Closed board", formatHash(review.hash)], ...review.facts]),
    warningLines([...report.warnings, ...review.warnings]),
  );
