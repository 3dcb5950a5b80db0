import { verifyRecord, type RecordFiles } from "@ostrakon/observer/electionguard-1";
import { withContext } from "../context.js";
import { EXIT } from "../errors.js";
import { printableJson } from "../terminal/printable.js";
import { showProgress } from "../terminal/progress.js";
import { CAVEATS, verdictText } from "./report.js";

export async function verifyElectionGuard(files: RecordFiles, json?: boolean): Promise<void> {
  const progress = showProgress("Verifying");
  const verdict = await withContext(({ engine }) => verifyRecord(engine, files, progress.update)).finally(() => {
    progress.end();
  });
  console.log(json ? printableJson({ ...verdict, caveats: CAVEATS }) : verdictText(verdict));
  process.exitCode = verdict.valid ? EXIT.fine : EXIT.failed;
  if (!verdict.valid && verdict.reason === "unknown-format") process.exitCode = EXIT.unusable;
}
