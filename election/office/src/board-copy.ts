/** The office's own copy of the board, and what that copy shows the box to have lost (docs/recovery.md). */
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "@ostrakon/observer";
import { entryOf, hashOfReceipt, isVoterMessage, parseEntry, receiptOf, Refusal } from "@ostrakon/protocol";
import type { Entry, Status } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { countMissingVoters, readLastEntry, readLineAt, updateBoardCopy } from "@ostrakon/transport";
import type { BoardCopy, KeptBoard } from "@ostrakon/transport";
import { fetchStatus, type OfficeContext } from "./context.js";
import { OfficeError, problemOf } from "./office-error.js";

/** Set before the office first signs for a decryption. The message log would forget a round that the box refused. */
const COUNTING_BEGUN = "counting begun";

const givenUpSetting = (closedBoard: string): string => `gave up the closed board ${closedBoard}`;

/** Guardians who signed that board take no other, so the office must recognise it if it turns up again. */
export const noteCloseGivenUp = ({ store, signer }: OfficeContext): Promise<void> =>
  store.writeSetting(givenUpSetting(signer.closedBoard ?? ""), true);

export const readLastCopiedEntry = ({ record, manifest }: OfficeContext): Promise<Entry | undefined> =>
  withRecordFolder(record, (copy) => readLastEntry(copy, manifest));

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
    const { entries } = await fetchStatus(context);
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

async function hasCopyOfClosedBoard({ signer, record }: OfficeContext): Promise<boolean> {
  const close = signer.accepted("close").at(0)?.receipt;
  if (!close) return false;
  const line = await withRecordFolder(record, (copy) => readLineAt(copy.lines, close.position));
  return line !== undefined && hashOfReceipt(receiptOf(parseEntry(line))) === hashOfReceipt(close);
}

/** After this there is no second close, since counting a board with one ballot less would give that vote away. */
export async function commitToClosedBoard(context: OfficeContext): Promise<void> {
  await updateCopy(context);
  await context.store.writeSetting(COUNTING_BEGUN, true);
}

async function diagnoseLostClose(context: OfficeContext, { closedBoard = "" }: Status): Promise<OfficeError> {
  const { signer, store, record } = context;
  const isCounting = signer.accepted("round").length > 0 || (await store.readSetting(COUNTING_BEGUN));
  if (!isCounting && (await store.readSetting(givenUpSetting(closedBoard)))) return new OfficeError("first-close-back");
  if (await hasCopyOfClosedBoard(context)) return new OfficeError("close-lost", { record });
  return new OfficeError(isCounting ? "counted-close-lost" : "close-and-copy-lost");
}

/** Refuses a box that has lost entries which the office cannot send again, since any new entry would take their place. */
export async function demandNothingLost(context: OfficeContext, status: Status): Promise<void> {
  const { signer, record } = context;
  const lacksClose = signer.closedBoard !== undefined && status.closedBoard !== signer.closedBoard;
  const count = 1 + ((await readLastCopiedEntry(context))?.position ?? -1) - status.entries;
  if (!lacksClose && count <= 0) return;
  const outcome = await updateCopy(context);
  if (lacksClose) throw await diagnoseLostClose(context, status);
  if (outcome === "level" || outcome === "set-aside") return;
  if (signer.closedBoard) throw new OfficeError("entries-lost", { count, record });
  for await (const line of boardSourceOf(record)(status.entries))
    if (isVoterMessage(parseEntry(line).kind)) throw new OfficeError("ballots-lost", { count, record });
}

/** Goes on with the box's board as it is. The old copy is kept, since it proves the loss. */
export const setCopyAside = ({ record }: OfficeContext): Promise<void> =>
  withRecordFolder(record, (copy) => copy.setAside());
