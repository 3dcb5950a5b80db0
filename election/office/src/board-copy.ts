/** The office's own copy of the board, and what that copy shows the box to have lost (docs/recovery.md). */
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "@ostrakon/observer";
import { entryOf, hashOfReceipt, isVoterMessage, parseEntry, receiptOf, Refusal } from "@ostrakon/protocol";
import type { Entry, Status } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { countMissingVoters, readLastEntry, updateBoardCopy } from "@ostrakon/transport";
import type { BoardCopy, KeptBoard } from "@ostrakon/transport";
import { fetchStatus, type OfficeContext } from "./context.js";
import { COUNTING_BEGUN, demandCloseNotLost } from "./lost-close.js";
import { OfficeError, problemOf } from "./office-error.js";

export const readLastCopiedEntry = ({ record, manifest }: OfficeContext): Promise<Entry | undefined> =>
  withRecordFolder(record, (copy) => readLastEntry(copy, manifest));

/** Whether the copy ends in the result or the cancellation, after which a board takes nothing more. */
export const hasFinalCopy = async (context: OfficeContext): Promise<boolean> =>
  ["result", "cancel"].includes((await readLastCopiedEntry(context))?.kind ?? "");

/** A guardian attests one closed board, so with too few others left, no second close could be counted. */
async function noteAttestations({ manifest, signer, store }: OfficeContext, status: Status): Promise<void> {
  if (manifest.format === 1 || !status.closedBoard || status.closedBoard !== signer.closedBoard) return;
  const free = status.guardians.filter(({ attested }) => !attested).length;
  if (free < manifest.guardians.quorum) await store.writeSetting(COUNTING_BEGUN, true);
}

/** The office can rebuild the close's entry from its message and its receipt, without the box. */
async function appendOwnClose({ signer, manifest }: OfficeContext, copy: BoardCopy): Promise<void> {
  const close = signer.accepted("close").at(0);
  const last = close && (await readLastEntry(copy, manifest));
  if (!last || hashOfReceipt(receiptOf(last)) !== close.receipt.previous) return;
  const { body, receipt } = close;
  await copy.append([canonicalJson(entryOf({ kind: "close", body, signature: receipt.signature }, receipt))]);
}

/** Brings the copy up to the box's board. */
export const updateCopy = (context: OfficeContext): Promise<KeptBoard> =>
  withRecordFolder(context.record, async (copy) => {
    const { box, manifest, record } = context;
    await appendOwnClose(context, copy);
    // The status is fetched after the copy is opened, or a copy that another process has just extended would seem ahead.
    const status = await fetchStatus(context);
    const { entries } = status;
    await noteAttestations(context, status);
    const report = context.progress("copy-board");
    const outcome = await updateBoardCopy(copy, manifest, box.board(manifest.id), entries, (done) => {
      report(done, entries);
    }).catch((error: unknown) => {
      throw error instanceof Refusal ? new OfficeError("board-damaged", { detail: error.message }) : error;
    });
    await appendOwnClose(context, copy);
    const count = outcome === "set-aside" ? await countMissingBallots(context) : 0;
    if (count > 0) context.warn(problemOf("ballots-missing", { count, record, refused: false }));
    return outcome;
  });

/** Counts the voters whose ballots the office has seen, and without which the box has gone on. */
export async function countMissingBallots({ record, manifest }: OfficeContext): Promise<number> {
  const earlier = (await listEarlierCopies(record)).map(boardSourceOf);
  return countMissingVoters(boardSourceOf(record), earlier, manifest);
}

/** After this there is no second close, since counting a board with one ballot less would give that vote away. */
export async function commitToClosedBoard(context: OfficeContext): Promise<void> {
  await updateCopy(context);
  await context.store.writeSetting(COUNTING_BEGUN, true);
}

/** Refuses a box that has lost entries which the office cannot send again, since any new entry would take their place. */
export async function demandNothingLost(context: OfficeContext, status: Status): Promise<void> {
  const { signer, record } = context;
  // No ballot of a cancelled election counts, and a box that has lost the cancellation must get it back at once.
  if (signer.has("cancel")) return;
  await demandCloseNotLost(context, status, () => updateCopy(context));
  const count = 1 + ((await readLastCopiedEntry(context))?.position ?? -1) - status.entries;
  if (count <= 0) return;
  const outcome = await updateCopy(context);
  if (outcome === "level" || outcome === "set-aside") return;
  if (signer.closedBoard) throw new OfficeError("entries-lost", { count, record });
  for await (const line of boardSourceOf(record)(status.entries))
    if (isVoterMessage(parseEntry(line).kind)) throw new OfficeError("ballots-lost", { count, record });
}

/** Goes on with the box's board as it is. The old copy is kept, since it proves the loss. */
export const setCopyAside = ({ record }: OfficeContext): Promise<void> =>
  withRecordFolder(record, (copy) => copy.setAside());
