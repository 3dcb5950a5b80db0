import { createEngine } from "@ostrakon/crypto-lib/engine";
import { standingsOf, verifyRecord, type Text, type ValidRecord } from "@ostrakon/protocol";
import { ballotsCsv } from "../ballots-csv.js";
import { findElectionGuardRecord } from "../electionguard-1/folder.js";
import { verifyElectionGuard } from "../electionguard-1/verify.js";
import { EXIT, UsageError } from "../errors.js";
import { isSameFile, openRecord, writeWhole } from "../files.js";
import { printable, printableJson } from "../printable.js";
import { showProgress } from "../progress.js";

export interface VerifyFlags {
  readonly json?: boolean;
  readonly csv?: string;
}

const ONLY_SUMS = "--csv is for mixed and return-codes elections. In this record only sums are decrypted.";

function describe(record: ValidRecord): string {
  const { manifest, counts, turnout, voters, entries, fingerprint, invalid = [], unconfirmed } = record;
  const text = (translations: Text): string => printable(translations[manifest.languages[0]]);
  const notes = { won: "  (wins)", tied: "  (tied)", lost: "" };
  const contests = manifest.contests.flatMap((contest) => [
    "",
    text(contest.title),
    ...standingsOf(contest, counts).map(
      ({ option, votes, outcome }) => `${String(votes).padStart(8)}  ${text(option.name)}${notes[outcome]}`,
    ),
  ]);
  return [
    `${text(manifest.title)}${manifest.trial ? " (a trial, not a real election)" : ""}`,
    ...contests,
    "",
    `The record is valid: ${entries} entries, and ${turnout} of ${voters} voters voted.`,
    ...(invalid.length > 0
      ? [`Ballots that were no valid vote, and count for nothing: ${invalid.length}. --json lists them.`]
      : []),
    ...(unconfirmed ? [`Ballots that were sent but never confirmed, and do not count: ${unconfirmed}.`] : []),
    `Its fingerprint, to compare with the one in the voting links, is ${fingerprint}.`,
  ].join("\n");
}

export async function verify(path: string, { json, csv }: VerifyFlags): Promise<void> {
  if (csv && (csv.toLowerCase().endsWith(".jsonl") || isSameFile(csv, path)))
    throw new UsageError("--csv names the file to write, which must not be a record.");
  const electionGuard = await findElectionGuardRecord(path);
  if (electionGuard && csv) throw new UsageError(ONLY_SUMS);
  if (electionGuard) return verifyElectionGuard(electionGuard, json);
  const progress = showProgress("Verifying");
  const source = await openRecord(path, progress.update);
  const engine = await createEngine();
  const verdict = await verifyRecord(engine, source).finally(() => engine.close());
  progress.end();
  if (json) console.log(printableJson({ ...verdict, manifest: undefined, ballots: undefined }));
  else console.log(verdict.valid ? describe(verdict) : `The record is NOT valid. ${printable(verdict.message)}`);
  process.exitCode = verdict.valid ? EXIT.fine : EXIT.failed;
  if (!csv || !verdict.valid) return;
  if (!verdict.ballots) throw new UsageError(ONLY_SUMS);
  await writeWhole(csv, ballotsCsv(verdict.manifest, verdict.ballots));
}
