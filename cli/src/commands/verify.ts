import { createEngine } from "@ostrakon/crypto-lib/engine";
import { standingsOf, verifyRecord, type Text, type ValidRecord } from "@ostrakon/protocol";
import { findElectionGuardRecord } from "../electionguard-1/folder.js";
import { verifyElectionGuard } from "../electionguard-1/verify.js";
import { EXIT } from "../errors.js";
import { openRecord } from "../files.js";
import { printable, printableJson } from "../printable.js";
import { showProgress } from "../progress.js";

function describe({ manifest, counts, turnout, voters, entries, fingerprint }: ValidRecord): string {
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
    `Its fingerprint, to compare with the one in the voting links, is ${fingerprint}.`,
  ].join("\n");
}

export async function verify(path: string, { json }: { readonly json?: boolean }): Promise<void> {
  const electionGuard = await findElectionGuardRecord(path);
  if (electionGuard) return verifyElectionGuard(electionGuard, json);
  const progress = showProgress("Verifying");
  const source = await openRecord(path, progress.update);
  const engine = await createEngine();
  const verdict = await verifyRecord(engine, source).finally(() => engine.close());
  progress.end();
  if (json) console.log(printableJson({ ...verdict, manifest: undefined }));
  else console.log(verdict.valid ? describe(verdict) : `The record is NOT valid. ${printable(verdict.message)}`);
  process.exitCode = verdict.valid ? EXIT.fine : EXIT.failed;
}
