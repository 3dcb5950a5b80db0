/** The officer's steps from the close to the count. Each needs the lock `board`, and may be run again after an interruption. */
import { timeInWords } from "@ostrakon/intl";
import { canonicalJson, type Status } from "@ostrakon/protocol";
import { demandNothingLost, holdToClosedBoard, missingBallotsAdvice, updateKeptBoard } from "./kept-board.js";
import { Loss, OfficeError } from "./office-error.js";
import { squareAcceptingLoss, squareWithBox } from "./reconcile.js";
import { fetchStatus, type OfficeContext } from "./storage/desk.js";

const REQUESTS_AT_ONCE = 4;

/** A voter's device may have kept its confirmation from the service, which would then go on giving that vote's codes. */
async function retireCodes({ box, office, codeService, report }: OfficeContext): Promise<void> {
  if (!codeService) return;
  const { id } = office.manifest;
  const { confirmations } = await box.turnout(id);
  const queue = confirmations.values();
  const progress = report.progress("Telling the code service");
  let done = 0;
  async function work(): Promise<void> {
    for (const position of queue) {
      await codeService?.retire(id, canonicalJson((await box.entry(id, position)) ?? null));
      progress.update(++done, confirmations.length);
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work)).finally(() => {
    progress.end();
  });
}

export interface Closing {
  readonly early?: boolean;
  readonly acceptLoss?: boolean;
  /** Asked before an election is ended in which voting has not begun. */
  readonly confirmUnbegun?: () => Promise<boolean>;
}

async function demandTimeToClose(
  { office }: OfficeContext,
  status: Status,
  { early, confirmUnbegun }: Closing,
): Promise<void> {
  const { opens, timezone } = office.manifest;
  // The earlier of the two clocks, so that one that is ahead closes nothing early.
  const [now] = [status.now, new Date().toISOString()].sort();
  if (now < status.closes && !early) {
    throw new OfficeError(
      `Voting runs until ${timeInWords(status.closes, timezone)}. To end it now, for good and for all to see, add --early.`,
    );
  }
  if (status.now < opens && !(await confirmUnbegun?.())) {
    throw new OfficeError(
      `Nothing was closed. Voting begins only on ${timeInWords(opens, timezone)}. To end the election for good, without any vote, add --before-opening too.`,
    );
  }
}

export async function closeElection(desk: OfficeContext, closing: Closing): Promise<void> {
  const { office } = desk;
  const before = closing.acceptLoss ? await fetchStatus(desk) : undefined;
  if (before?.phase === "open") {
    // A loss that no flag can accept is named first. And nothing is given up for a close that is then refused.
    await demandNothingLost(desk, before).catch((error: unknown) => {
      if (!(error instanceof Loss)) throw error;
    });
    await demandTimeToClose(desk, before, closing);
  }
  const status = await (before ? squareAcceptingLoss(desk) : squareWithBox(desk));
  if (office.accepted("open").length === 0) throw new OfficeError("The election has not been opened.");
  if (!office.closedBoard) {
    if (before?.phase !== "open" || before.closes !== status.closes) await demandTimeToClose(desk, status, closing);
    // Before the close, since a closed board that only the box has would be lost with it.
    await updateKeptBoard(desk);
    const missing = closing.acceptLoss ? undefined : await missingBallotsAdvice(desk);
    if (missing) throw new OfficeError(`Nothing was closed. ${missing}. To close without them, add --accept-loss.`);
    await office.publish("close", {});
  }
  await updateKeptBoard(desk).catch((error: unknown) => {
    desk.report.warn(`The election is closed, but the box could not be read afterwards. ${(error as Error).message}`);
  });
  await retireCodes(desk).catch((error: unknown) => {
    desk.report.warn(
      `The code service may still show some voters' codes. Close again to retry. ${(error as Error).message}`,
    );
  });
}

/** A guardian's number, or name. */
function guardianNumber({ guardians }: Status, text: string): number {
  const found = guardians.flatMap(({ name }, i) =>
    [String(i + 1), name.toLowerCase()].includes(text.trim().toLowerCase()) ? i + 1 : [],
  );
  if (found.length === 1) return found[0];
  throw new OfficeError(
    `"${text}" is not one guardian. They are ${guardians.map(({ name }, i) => `${i + 1} (${name})`).join(", ")}.`,
  );
}

/** Begins decrypting, unless that is under way. With `chosen` guardians it begins anew, as after a stalled round. */
export async function beginTally(desk: OfficeContext, chosen?: readonly string[]): Promise<Status> {
  const { office } = desk;
  const status = await squareWithBox(desk);
  if (!office.closedBoard) throw new OfficeError("The election is not closed yet: ostrakon election close");
  if (status.phase === "counted" || (status.quorum && !chosen)) return status;
  const needed = office.manifest.guardians.quorum;
  const ready = status.guardians.flatMap(({ attested }, i) => (attested ? i + 1 : []));
  const quorum = chosen ? [...new Set(chosen.map((text) => guardianNumber(status, text)))] : ready.slice(0, needed);
  if (chosen && quorum.length < needed) throw new OfficeError(`Decrypting takes ${needed} guardians.`);
  if (quorum.length < needed || quorum.some((guardian) => !ready.includes(guardian))) {
    const missing = status.guardians.filter(({ attested }, i) => !attested && (!chosen || quorum.includes(i + 1)));
    throw new OfficeError(
      `Decrypting takes ${needed} guardians who have signed the closed board. Yet to run "ostrakon guardian attend": ${missing.map(({ name }) => name).join(", ")}.`,
    );
  }
  await holdToClosedBoard(desk);
  await office.beginRound(quorum.sort((a, b) => a - b));
  return fetchStatus(desk);
}
