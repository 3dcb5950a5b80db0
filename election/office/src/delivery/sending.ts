/** Sending a planned mailing. Each mail's fate is on disk before the next is sent, so a run can be stopped and resumed. */
import { setTimeout as sleep } from "node:timers/promises";
import { fetchStatus, type OfficeContext } from "../context.js";
import type { Member } from "../members.js";
import { findNextSteps, type NextStep } from "../next-steps.js";
import { OfficeError, problemOf, withCode, type OfficeProblem } from "../office-error.js";
import { letterFor } from "./letter.js";
import { fetchRecipientFilter, isCoveredByPaper, type Mailing, type MailPreview } from "./mailing.js";
import { refusalReasonOf } from "./refusal-reason.js";
import { sheetPages } from "./sheet-pages.js";
import { MailServerError, type Handover, type Smtp, type StopReason } from "./smtp.js";
import { isAddressRefused, wayOf } from "./standing.js";

export interface Pace {
  readonly perMinute?: number;
  /** The pause before each further try of the mails that have failed for now. */
  readonly pausesMs?: readonly number[];
}

export interface Mailed extends Omit<MailPreview, "sample"> {
  readonly sent: number;
  /** The mails that were tried and are not known to have gone. */
  readonly failures: readonly (Handover & { readonly id: string; readonly email: string })[];
  /** Why the run ended before all were tried. There is a `reason` if the mail server is the cause. */
  readonly stopped?: { readonly problem: OfficeProblem; readonly reason?: StopReason };
  /** Whether another run has mails left to send. */
  readonly unfinished: boolean;
  /** Whether some voter has neither mail nor sheet, and no further run would try them unasked. */
  readonly unreached: boolean;
  /** Empty while the mailing is unfinished. */
  readonly next: NextStep[];
}

const PAUSES_MS = [5000, 30_000, 120_000];
/** After so many first tries that fail in a row, the addresses are probably not to blame, whatever the server says. */
const MAX_FAILURES_IN_A_ROW = 20;
/** The same limit for failures whose reason the server does not give. */
const MAX_UNCLEAR_FAILURES = 3;
const RECHECK_MS = 60_000;

const saveFate = (
  { store, now }: OfficeContext,
  { reminder }: Mailing,
  { key: voter, serial }: Member,
  { state, detail }: Handover,
): Promise<void> => store.saveDeliveries([{ voter, serial, way: wayOf(reminder), state, detail }], now());

async function sendOne(context: OfficeContext, smtp: Smtp, mailing: Mailing, member: Member): Promise<Handover> {
  const { papers, reminder, occasion } = mailing;
  const code = papers.codeOf(member);
  const sheet = occasion.sheetAttached
    ? sheetPages(papers.manifest, papers.link(), [papers.sheetOf(member)], papers.closes)
    : undefined;
  const mail = {
    ...letterFor(papers, member, code, occasion),
    to: { name: member.listed.name, address: member.listed.email },
    // Out-of-office replies would quote the code back to the sender's mailbox.
    headers: { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF, AutoReply" },
    attachments: sheet && [{ filename: "code-sheet.html", content: [...sheet].join("") }],
  };
  const earlier = member.deliveries.get(wayOf(reminder));
  const note = async (fate: Handover): Promise<void> => {
    // A second copy that fails must not make the first look unsent, or an import could send its code to another address.
    const keepsEarlier = earlier?.state === "sent" || (earlier?.state === "sending" && fate.state !== "sent");
    if (!keepsEarlier) await saveFate(context, mailing, member, fate);
  };
  let begun = false as boolean;
  try {
    const fate = await smtp.send(mail, code ?? "", () => {
      begun = true;
      return note({ state: "sending", detail: "The office was stopped while it sent this mail." });
    });
    await note(fate);
    return fate;
  } catch (error) {
    if (error instanceof MailServerError && begun)
      await note(earlier && isAddressRefused(earlier) ? earlier : { state: "deferred", detail: error.message });
    throw error;
  }
}

const isServersFault = (failures: readonly Handover[]): boolean =>
  failures.length >= MAX_FAILURES_IN_A_ROW ||
  failures.filter(({ detail }) => refusalReasonOf(detail) === "unclear").length >= MAX_UNCLEAR_FAILURES;

/** Mails never tried come first, then those tried longest ago, so one that always stops the run cannot block the rest. */
async function* inOrderOfTrying({ due, lastTries }: Mailing): AsyncGenerator<Member, undefined> {
  const order = lastTries.map((_, i) => i).sort((a, b) => lastTries[a] - lastTries[b]);
  for await (const page of due.read(undefined, order)) yield* page;
}

/** What has become of the mails that a run has tried. */
interface Fates {
  sent: number;
  /** The latest fate of each that is not known to have gone. */
  readonly failed: Map<Member, Handover>;
}

/** Fills `fates` with the mails that it tries, and resolves to why it stopped before the end, if it did. */
async function sendAll(
  context: OfficeContext,
  smtp: Smtp,
  mailing: Mailing,
  { perMinute = Infinity, pausesMs = PAUSES_MS }: Pace,
  fates: Fates,
): Promise<OfficeError | undefined> {
  const { store, signal, warn } = context;
  const { occasion, due, reminder } = mailing;
  const ahead = inOrderOfTrying(mailing);
  /** Those who have had their turn in this run, and get another. */
  const queue = new Set<Member>();
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => undefined);
  const report = context.progress("send");
  let [needsMail, checked, taken] = [await fetchRecipientFilter(context, occasion.kind), performance.now(), 0];

  /** Takes back the refusals among `failures`, so that a later run tries those addresses again. */
  async function blameServer(failures: ReadonlyMap<Member, Handover>, last: Handover): Promise<MailServerError> {
    for (const [member, { state, detail }] of failures) {
      if (state !== "refused") continue;
      await saveFate(context, mailing, member, { state: "deferred", detail });
      fates.failed.set(member, { state: "deferred", detail });
    }
    const params = { count: failures.size, detail: last.detail };
    return new MailServerError("unclear", last.state !== "deferred", "mail-server-took-none", params);
  }

  /** Goes on with those who have had no turn yet, where the last round stopped. */
  async function* takeTurns(): AsyncIterable<{ member: Member; isFirstTry: boolean }> {
    const again = [...queue];
    for (let member; (member = (await ahead.next()).value);) {
      taken++;
      queue.add(member);
      yield { member, isFirstTry: !member.deliveries.has(wayOf(reminder)) };
    }
    for (const member of again) yield { member, isFirstTry: false };
  }

  async function sendQueue(): Promise<undefined> {
    const failures = new Map<Member, Handover>();
    for await (const { member, isFirstTry } of takeTurns()) {
      // An abort takes effect here, between two mails, so that the fate of each is known.
      report(taken - queue.size, due.length);
      const began = performance.now();
      if (began - checked > RECHECK_MS)
        [needsMail, checked] = [await fetchRecipientFilter(context, occasion.kind), began];
      queue.delete(member);
      if (!member.listed.email || !needsMail(member) || !(await store.isUnchanged(member))) continue;
      queue.add(member);
      const fate = await sendOne(context, smtp, mailing, member);
      fates.failed.set(member, fate);
      if (fate.state !== "deferred") queue.delete(member);
      if (fate.state === "sent") {
        fates.sent++;
        fates.failed.delete(member);
        failures.clear();
      } else if (isFirstTry) {
        // Addresses that always fail gather in the course of a mailing, so only first tries say anything of the server.
        failures.set(member, fate);
        if (isServersFault([...failures.values()])) throw await blameServer(failures, fate);
      }
      if (perMinute < Infinity) await pause(began + 60_000 / perMinute - performance.now());
    }
  }

  if (reminder > 0 && due.length > 0) await store.writeSetting("reminder", reminder);
  for (let tries = 0; ; tries++) {
    const sentBefore = fates.sent;
    const stopped = await sendQueue().catch((error: unknown) => {
      const failure = withCode(error);
      if (failure instanceof OfficeError && failure.problem.code !== "storage-failed") return failure;
      throw error;
    });
    // A server that throttles a long mailing may do so many times.
    if (stopped && fates.sent > sentBefore) tries = 0;
    // A server that has never answered is more likely mistyped than down.
    const hasAnswered = fates.sent + fates.failed.size > 0;
    const isWorthRetrying = stopped
      ? stopped instanceof MailServerError && !stopped.lasting && (stopped.reason !== "connection" || hasAnswered)
      : [...queue].some((member) => !isCoveredByPaper(mailing, member));
    if (!isWorthRetrying || tries === pausesMs.length) return stopped;
    warn(stopped?.problem ?? problemOf("mails-deferred", { count: queue.size }));
    warn(problemOf("retrying", { seconds: pausesMs[tries] / 1000 }));
    smtp.close();
    await pause(pausesMs[tries]);
  }
}

/** The caller must hold the lock `codes`. */
export async function sendMailing(context: OfficeContext, smtp: Smtp, mailing: Mailing, pace: Pace): Promise<Mailed> {
  const { reminder, due, heldBack } = mailing;
  const fates: Fates = { sent: 0, failed: new Map() };
  const stop = await sendAll(context, smtp, mailing, pace, fates).finally(() => {
    smtp.close();
  });
  const failed = [...fates.failed];
  const states = new Set(failed.flatMap(([member, { state }]) => (isCoveredByPaper(mailing, member) ? [] : state)));
  const unfinished = stop !== undefined || states.has("deferred");
  return {
    reminder,
    due: due.length,
    heldBack,
    sent: fates.sent,
    failures: failed.map(([{ listed }, fate]) => ({ id: listed.id, email: listed.email, ...fate })),
    stopped: stop && { problem: stop.problem, reason: stop instanceof MailServerError ? stop.reason : undefined },
    unfinished,
    unreached: heldBack > 0 || states.has("refused") || states.has("sending"),
    next: unfinished ? [] : await findNextSteps(context, await fetchStatus(context)),
  };
}
