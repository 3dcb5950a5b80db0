/** A box that does not have the board which the office has closed (docs/recovery.md, "A lost close"). */
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "@ostrakon/observer";
import { hashOfReceipt, receiptOf, type BoardSource, type OfficeBody, type Status } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { parseSignedEntry, readLastEntry, readLineAt } from "@ostrakon/transport";
import type { OfficeContext } from "./context.js";
import { OfficeError } from "./office-error.js";

/** The setting that holds the `SignedClose`. The message log would forget a close that the box refused. */
export const SIGNED_CLOSE = "signed close";

export interface SignedClose extends Required<OfficeBody<"close">> {
  /** The position of the entry that it names. */
  readonly position: number;
}

/**
 * Once this is set, the office stands by its closed board. Format 1 sets it before signing for a decryption, since the
 * message log would forget a round that the box refused.
 */
export const COUNTING_BEGUN = "counting begun";

type UpdateCopy = () => Promise<unknown>;

const givenUpSetting = (closedBoard: string): string => `gave up the closed board ${closedBoard}`;

const hasGivenUp = async ({ store }: OfficeContext, closedBoard = ""): Promise<boolean> =>
  (await store.readSetting(givenUpSetting(closedBoard))) !== undefined;

const closedBoardBy = ({ sequence, previous }: SignedClose): string => digestOf({ sequence, previous });

/** The close of format 2 that the office stands by. A folder from a backup has it only in its log. */
async function readSignedClose({ signer, store }: OfficeContext): Promise<SignedClose | undefined> {
  const { body, receipt } = signer.accepted("close").at(0) ?? {};
  if (!body?.previous || !receipt) return store.readSetting<SignedClose>(SIGNED_CLOSE);
  return { sequence: body.sequence, previous: body.previous, position: receipt.position - 1 };
}

async function hasEntry({ manifest }: OfficeContext, board: BoardSource, at: number, hash: string): Promise<boolean> {
  const entry = parseSignedEntry((await readLineAt(board, at)) ?? "", manifest);
  return entry !== undefined && hashOfReceipt(receiptOf(entry)) === hash;
}

/** Whether the office's copy has this entry, or one that it has set aside. */
async function hasCopyOf(context: OfficeContext, position: number, hash: string): Promise<boolean> {
  const { record } = context;
  if (await withRecordFolder(record, (copy) => hasEntry(context, copy.lines, position, hash))) return true;
  for (const folder of await listEarlierCopies(record))
    if (await hasEntry(context, boardSourceOf(folder), position, hash)) return true;
  return false;
}

/** Nothing is counted before the office's `round`, so until then it may close again. */
async function diagnoseFormat1(
  context: OfficeContext,
  status: Status,
  updateCopy: UpdateCopy,
): Promise<OfficeError | undefined> {
  const { signer, store, record } = context;
  const close = signer.accepted("close").at(0)?.receipt;
  if (!close || status.closedBoard === signer.closedBoard) return undefined;
  await updateCopy();
  const isCounting = signer.has("round") || (await store.readSetting(COUNTING_BEGUN));
  if (!isCounting && (await hasGivenUp(context, status.closedBoard))) return new OfficeError("first-close-back");
  if (await hasCopyOf(context, close.position, hashOfReceipt(close))) return new OfficeError("close-lost", { record });
  return new OfficeError(isCounting ? "counted-close-lost" : "close-and-copy-lost");
}

/** Guardians count as soon as they see a close, even one whose receipt never reached the office. */
async function diagnoseFormat2(
  context: OfficeContext,
  status: Status,
  updateCopy: UpdateCopy,
): Promise<OfficeError | undefined> {
  const { signer, store, record, box, manifest } = context;
  const close = await readSignedClose(context);
  if (!close || status.closedBoard === closedBoardBy(close)) return undefined;
  const { position, previous } = close;
  const wasAccepted = signer.has("close");
  if (!wasAccepted && (await hasGivenUp(context, closedBoardBy(close))) && !status.closedBoard) return undefined;
  if (status.entries === position + 1 && (await hasEntry(context, box.board(manifest.id), position, previous))) {
    if (!wasAccepted) return undefined;
    await updateCopy();
    const last = await withRecordFolder(record, (copy) => readLastEntry(copy, manifest));
    const hasGuardiansWork = last !== undefined && last.position > position + 1;
    return new OfficeError(hasGuardiansWork ? "close-lost" : "only-close-lost", { record });
  }
  const isCounting = await store.readSetting(COUNTING_BEGUN);
  if (!isCounting && (await hasGivenUp(context, status.closedBoard))) return new OfficeError("first-close-back");
  // The copy is not updated here. It would follow a box that has gone on, and set the named board aside.
  if (await hasCopyOf(context, position, previous))
    return new OfficeError(wasAccepted ? "close-lost" : "board-of-close-lost", { record });
  // A guardian attests one board, and a quorum is a majority, so at most one of the two can be counted.
  return new OfficeError(isCounting ? "close-may-be-counted" : "close-and-copy-lost");
}

export async function demandCloseNotLost(
  context: OfficeContext,
  status: Status,
  updateCopy: UpdateCopy,
): Promise<void> {
  const error = await (context.manifest.format === 1 ? diagnoseFormat1 : diagnoseFormat2)(context, status, updateCopy);
  if (error) throw error;
}

/** Call this before the log forgets the close, so that the next one is the same wherever it can be. */
export async function rememberClose(context: OfficeContext): Promise<void> {
  const close = await readSignedClose(context);
  if (close) await context.store.writeSetting(SIGNED_CLOSE, close);
}

/** Guardians who signed that board take no other, so the office must recognise it if it turns up again. */
export async function noteCloseGivenUp(context: OfficeContext): Promise<void> {
  const close = await readSignedClose(context);
  const closedBoard = close ? closedBoardBy(close) : context.signer.closedBoard;
  await rememberClose(context);
  await context.store.writeSetting(givenUpSetting(closedBoard ?? ""), close ?? true);
}

/** Stands by the close of this board again, which the office had given up. */
export async function returnToClose({ store, manifest }: OfficeContext, closedBoard = ""): Promise<void> {
  const close = await store.readSetting(givenUpSetting(closedBoard));
  if (close && manifest.format !== 1) await store.writeSetting(SIGNED_CLOSE, close);
}
