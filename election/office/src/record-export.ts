import { boardSourceOf, withRecordFolder } from "@ostrakon/observer";
import { Chain, Refusal, type Entry, type Manifest } from "@ostrakon/protocol";
import { readCheckedEntries, readLastEntry } from "@ostrakon/transport";
import { hasFinalCopy, updateCopy } from "./board-copy.js";
import { loadContext, readStoredElection, type Environment, type OfficeContext } from "./context.js";
import { readFinishedOverview } from "./finishing.js";
import { OfficeError } from "./office-error.js";
import { reconcileIfNeeded } from "./reconcile.js";
import { recordFolderIn, withStore } from "./storage/folder.js";

export interface ExportedRecord {
  readonly entries: number;
  readonly hasResult: boolean;
  readonly isCancelled: boolean;
  /** The result waits for the office to merge the names that were written in. */
  readonly awaitsMerge: boolean;
  /** The office is finished, so its copy of the board no longer grows. */
  readonly isFinished: boolean;
  /** What a verifier should be given with the record. Undefined before the opening. */
  readonly fingerprint: string | undefined;
}

type Save = (lines: AsyncIterable<string>) => Promise<unknown>;

/** Resolves to the last entry that it has saved. */
async function saveCopy({ folder, progress }: Environment, manifest: Manifest, save: Save): Promise<Entry | undefined> {
  const record = recordFolderIn(folder);
  const total = 1 + ((await withRecordFolder(record, (copy) => readLastEntry(copy, manifest)))?.position ?? 0);
  const report = progress("write-record");
  let last: Entry | undefined;
  async function* readLines(): AsyncIterable<string> {
    for await (const { line, entry } of readCheckedEntries(new Chain(manifest), boardSourceOf(record)(0))) {
      last = entry;
      report(entry.position + 1, total);
      yield `${line}\n`;
    }
    if (!last) throw new Refusal("incomplete", "It has no entry.");
  }
  await save(readLines()).catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError("copy-damaged", { detail: error.message, record }) : error;
  });
  return last;
}

async function catchUpCopy(context: OfficeContext): Promise<Pick<ExportedRecord, "fingerprint" | "awaitsMerge">> {
  // Such a board takes nothing more, so the box need not be there any longer.
  const status = (await hasFinalCopy(context)) ? undefined : await reconcileIfNeeded(context);
  if (status) await updateCopy(context);
  return { fingerprint: context.signer.fingerprint, awaitsMerge: status?.spellings !== undefined };
}

/** Hands `save` the lines of the office's own copy of the board. The folder may be finished. */
export const exportRecord = (environment: Environment, save: Save): Promise<ExportedRecord> =>
  withStore(environment, undefined, async (store) => {
    const finished = await readFinishedOverview(environment);
    const { fingerprint, awaitsMerge } = finished
      ? { ...finished, awaitsMerge: false }
      : await catchUpCopy(await loadContext(environment, store));
    const { manifest } = await readStoredElection({ ...environment, store });
    const { kind, position = -1 } = (await saveCopy(environment, manifest, save)) ?? {};
    const ending = { hasResult: kind === "result", isCancelled: kind === "cancel", isFinished: finished !== undefined };
    return { entries: position + 1, ...ending, awaitsMerge, fingerprint };
  });
