/** What the guardian's commands print. */
import type { BoardReview, Fact, GuardianReport, Notice } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en as deedWords } from "@ostrakon/locales/changes";
import { en } from "@ostrakon/locales/guardian";
import { formatHash } from "@ostrakon/protocol/encoding";
import { resultText } from "../reports/result.js";
import { printable } from "../terminal/printable.js";

/** A notice can quote the ballot box and other guardians, who must not be able to control the terminal. */
export const noticeText = (...notices: readonly Notice[]): string =>
  printable(notices.map((notice) => describe(en, notice)).join(" "));

export const factLines = (facts: readonly Fact[]): string[] =>
  facts.map((fact) => `${printable(describe(en.terms, fact))}: ${noticeText(fact)}`);

export const warningLines = (warnings: readonly Notice[]): string[] =>
  warnings.map((warning) => `Warning: ${noticeText(warning)}`);

/** Groups of lines, with an empty line after each. */
export const paragraphs = (...groups: readonly (readonly string[])[]): string =>
  groups.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");

export const cardLines = (card: string): string[] => ["Your card is this line, and holds no secret:", card];

function ceremonyLines({ guardians, fingerprints }: GuardianReport): string[] {
  if (!fingerprints) return [];
  return [
    ...guardians.map(({ name, own }, i) => `Guardian ${i + 1}: ${printable(name)}${own ? " (you)" : ""}`),
    `Ceremony fingerprint: ${formatHash(fingerprints.ceremony)}`,
    en["compare-fingerprint"],
    ...(fingerprints.election ? [en["election-fingerprint"]({ fingerprint: fingerprints.election })] : []),
  ];
}

/** Says which election and key file this is about, since a guardian may have several of each. */
export const introductionText = ({ manifest: { title, languages, contact } }: GuardianReport, name: string): string =>
  paragraphs(
    [`Election: ${title[languages[0]]}`, `Guardian: ${name}`, ...(contact ? [`Contact: ${contact}`] : [])].map((line) =>
      printable(line),
    ),
  );

export function reportText(report: GuardianReport): string {
  const { manifest, stage, steps, outlook, progress, next, card, warnings, result } = report;
  // After the close, the review has already shown the ceremony. If the guardian declined, it has just shown the warnings too.
  return paragraphs(
    [`${en.headlines[stage]}.`],
    card ? cardLines(card) : [],
    ["setup", "open"].includes(progress.phase) ? ceremonyLines(report) : [],
    result ? [resultText(manifest, result), "", noticeText(result.summary)] : [],
    stage === "unapproved" ? [] : warningLines(warnings),
    steps.map(({ step, standing }) => `${`${en.standings[standing]}:`.padEnd(12)}${en.steps[step]}`),
    [noticeText(next), ...(outlook ? [noticeText(outlook)] : [])],
  );
}

export const reviewText = (review: BoardReview, report: GuardianReport): string =>
  paragraphs(
    ["Voting has closed, and you have checked every entry of the board."],
    ceremonyLines(report),
    [`Closed board: ${formatHash(review.hash)}`, ...factLines(review.facts)],
    review.deeds.length > 0
      ? ["The office also:", ...review.deeds.map((deed) => `  ${printable(describe(deedWords, deed))}`)]
      : [],
    warningLines([...report.warnings, ...review.warnings]),
  );
