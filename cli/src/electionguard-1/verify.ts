import { createEngine } from "@ostrakon/crypto-lib/engine";
import { verifyRecord, type RecordFiles } from "@ostrakon/protocol/electionguard-1";
import { EXIT } from "../errors.js";
import { printableJson } from "../printable.js";
import { showProgress } from "../progress.js";
import { asText } from "./report.js";

export async function verifyElectionGuard(files: RecordFiles, json?: boolean): Promise<void> {
  const progress = showProgress("Verifying");
  const engine = await createEngine();
  const verdict = await verifyRecord(engine, files, progress.update).finally(() => {
    progress.end();
    return engine.close();
  });
  console.log(json ? printableJson(verdict) : asText(verdict));
  process.exitCode = verdict.valid ? EXIT.fine : EXIT.failed;
}
