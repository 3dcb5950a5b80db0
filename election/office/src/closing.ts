/** The steps from extending the vote to the count. Each needs the lock `board`, and is safe to repeat. */
import { hashOfReceipt, receiptOf, type Status } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { demandAnswer } from "@ostrakon/transport";
import {
  commitToClosedBoard,
  countMissingBallots,
  demandNothingLost,
  readLastCopiedEntry,
  updateCopy,
} from "./board-copy.js";
import { findAuthorityWarnings } from "./certificates/authority-report.js";
import { fetchStatus, tryOrWarn, type OfficeContext } from "./context.js";
import { parseLocalTime } from "./election-file/local-time.js";
import { OfficeError, zoned } from "./office-error.js";
import { isAcceptableLoss, reconcile, reconcileAcceptingLoss } from "./reconcile.js";

export interface CloseOptions {
  /** End the voting before its closing time. */
  readonly early?: boolean;
  /** With `early`: end an election in which voting has not begun. */
  readonly beforeOpening?: boolean;
  /** Close a board that has lost entries, without putting them back. */
  readonly acceptLoss?: boolean;
}

const REQUESTS_AT_ONCE = 4;

/** `time` is written as in an election file. */
export async function extendElection(context: OfficeContext, time: string): Promise<void> {
  const { manifest, signer } = context;
  const read = parseLocalTime(time, manifest.timezone);
  if ("problem" in read) throw new OfficeError(read.problem);
  const { instant } = read;
  const { closes } = await reconcile(context);
  if (instant < closes)
    throw new OfficeError("extension-too-early", { wanted: zoned(manifest, instant), closes: zoned(manifest, closes) });
  if (instant > closes) await signer.publish("extension", { closes: instant });
  for (const warning of await findAuthorityWarnings({ ...manifest, closes: instant }, context.now()))
    context.warn(warning);
}

/** A voter's device may have kept its confirmation from the service, which would then go on giving that vote's codes. */
async function retireCodes({ box, manifest: { id }, codeService, progress }: OfficeContext): Promise<void> {
  if (!codeService) return;
  const { confirmations } = await box.turnout(id);
  const queue = confirmations.values();
  const report = progress("retire-codes");
  let done = 0;
  async function work(): Promise<void> {
    for (const position of queue) {
      const line = canonicalJson((await box.entry(id, position)) ?? null);
      if (codeService) demandAnswer(await codeService.retire(id, line));
      report(++done, confirmations.length);
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
}

function demandTimeToClose({ manifest, now }: OfficeContext, status: Status, options: CloseOptions): void {
  // Going by the earlier of the two clocks means that one which is ahead closes nothing early.
  const [earlier] = [status.now, now().toISOString()].sort();
  if (earlier < status.closes && !options.early)
    throw new OfficeError("still-running", { closes: zoned(manifest, status.closes) });
  if (status.now < manifest.opens && !options.beforeOpening)
    throw new OfficeError("not-begun", { opens: zoned(manifest, manifest.opens) });
}

export async function closeElection(context: OfficeContext, options: CloseOptions): Promise<void> {
  const { signer, record } = context;
  const before = options.acceptLoss ? await fetchStatus(context) : undefined;
  if (before?.phase === "open") {
    // These refusals come before any loss is accepted, so that nothing is given up for a close that does not happen.
    await demandNothingLost(context, before).catch((error: unknown) => {
      if (!isAcceptableLoss(error)) throw error;
    });
    demandTimeToClose(context, before, options);
  }
  const status = await (before ? reconcileAcceptingLoss(context) : reconcile(context));
  if (!signer.fingerprint) throw new OfficeError("not-opened");
  if (!signer.closedBoard) {
    if (before?.phase !== "open" || before.closes !== status.closes) demandTimeToClose(context, status, options);
    // The copy comes before the close, since a closed board that only the box has would be lost with the box.
    await updateCopy(context);
    const count = options.acceptLoss ? 0 : await countMissingBallots(context);
    if (count > 0) throw new OfficeError("ballots-missing", { count, record, refused: true });
    await signer.close(async () => {
      await updateCopy(context);
      const last = await readLastCopiedEntry(context);
      return last ? hashOfReceipt(receiptOf(last)) : "";
    });
  }
  await tryOrWarn(context, "closed-but-unread", updateCopy);
  if (context.manifest.format === 1) await tryOrWarn(context, "codes-not-retired", retireCodes);
}

/** Finds a guardian's number from that number or from a name. */
function findGuardian({ guardians }: Status, text: string): number {
  const names = guardians.map(({ name }) => name);
  const found = names.flatMap((name, i) =>
    [String(i + 1), name.toLowerCase()].includes(text.trim().toLowerCase()) ? i + 1 : [],
  );
  if (found.length === 1) return found[0];
  throw new OfficeError("unknown-guardian", { text, names });
}

/** Begins decrypting, unless that is under way. With `chosen` guardians it begins anew, as after a stalled round. */
export async function beginTally(context: OfficeContext, chosen?: readonly string[]): Promise<void> {
  const { signer, manifest } = context;
  const status = await reconcile(context);
  if (!signer.closedBoard) throw new OfficeError("not-closed");
  if (manifest.format !== 1 || status.phase === "counted" || (status.quorum && !chosen)) return;
  const needed = manifest.guardians.quorum;
  const ready = status.guardians.flatMap(({ attested }, i) => (attested ? i + 1 : []));
  const quorum = chosen ? [...new Set(chosen.map((text) => findGuardian(status, text)))] : ready.slice(0, needed);
  if (chosen && quorum.length < needed) throw new OfficeError("too-few-guardians", { needed });
  if (quorum.length < needed || quorum.some((guardian) => !ready.includes(guardian))) {
    const missing = status.guardians.filter(({ attested }, i) => !attested && (!chosen || quorum.includes(i + 1)));
    throw new OfficeError("guardians-not-ready", { needed, names: missing.map(({ name }) => name) });
  }
  await commitToClosedBoard(context);
  await signer.beginRound(quorum.sort((a, b) => a - b));
}
