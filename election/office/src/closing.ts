/** Ending the voting, and closing the board. Each step needs the lock `board`, and is safe to repeat. */
import type { Status } from "@ostrakon/protocol";
import { countMissingBallots, demandNothingLost, updateCopy } from "./board-copy.js";
import { findRevocationProblems } from "./certificates/revocation-lists.js";
import { publishConfirmations } from "./confirmation-list.js";
import { fetchStatus, tryOrWarn, type OfficeContext } from "./context.js";
import { endService, eraseSheetSeed } from "./erasing.js";
import { publishClose, retireCodes } from "./format-1/closing.js";
import { beginRound } from "./format-1/rounds.js";
import { SIGNED_CLOSE } from "./lost-close.js";
import { OfficeError, problemOf, zoned } from "./office-error.js";
import { sendOnlyClose } from "./only-close.js";
import { isAcceptableLoss, reconcile, reconcileAcceptingLoss } from "./reconcile.js";
import { fetchWithholdings, problemOfWithholding } from "./secrecy.js";
import { demandConsent, demandFormat2, type ConfirmOptions } from "./stage.js";

/** `confirm` is asked after warnings that a contest would be left without counts. */
export interface CloseOptions extends ConfirmOptions {
  /** End the voting before its closing time. */
  readonly early?: boolean;
  /** With `early`: end an election in which voting has not begun. */
  readonly beforeOpening?: boolean;
  /** Close a board that has lost entries, without putting them back. */
  readonly acceptLoss?: boolean;
  /** Close without the code service's list of confirmations, if that cannot be put on the board. */
  readonly waiveConfirmations?: boolean;
  /** Close although a revocation list is out of date. */
  readonly oldRevocations?: boolean;
}

/** Going by the earlier of the two clocks means that one which is ahead closes nothing early. */
const isRunning = ({ now }: OfficeContext, status: Status): boolean =>
  [status.now, now().toISOString()].sort()[0] < status.closes;

function demandTimeToClose(context: OfficeContext, status: Status, options: CloseOptions): void {
  const { manifest, signer } = context;
  if (signer.has("stop") || !isRunning(context, status)) return;
  if (!options.early) throw new OfficeError("still-running", { closes: zoned(manifest, status.closes) });
  if ((status.now < manifest.opens || status.awaitsStart) && !options.beforeOpening)
    throw new OfficeError("not-begun", { opens: zoned(manifest, manifest.opens), onCue: status.awaitsStart === true });
}

async function demandNoBallotMissing(context: OfficeContext, { acceptLoss }: CloseOptions): Promise<void> {
  // The copy comes before the close, since a closed board that only the box has would be lost with the box.
  await updateCopy(context);
  const count = acceptLoss ? 0 : await countMissingBallots(context);
  if (count > 0) throw new OfficeError("ballots-missing", { count, record: context.record, refused: true });
}

/** Tells the officer what can be mended only before the close: too few ballots, and a revocation list that is out of date. */
async function confirmStop(context: OfficeContext, status: Status, options: CloseOptions): Promise<void> {
  const { manifest, warn } = context;
  if (manifest.format === 1) return;
  const withholdings = isRunning(context, status) ? await fetchWithholdings(context) : [];
  const lists = await findRevocationProblems(context, status);
  for (const each of withholdings) warn(problemOfWithholding(each, manifest.minimumBallots));
  for (const each of lists) warn(each);
  // Whoever ends an election that has not begun has been asked already.
  if (options.beforeOpening) return;
  if (!options.oldRevocations && lists.some(({ code }) => code === "list-out-of-date"))
    throw new OfficeError("close-needs-list");
  if (withholdings.length > 0)
    await demandConsent(options, problemOf("voting-could-go-on", { closes: zoned(manifest, status.closes) }));
}

async function stopAndClose(context: OfficeContext, status: Status, options: CloseOptions): Promise<void> {
  const { signer, store } = context;
  let stop = signer.accepted("stop").at(0)?.receipt;
  if (!stop) await confirmStop(context, status, options);
  if (!stop && !options.acceptLoss && (await store.readSetting(SIGNED_CLOSE))) throw new OfficeError("close-signed");
  stop ??= await signer.publish("stop", {});
  await eraseSheetSeed(context);
  const settleBoard = async (): Promise<void> => {
    await publishConfirmations(context, stop, options.waiveConfirmations);
    await demandNoBallotMissing(context, options);
  };
  await sendOnlyClose(context, settleBoard, options.acceptLoss);
}

export async function closeElection(context: OfficeContext, options: CloseOptions): Promise<void> {
  const { signer } = context;
  const isFormat1 = context.manifest.format === 1;
  if (options.waiveConfirmations) demandFormat2(context, "waive");
  const before = options.acceptLoss ? await fetchStatus(context) : undefined;
  if (before?.phase === "open") {
    // These refusals come before any loss is accepted, so that nothing is given up for a close that does not happen.
    await demandNothingLost(context, before).catch((error: unknown) => {
      if (!isAcceptableLoss(error)) throw error;
    });
    demandTimeToClose(context, before, options);
  }
  const status = await (before ? reconcileAcceptingLoss(context) : reconcile(context));
  if (signer.has("cancel")) throw new OfficeError("cancelled");
  if (!signer.fingerprint) throw new OfficeError("not-opened");
  if (!signer.closedBoard) {
    if (before?.phase !== "open" || before.closes !== status.closes) demandTimeToClose(context, status, options);
    await demandNoBallotMissing(context, options);
    await (isFormat1 ? publishClose(context) : stopAndClose(context, status, options));
  }
  await tryOrWarn(context, "closed-but-unread", updateCopy);
  if (isFormat1) return tryOrWarn(context, "codes-not-retired", retireCodes);
  // A folder from a backup has the seed again.
  await eraseSheetSeed(context);
  if (signer.has("waiver")) await endService(context, signer.accepted("stop")[0].receipt);
}

/** From format 2 on the guardians count by themselves, so this only checks that they can. */
export async function beginTally(context: OfficeContext, chosen?: readonly string[]): Promise<void> {
  const status = await reconcile(context);
  const { signer, manifest, warn } = context;
  if (signer.has("cancel")) throw new OfficeError("cancelled");
  if (!signer.closedBoard) throw new OfficeError("not-closed");
  if (manifest.format === 1) await beginRound(context, status, chosen);
  else if (chosen) warn(problemOf("any-quorum-counts", { needed: manifest.guardians.quorum }));
}
