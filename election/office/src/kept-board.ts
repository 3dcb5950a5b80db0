/** The office's own copy of the board, and what it shows that the box has lost (docs/recovery.md). */
import { counted } from "@ostrakon/intl";
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "@ostrakon/observer";
import { canonicalJson, entryOf, hashOfReceipt, isVoterMessage, parseEntry, receiptOf } from "@ostrakon/protocol";
import { Refusal } from "@ostrakon/protocol";
import type { Entry, Status } from "@ostrakon/protocol";
import { countMissingVoters, readLastEntry, readLineAt, updateBoardCopy } from "@ostrakon/transport";
import type { BoardCopy, KeptBoard } from "@ostrakon/transport";
import { FirstCloseBack, LostBallots, LostClose, OfficeError } from "./office-error.js";
import { fetchStatus, recordFolderAt, restoreAdviceAt, type OfficeContext } from "./storage/desk.js";

/** Stored before the office first signs for a decryption. The journal would forget that, if the box said no to it. */
const COUNTING_BEGUN = "counting begun";

const givenUp = (closedBoard: string): string => `gave up the closed board ${closedBoard}`;

/** Guardians who signed that board take no other, so the office must know it if it turns up again. */
export const noteCloseGivenUp = ({ store, office }: OfficeContext): Promise<void> =>
  store.set(givenUp(office.closedBoard ?? ""), true);

const withCopy = <T>(desk: OfficeContext, use: (copy: BoardCopy) => Promise<T>): Promise<T> =>
  withRecordFolder(recordFolderAt(desk), use);

export const lastKeptEntry = (desk: OfficeContext): Promise<Entry | undefined> =>
  withCopy(desk, (copy) => readLastEntry(copy, desk.office.manifest));

/** The close's receipt has all of its entry, so the box is not needed for that one. */
async function appendOwnClose({ office }: OfficeContext, copy: BoardCopy): Promise<void> {
  const close = office.accepted("close").at(0);
  const last = close && (await readLastEntry(copy, office.manifest));
  if (!last || hashOfReceipt(receiptOf(last)) !== close.receipt.previous) return;
  const { body, receipt } = close;
  await copy.append([canonicalJson(entryOf({ kind: "close", body, signature: receipt.signature }, receipt))]);
}

/** Brings the copy up to the box's board. */
export const updateKeptBoard = (desk: OfficeContext): Promise<KeptBoard> =>
  withCopy(desk, async (copy) => {
    const { box, office, report } = desk;
    await appendOwnClose(desk, copy);
    // Only now, or a copy that another command has just extended would seem ahead of the box.
    const { entries } = await fetchStatus(desk);
    const progress = report.progress("Keeping a copy of the board");
    const kept = await updateBoardCopy(copy, office.manifest, box.board(office.manifest.id), entries, (done) => {
      progress.update(done, entries);
    })
      .catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        throw new OfficeError(
          `The ballot box's board is damaged. ${error.message} Its operator can mend it from a backup, a mirror or a guardian's copy.`,
        );
      })
      .finally(() => {
        progress.end();
      });
    await appendOwnClose(desk, copy);
    const missing = kept === "set-aside" ? await missingBallotsAdvice(desk) : undefined;
    if (missing) report.warn(missing);
    return kept;
  });

/** What to tell the officer if the box has gone on without ballots that the office had seen. */
export async function missingBallotsAdvice(desk: OfficeContext): Promise<string | undefined> {
  const folder = recordFolderAt(desk);
  const earlier = (await listEarlierCopies(folder)).map(boardSourceOf);
  const missing = await countMissingVoters(boardSourceOf(folder), earlier, desk.office.manifest);
  if (missing === 0) return undefined;
  return `The ballot box has lost the ballots of ${counted(missing, "voter")}, and has gone on without them. ${restoreAdviceAt(desk)}`;
}

async function hasKeptClosedBoard(desk: OfficeContext): Promise<boolean> {
  const close = desk.office.accepted("close").at(0)?.receipt;
  if (!close) return false;
  const line = await withCopy(desk, (copy) => readLineAt(copy.lines, close.position));
  return line !== undefined && hashOfReceipt(receiptOf(parseEntry(line))) === hashOfReceipt(close);
}

/** From here on there is no second close, since counting a board with a ballot less would give that vote away. */
export async function holdToClosedBoard(desk: OfficeContext): Promise<void> {
  await updateKeptBoard(desk);
  await desk.store.set(COUNTING_BEGUN, true);
}

const NEW_DATABASE =
  "If the box has stored other entries since, its operator must name a backup too, and a new folder or database: ostrakon box restore BACKUP --record FOLDER";

async function lostClose(desk: OfficeContext, { closedBoard = "" }: Status): Promise<OfficeError> {
  const isCounting = desk.office.accepted("round").length > 0 || (await desk.store.setting(COUNTING_BEGUN));
  if (!isCounting && (await desk.store.setting(givenUp(closedBoard)))) {
    return new FirstCloseBack(
      "The ballot box has the board of the first close again. To go on with that one, run: ostrakon election close --accept-loss",
    );
  }
  const lost = "The ballot box has lost the close that it signed for.";
  if (await hasKeptClosedBoard(desk)) return new OfficeError(`${lost} ${restoreAdviceAt(desk)}. ${NEW_DATABASE}`);
  const advice = `${lost} Its operator can put it back from a later backup, a mirror or a guardian's copy: ostrakon box restore --record FOLDER`;
  if (isCounting) return new OfficeError(advice);
  return new LostClose(
    `${advice}. If nobody has the closed board, it can be closed again as it is: ostrakon election close --accept-loss`,
  );
}

/** Refuses a box that has lost what the office cannot send again. One more entry there would stand in its place. */
export async function demandNothingLost(desk: OfficeContext, status: Status): Promise<void> {
  const { closedBoard } = desk.office;
  const lacksClose = closedBoard !== undefined && status.closedBoard !== closedBoard;
  const keptLength = 1 + ((await lastKeptEntry(desk))?.position ?? -1);
  if (!lacksClose && keptLength <= status.entries) return;
  const kept = await updateKeptBoard(desk);
  if (lacksClose) throw await lostClose(desk, status);
  if (kept === "level" || kept === "set-aside") return;
  const loss = `The ballot box has lost its board's last ${counted(keptLength - status.entries, "entry", "entries")}`;
  if (closedBoard) throw new OfficeError(`${loss}. ${restoreAdviceAt(desk)}. ${NEW_DATABASE}`);
  for await (const line of boardSourceOf(recordFolderAt(desk))(status.entries))
    if (isVoterMessage(parseEntry(line).kind)) throw new LostBallots(`${loss}, with ballots. ${restoreAdviceAt(desk)}`);
}

/** Goes on with the box's board as it is. The copy is kept, since it proves the loss. */
export const setKeptBoardAside = (desk: OfficeContext): Promise<void> => withCopy(desk, (copy) => copy.setAside());
