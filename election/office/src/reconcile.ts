/** Bringing the office's folder and the box into agreement, after an interruption or after one has come from a backup. */
import { counted } from "@ostrakon/intl";
import type { Status } from "@ostrakon/protocol";
import { fetchStatus, fingerprintAt, restoreAdviceAt, type OfficeContext } from "./storage/desk.js";
import { lockFolder } from "./storage/lock.js";
import { demandClocksAgree, fetchStatusConfirmingClock } from "./clocks.js";
import { demandNothingLost, noteCloseGivenUp, setKeptBoardAside } from "./kept-board.js";
import { codeOf, membersOf } from "./members.js";
import { Loss, LostBallots, LostClose, LostForGood, OfficeError } from "./office-error.js";

const NAMED_IDS = 10;

/** Before the roll's messages are sent again, since a voter on the roll can vote at once. */
async function depositAgain(desk: OfficeContext): Promise<void> {
  const { office } = desk;
  if (!office.manifest.codeService) return;
  const enrolled = (await membersOf(desk)).filter(({ number }) => number);
  await office.deposit(
    enrolled.map((member) => ({
      code: codeOf(office, { ...member, serial: member.replaced }),
      group: member.listed.group,
    })),
  );
}

/** A box that got its board back from a copy has the roll, but not the sealed codes that came after its backup. */
async function depositIfMissing(desk: OfficeContext, { phase }: Status): Promise<void> {
  const { office, upkeep, report } = desk;
  if (!office.manifest.codeService || (phase !== "setup" && phase !== "open")) return;
  const missing = await upkeep.missingFinalisationCodes(office.manifest.id);
  if (!missing) return;
  report.warn(
    `The ballot box has lost the finalisation codes of ${counted(missing, "voter")}, and is sent them again.`,
  );
  await depositAgain(desk);
}

/** In an open election, whoever is only in the list must not reach the roll with some later change. */
async function dropStragglers(desk: OfficeContext): Promise<void> {
  const stragglers = fingerprintAt(desk) ? (await membersOf(desk)).filter(({ number }) => !number) : [];
  if (stragglers.length === 0) return;
  await desk.store.changeVoters(
    stragglers.map(({ key }) => key),
    [],
  );
  const ids = stragglers
    .slice(0, NAMED_IDS)
    .map(({ listed }) => listed.id)
    .join(", ");
  desk.report.warn(
    `Left out of the list, since they never reached the roll: ${counted(stragglers.length, "voter")} (${ids}${stragglers.length > NAMED_IDS ? ", …" : ""}). Import or add those who should vote.`,
  );
}

/** The box's status, once it and this folder agree on what the office has said. It needs the lock `board`. */
export async function squareWithBox(desk: OfficeContext, { acceptLoss = false } = {}): Promise<Status> {
  const { office, report } = desk;
  const status = await fetchStatusConfirmingClock(desk);
  demandClocksAgree(desk, status);
  await demandNothingLost(desk, status);
  const { officeMessages, entries } = status;
  const lost = office.onBoard - officeMessages;
  if (lost > 0 && status.now >= status.closes && !status.closedBoard && !acceptLoss) {
    // One entry from after the closing time, and the board would take no lost ballot again.
    throw new OfficeError(
      `The ballot box has lost ${lost} of the office's messages, and may have lost ballots. ${restoreAdviceAt(desk)}. A mirror's copy may have more. If none helps, close the board as it is: ostrakon election close --accept-loss`,
    );
  }
  if (lost > 0) {
    report.warn(
      `The ballot box has lost ${lost} of the office's messages, and is sent them again. It may have lost ballots too: ask its operator, and have voters check their receipts.`,
    );
    await depositAgain(desk);
  }
  const progress = report.progress("Catching up with the board");
  await office.reconcile(officeMessages, (position) => {
    progress.update(position, entries);
  });
  progress.end();
  await dropStragglers(desk);
  await depositIfMissing(desk, status);
  return fetchStatus(desk);
}

/** The same for a command without that lock, which takes it only if the two differ. */
export async function currentStatus(desk: OfficeContext): Promise<Status> {
  const status = await fetchStatusConfirmingClock(desk);
  await demandNothingLost(desk, status);
  if (status.officeMessages === desk.office.onBoard) {
    await depositIfMissing(desk, status);
    return status;
  }
  const unlock = await lockFolder(desk.folder, "board");
  try {
    desk.office.resume(await desk.store.journal());
    return await squareWithBox(desk);
  } finally {
    unlock();
  }
}

/** Gives up the office's messages after the first `count`. Their receipts are kept, since they prove the loss. */
async function giveUpMessages(desk: OfficeContext, count: number): Promise<void> {
  const { said } = await desk.store.journal();
  await desk.store.set(`lost by the box, ${new Date().toISOString()}`, said.slice(count));
  await desk.office.forgetAfter(count);
}

async function accept(desk: OfficeContext, loss: Loss): Promise<void> {
  if (loss instanceof LostBallots) return setKeptBoardAside(desk);
  if (loss instanceof LostForGood) return giveUpMessages(desk, (await fetchStatus(desk)).officeMessages);
  await noteCloseGivenUp(desk);
  if (loss instanceof LostClose) return giveUpMessages(desk, desk.office.accepted("close")[0].body.sequence - 1);
  // The first closed board is back. The office's messages stand elsewhere on it, and are all read from it again.
  await setKeptBoardAside(desk);
  await giveUpMessages(desk, 0);
}

/** As `squareWithBox`, but goes on without whatever the box has lost and the office cannot send again. */
export async function squareAcceptingLoss(desk: OfficeContext): Promise<Status> {
  try {
    return await squareWithBox(desk, { acceptLoss: true });
  } catch (error) {
    if (!(error instanceof Loss)) throw error;
    await accept(desk, error);
    return squareAcceptingLoss(desk);
  }
}
