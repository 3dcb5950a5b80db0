/** What `ostrakon verify` says to a person. */
import { counted, describe, numberInWords, timeInWords } from "@ostrakon/intl";
import { en as changeWords } from "@ostrakon/locales/changes";
import { en as fateWords } from "@ostrakon/locales/fates";
import { en as findingWords } from "@ostrakon/locales/findings";
import { fingerprintOf, type Board, type Change } from "@ostrakon/protocol";
import { explainChange, isKept, type Audit, type Fate, type Verdict } from "@ostrakon/protocol/verification";
import { printable } from "../terminal/printable.js";
import { resultText } from "./result.js";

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

function findingText({ verdict, board }: Audit): string[] {
  if (verdict.valid) {
    const { entries, turnout, voters, invalid = [], unconfirmed } = verdict;
    return [
      `The record is valid: ${numberInWords(entries)} entries, and ${numberInWords(turnout)} of ${counted(voters, "voter")} voted.`,
      ...(invalid.length > 0
        ? [`Ballots that were no valid vote, and count for nothing: ${invalid.length}. --json lists them.`]
        : []),
      ...(unconfirmed ? [`Ballots that were sent but never confirmed, and do not count: ${unconfirmed}.`] : []),
    ];
  }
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
  const { turnout, voters } = board.state;
  return [
    "The record is NOT complete: it ends before the result, so it was cut off or the election is not counted yet.",
    `As far as it goes it is in order: ${counted(board.length, "entry", "entries")}, and ${numberInWords(turnout)} of ${counted(voters.length, "voter")} voted.`,
    "Download it again once there is a result, and verify that.",
  ];
}

function receiptText(file: string, fate: Fate, { state }: Board): string {
  const { headline, detail } = fateWords[fate.standing];
  const { tracker, position } = fate;
  return [
    `${printable(file)}: ${headline}`,
    `  ${detail}`,
    ...(isKept(fate) && !state.closedBoard ? ["  This record ends before the close, so that may still change."] : []),
    `  Tracker ${tracker}${position === undefined ? "" : `, entry ${position}`}`,
  ].join("\n");
}

/** `files` are the receipts' file names. `compared` says whether the user gave a fingerprint. */
export function verdictText(audit: Audit, files: readonly string[], compared: boolean): string {
  const { verdict, board, fates = [] } = audit;
  const finding = findingText(audit);
  if (!board) return [...finding, ...(files.length > 0 ? ["No receipt was checked against it."] : [])].join("\n");
  const { election } = board.state;
  const fingerprint = !election
    ? "The election has no key yet, and so no fingerprint to compare."
    : compared
      ? `Its fingerprint is the one that you gave: ${fingerprintOf(election)}.`
      : `Its fingerprint, to compare with the one in the voting links, is ${fingerprintOf(election)}.`;
  return [
    ...electionText(board, verdict),
    [...finding, fingerprint].join("\n"),
    ...fates.map((fate, i) => receiptText(files[i], fate, board)),
  ].join("\n\n");
}
