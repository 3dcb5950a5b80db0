import { boardSourceOf } from "@ostrakon/observer";
import { Chain, Refusal } from "@ostrakon/protocol";
import { readCheckedEntries } from "@ostrakon/transport";
import { readLastCopiedEntry, updateCopy } from "./board-copy.js";
import type { OfficeContext } from "./context.js";
import { OfficeError } from "./office-error.js";
import { reconcileIfNeeded } from "./reconcile.js";

export interface ExportedRecord {
  readonly entries: number;
  readonly hasResult: boolean;
  /** What a verifier should be given with the record. Undefined before the opening. */
  readonly fingerprint: string | undefined;
}

/** Hands `save` the lines of the office's own copy of the board. */
export async function exportRecord(
  context: OfficeContext,
  save: (lines: AsyncIterable<string>) => Promise<unknown>,
): Promise<ExportedRecord> {
  const { manifest, record, signer } = context;
  // A board with its result takes nothing more, so the box need not be there any longer.
  if ((await readLastCopiedEntry(context))?.kind !== "result") {
    await reconcileIfNeeded(context);
    await updateCopy(context);
  }
  const last = await readLastCopiedEntry(context);
  const chain = new Chain(manifest);
  const report = context.progress("write-record");
  async function* readLines(): AsyncIterable<string> {
    for await (const { line } of readCheckedEntries(chain, boardSourceOf(record)(0))) {
      report(chain.length, 1 + (last?.position ?? 0));
      yield `${line}\n`;
    }
  }
  await save(readLines()).catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError("copy-damaged", { detail: error.message, record }) : error;
  });
  return { entries: chain.length, hasResult: last?.kind === "result", fingerprint: signer.fingerprint };
}
