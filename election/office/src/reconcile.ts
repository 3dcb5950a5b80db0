/** Bringing the office's folder and the box into agreement, after an interruption or after either came from a backup. */
import type { Status } from "@ostrakon/protocol";
import { codeOf } from "./credentials/codes.js";
import { countMissingBallots, demandNothingLost, setCopyAside, updateCopy } from "./board-copy.js";
import { demandClocksAgree, fetchStatusConfirmingClock } from "./clocks.js";
import { fetchStatus, type OfficeContext } from "./context.js";
import { noteCloseGivenUp, rememberClose, returnToClose } from "./lost-close.js";
import { readMembers, type Member } from "./members.js";
import { hasCode, OfficeError, problemOf } from "./office-error.js";
import { PackedList } from "./packed-list.js";
import { lockFolder } from "./storage/lock.js";

const MAX_NAMED_IDS = 10;

/** From the stop or the cancellation on, format 2 has no seed from which to make them. */
const canMakeFinalisationCodes = ({ codeService, manifest, signer }: OfficeContext): boolean =>
  codeService !== undefined && (manifest.format === 1 || signer.sheetSeed !== undefined);

/** Gives the box the sealed finalisation code of every voter on the roll. */
async function depositAgain(context: OfficeContext): Promise<void> {
  if (!canMakeFinalisationCodes(context)) return;
  // Pages in the list's order would tell the box whose credentials stand near each other in it.
  for await (const page of readMembers(context, "by-credential")) {
    const enrolled = page.filter(({ number }) => number);
    await context.signer.returnCodes?.deposit(
      enrolled.map(({ key, replaced, listed }) => ({
        code: codeOf(context, { key, serial: replaced }),
        group: listed.group,
      })),
    );
  }
}

/** A box that got its board back from a copy has the roll, but not the sealed codes that came after its backup. */
async function depositIfMissing(context: OfficeContext, { phase }: Status): Promise<void> {
  if (!canMakeFinalisationCodes(context) || (phase !== "setup" && phase !== "open")) return;
  const count = await context.upkeep.missingFinalisationCodes(context.manifest.id);
  if (!count) return;
  context.warn(problemOf("finalisation-codes-resent", { count }));
  await depositAgain(context);
}

/** In an open election, a voter who is only in the list must not reach the roll along with some later change. */
async function dropUnenrolledVoters(context: OfficeContext): Promise<void> {
  if (!context.signer.fingerprint) return;
  let first: Member[] = [];
  const dropped = new PackedList<Pick<Member, "key">>();
  for await (const page of readMembers(context, "unenrolled")) {
    const own = page.filter(({ number }) => !number);
    for (const { key } of own) dropped.push({ key });
    first = [...first, ...own].sort((a, b) => a.position - b.position).slice(0, MAX_NAMED_IDS);
  }
  const count = dropped.length;
  if (count === 0) return;
  await context.store.changeVoters({ removed: dropped });
  const ids = first.map(({ listed }) => listed.id);
  context.warn(problemOf("unenrolled-voters-dropped", { count, ids, more: count > ids.length }));
}

/** Once the board has the stop, or any entry from after the closing time, it takes no lost ballot again. */
async function demandNoBallotShutOut(context: OfficeContext, status: Status, count: number): Promise<void> {
  const { signer, record } = context;
  if (signer.has("cancel") || status.closedBoard) return;
  const stop = signer.accepted("stop").at(0);
  const isStopLost = stop !== undefined && stop.body.sequence > status.officeMessages;
  if (isStopLost) {
    await updateCopy(context);
    const missing = await countMissingBallots(context);
    if (missing > 0) throw new OfficeError("ballots-missing", { count: missing, record, refused: true });
  }
  // The office copied the board just before its stop, so it knows of the ballots before that.
  const isAccountedFor = stop !== undefined && stop.body.sequence <= status.officeMessages + 1;
  if (status.now >= status.closes && !isAccountedFor)
    throw new OfficeError("messages-lost-after-closing-time", { count, record });
}

/** Resolves to the box's status, once box and folder agree on the office's messages. It needs the lock `board`. */
export async function reconcile(context: OfficeContext, { acceptLoss = false } = {}): Promise<Status> {
  const { signer } = context;
  const status = await fetchStatusConfirmingClock(context);
  demandClocksAgree(context, status);
  await demandNothingLost(context, status);
  const count = signer.acceptedCount - status.officeMessages;
  if (count > 0) {
    if (!acceptLoss) await demandNoBallotShutOut(context, status, count);
    context.warn(problemOf("messages-resent", { count }));
    // This comes before the roll's messages are sent again, since a voter on the roll can vote at once.
    await depositAgain(context);
  }
  const report = context.progress("catch-up");
  await signer.reconcile(status.officeMessages, (position) => {
    report(position, status.entries);
  });
  await dropUnenrolledVoters(context);
  await depositIfMissing(context, status);
  return fetchStatus(context);
}

/** As `reconcile`, for a caller without the lock `board`. It takes that lock only if box and folder differ. */
export async function reconcileIfNeeded(context: OfficeContext): Promise<Status> {
  const { signer, store, folder } = context;
  const status = await fetchStatusConfirmingClock(context);
  await demandNothingLost(context, status);
  if (status.officeMessages === signer.acceptedCount) {
    await depositIfMissing(context, status);
    return status;
  }
  const unlock = await lockFolder(folder, "board");
  try {
    signer.resume(await store.readMessageLog());
    return await reconcile(context);
  } finally {
    unlock();
  }
}

/** Gives up the office's messages after the first `count`. Their receipts are kept, since they prove the loss. */
async function giveUpMessages({ signer, store, now }: OfficeContext, count: number): Promise<void> {
  const time = now().toISOString();
  for (let sequence = count + 1; sequence <= signer.messages.length; sequence++)
    await store.writeSetting(`lost by the box, ${time}, message ${sequence}`, await signer.readWhole(sequence));
  await signer.forgetAfter(count);
}

/** Whether the officer may close the board without what this error says is lost. */
export const isAcceptableLoss = (error: unknown): error is OfficeError =>
  hasCode(error, "ballots-lost", "message-lost-for-good", "only-close-lost", "close-and-copy-lost", "first-close-back");

async function acceptLoss(context: OfficeContext, { problem: { code } }: OfficeError): Promise<void> {
  if (code === "ballots-lost") return setCopyAside(context);
  if (code === "message-lost-for-good") return giveUpMessages(context, (await fetchStatus(context)).officeMessages);
  const { signer } = context;
  const beforeClose = (signer.accepted("close").at(0)?.body.sequence ?? signer.acceptedCount + 1) - 1;
  await (code === "only-close-lost" ? rememberClose : noteCloseGivenUp)(context);
  // The same close gets another entry, which a copy that has the first would refuse to follow.
  if (code === "only-close-lost") await setCopyAside(context);
  if (code !== "first-close-back") return giveUpMessages(context, beforeClose);
  // The first closed board is back. The office's messages have other positions on it, so all are read from it again.
  await returnToClose(context, (await fetchStatus(context)).closedBoard);
  await setCopyAside(context);
  await giveUpMessages(context, 0);
}

/** As `reconcile`, but goes on without whatever the box has lost and the office cannot send again. */
export async function reconcileAcceptingLoss(context: OfficeContext): Promise<Status> {
  try {
    return await reconcile(context, { acceptLoss: true });
  } catch (error) {
    if (!isAcceptableLoss(error)) throw error;
    await acceptLoss(context, error);
    return reconcileAcceptingLoss(context);
  }
}
