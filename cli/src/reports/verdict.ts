/** What `ostrakon verify` says to a person. */
import { counted, describe, numberInWords, timeInWords } from "@ostrakon/intl";
import { en as changeWords } from "@ostrakon/locales/changes";
import { en as fateWords } from "@ostrakon/locales/fates";
import { en as findingWords } from "@ostrakon/locales/findings";
import { en as outcomeWords } from "@ostrakon/locales/outcome";
import { fingerprintOf, type Board, type Change, type Contest } from "@ostrakon/protocol";
import { explainChange, isKept, type Audit, type Fate, type Verdict } from "@ostrakon/protocol/verification";
import { printable } from "../terminal/printable.js";
import { resultText } from "./result.js";

type ValidRecord = Extract<Verdict, { valid: true }>;

function electionText({ state: { setup, changes, guardianNames } }: Board, verdict: Verdict): string[] {
  const { manifest } = setup;
  const inWords = (change: Change): string =>
    explainChange(change, manifest, guardianNames)
      .map((sentence) => describe(changeWords, sentence))
      .join(" ");
  const log = changes.flatMap((change) => [
    `  ${printable(timeInWords(change.time, manifest.timezone))}, entry ${change.position}`,
    `    ${printable(inWords(change))}`,
  ]);
  return [
    `${printable(manifest.title[manifest.languages[0]])}${manifest.trial ? " (a trial, not a real election)" : ""}`,
    ...(verdict.valid && !verdict.cancelled ? [resultText(manifest, verdict)] : []),
    ...(log.length > 0 ? [["What the office did:", ...log].join("\n")] : []),
  ];
}

function validText(verdict: ValidRecord): string[] {
  const { manifest, entries, turnout, voters, invalid = [], unconfirmed, changes, cancelled } = verdict;
  const voted = `${numberInWords(turnout)} of ${counted(voters, "voter")}`;
  if (cancelled) {
    return [
      `The record is valid: ${numberInWords(entries)} entries. The election was CANCELLED, so it has no result.`,
      ...(turnout > 0 ? [`${voted} had voted, and no vote was decrypted.`] : []),
    ];
  }
  const annulled = changes.reduce((sum, change) => sum + (("annulled" in change && change.annulled) || 0), 0);
  const withheld = Object.keys(verdict.withheld);
  const spoilt =
    manifest.format === 1 ? "Ballots that were no valid vote" : "Answers to a contest that were no valid vote";
  return [
    `The record is valid: ${numberInWords(entries)} entries, and ${voted} voted.`,
    ...(withheld.length > 0
      ? [`Contests whose counts are withheld, to keep votes secret: ${withheld.join(", ")}.`]
      : []),
    ...(invalid.length > 0 ? [`${spoilt}, and count for nothing: ${invalid.length}. --json lists them.`] : []),
    ...(annulled > 0 ? [`Ballots that were annulled, and do not count: ${annulled}.`] : []),
    ...(unconfirmed ? [`Ballots that were sent but never confirmed, and do not count: ${unconfirmed}.`] : []),
  ];
}

/** The contests whose written names the office has yet to merge, where the record ends with that. */
export function findUnmergedContests({ verdict, board }: Audit): Contest[] {
  if (verdict.valid || verdict.reason !== "incomplete" || !board) return [];
  const { setup, tally } = board.state;
  return setup.manifest.contests.filter(({ id }) => Object.hasOwn(tally?.writeIns?.unmerged ?? {}, id));
}

function findingText(audit: Audit): string[] {
  const { verdict, board } = audit;
  if (verdict.valid) return validText(verdict);
  const finding = printable(describe(findingWords, verdict.problem));
  if (verdict.reason === "unknown-format") {
    return [`The record was NOT checked. ${finding}`, "Verify it with a newer Ostrakon."];
  }
  if (verdict.entry === 0 && !verdict.kind && verdict.reason === "malformed") {
    return [
      `The file is not a record, or its first line is damaged. ${finding}`,
      "Name a record's folder or its board.jsonl. Unpack an archive first.",
    ];
  }
  if (verdict.reason !== "incomplete" || !board) {
    const next =
      verdict.reason === "wrong-election"
        ? "Get the record from the public page of the election that you mean."
        : "Do not rely on its result. If a fresh copy fails too, keep it and show it to the election's office and guardians.";
    return [`The record is NOT valid. ${finding}`, next];
  }
  const { turnout, eligibleCount, setup } = board.state;
  const titles = findUnmergedContests(audit).map(({ title }) => printable(title[setup.manifest.languages[0]]));
  return [
    "The record is NOT complete: it ends before the result, so it was cut off or the election is not counted yet.",
    `As far as it goes it is in order: ${counted(board.length, "entry", "entries")}, and ${numberInWords(turnout)} of ${counted(eligibleCount, "voter")} voted.`,
    ...(titles.length > 0 ? [outcomeWords["awaits-merge"]({ titles })] : []),
    "Download it again once there is a result, and verify that.",
  ];
}

function receiptText(file: string, fate: Fate, { state }: Board): string {
  const { headline, detail } = fateWords[fate.standing];
  const { standing, tracker, position, annulledAt } = fate;
  const mayChange = isKept(fate) && standing !== "annulled" && !state.closedBoard && state.phase !== "cancelled";
  const annulment = annulledAt === undefined ? "" : `, annulled by entry ${annulledAt}`;
  return [
    `${printable(file)}: ${headline}`,
    `  ${detail}`,
    ...(mayChange ? ["  This record ends before the close, so that may still change."] : []),
    `  Tracker ${tracker}${position === undefined ? "" : `, entry ${position}`}${annulment}`,
  ].join("\n");
}

/** `files` are the receipts' file names. `compared` says whether the user gave a fingerprint. */
export function verdictText(audit: Audit, files: readonly string[], compared: boolean): string {
  const { verdict, board, fates = [] } = audit;
  const finding = findingText(audit);
  if (!board) return [...finding, ...(files.length > 0 ? ["No receipt was checked against it."] : [])].join("\n");
  const { election, phase } = board.state;
  const fingerprint = !election
    ? `The election ${phase === "cancelled" ? "never had a key" : "has no key yet"}, and so no fingerprint to compare.`
    : compared
      ? `Its fingerprint is the one that you gave: ${fingerprintOf(election)}.`
      : `Its fingerprint, to compare with the one in the voting links, is ${fingerprintOf(election)}.`;
  return [
    ...electionText(board, verdict),
    [...finding, fingerprint].join("\n"),
    ...fates.map((fate, i) => receiptText(files[i], fate, board)),
  ].join("\n\n");
}
