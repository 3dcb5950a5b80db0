import type { ValidRecord, Verdict } from "@ostrakon/observer/electionguard-1";
import { printable } from "../terminal/printable.js";

const MAX_TEXT_LENGTH = 100;

/** What no record of this format can show. */
export const CAVEATS: readonly string[] = [
  "The format's hash is ambiguous: it does not escape texts or mark their types, so different data can share a hash.",
  "The candidates' names are left out of the manifest hash, so they can be changed unnoticed. Go by the options' ids.",
  "No proof is bound to its ballot, so selections can be moved between ballots, or copied. Only exact copies are caught.",
  "Write-ins and the details of overvotes (extended_data) are in no hash or proof, and are not checked.",
  "The record names no voters and bears no signature, so it does not show who cast the ballots, or who published it.",
];

/** Quotes a text from the record, so that a name cannot pass for a line of the verdict. */
const quoted = (text: string): string =>
  printable(JSON.stringify(text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}...` : text));

const labelled = ({ id, name }: { id: string; name: string | undefined }): string =>
  name ? `${quoted(id)}  ${quoted(name)}` : quoted(id);

const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ["", heading, ...lines.map((line) => `  - ${printable(line)}`)] : [];

function describeValid({ title, contests, ballots, guardians, extendedBaseHash }: ValidRecord): string[] {
  const undecided = ballots.undecided > 0 ? `, ${ballots.undecided} undecided` : "";
  return [
    `Election ${quoted(title)}`,
    ...contests.flatMap((contest) => [
      "",
      `Contest ${labelled(contest)}`,
      ...contest.options.map((option) => `${String(option.votes).padStart(8)}  ${labelled(option)}`),
    ]),
    "",
    `The ElectionGuard 1.x record is valid. Ballots: ${ballots.cast} cast, ${ballots.spoiled} spoiled${undecided}.`,
    `It was decrypted by ${guardians.present} of ${guardians.count} guardians, with a quorum of ${guardians.quorum}.`,
    `Its extended base hash, to compare with the one published before the vote, is ${extendedBaseHash}.`,
  ];
}

export function verdictText(verdict: Verdict): string {
  if (!verdict.valid && verdict.reason === "unknown-format") {
    return `The record was NOT checked. ${verdict.message}\nThis says nothing against the record. Use a verifier for its version.`;
  }
  const warnings = verdict.warnings.map(({ message }) => message);
  return [
    ...(verdict.valid
      ? describeValid(verdict)
      : [`The ElectionGuard 1.x record is NOT valid. ${printable(verdict.message)}`]),
    ...section("Warnings:", warnings),
    ...section("What this format cannot show:", verdict.valid ? CAVEATS : []),
  ].join("\n");
}
