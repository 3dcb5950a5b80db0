import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/findings";
import type { AuditorOptions, Receipt } from "@ostrakon/protocol";
import { auditRecord, isKept } from "@ostrakon/protocol/verification";
import { findElectionGuardRecord } from "../electionguard-1/folder.js";
import { verifyElectionGuard } from "../electionguard-1/verify.js";
import { withCheckers } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { loadReceipt, openRecord } from "../files/record.js";
import { checkExports, ONLY_SUMS, writeExports, type ExportFlags } from "../files/exports.js";
import { printableJson } from "../terminal/printable.js";
import { TaskBar } from "../terminal/progress.js";
import { findUnmergedContests, verdictText } from "../reports/verdict.js";
import { parseFingerprint } from "../typed-hashes.js";

export interface VerifyFlags extends ExportFlags {
  readonly json?: boolean;
  readonly receipt?: readonly string[];
  readonly fingerprint?: string;
}

export async function verify(path: string, flags: VerifyFlags): Promise<void> {
  const { json, csv, receipt: files = [] } = flags;
  checkExports(flags, [path, ...files]);
  const fingerprint = parseFingerprint(flags.fingerprint);
  const electionGuard = await findElectionGuardRecord(path);
  if (electionGuard && csv) throw new UsageError(ONLY_SUMS);
  if (electionGuard && (fingerprint || files.length > 0))
    throw new UsageError(
      "--receipt and --fingerprint are for Ostrakon's records, and this is one of ElectionGuard 1.x.",
    );
  if (electionGuard && (flags.counts ?? flags.blt))
    throw new UsageError("--counts and --blt are for Ostrakon's records, and this is one of ElectionGuard 1.x.");
  if (electionGuard) return verifyElectionGuard(electionGuard, json);
  const receipts: Receipt[] = [];
  for (const file of files) receipts.push(await loadReceipt(file));

  const progress = new TaskBar();
  const source = await openRecord(path, (done, total) => {
    progress.update("Verifying", done, total);
  });
  const onShuffle: AuditorOptions["onShuffle"] = ({ position, stage }, done, total) => {
    progress.update(`Checking the shuffle in entry ${position}, step ${stage}`, done, total);
  };
  const options = { fingerprint, receipts, onShuffle };
  const audit = await withCheckers(({ engine }, checkers) => auditRecord(engine, source, { ...options, checkers }));
  progress.end();

  const { verdict, fates = [] } = audit;
  const checked = files.length > 0 ? fates.map((fate, i) => ({ file: files[i], ...fate })) : undefined;
  const unmerged = findUnmergedContests(audit);
  const awaitsMerge = unmerged.length > 0 ? unmerged.map(({ id }) => id) : undefined;
  const fields = verdict.valid
    ? { ...verdict, manifest: undefined, ballots: undefined }
    : { ...verdict, problem: undefined, message: describe(en, verdict.problem), awaitsMerge };
  if (json) console.log(printableJson({ ...fields, receipts: checked }));
  else console.log(verdictText(audit, files, fingerprint !== undefined));
  process.exitCode = verdict.valid && fates.every(isKept) ? EXIT.fine : EXIT.failed;
  if (!verdict.valid && verdict.reason === "unknown-format") process.exitCode = EXIT.unusable;
  if (verdict.valid) await writeExports(verdict, flags);
}
