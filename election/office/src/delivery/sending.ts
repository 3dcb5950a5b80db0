/** Sending a planned mailing. Each mail's fate is on disk before the next is sent, so a run can be stopped and resumed. */
import { setTimeout as sleep } from "node:timers/promises";
import { UnavailableError } from "@ostrakon/transport";
import type { OfficeContext } from "../storage/desk.js";
import type { Member } from "../members.js";
import { OfficeError } from "../office-error.js";
import { letterFor } from "./letter.js";
import { isCoveredByPaper, occasionOf, stillToVote, type Mailing } from "./mailing.js";
import { refusalReasonOf } from "./refusal-reason.js";
import { sheetPages } from "./sheet-pages.js";
import { MailServerError, type Handover, type Smtp, type StopReason } from "./smtp.js";
import { isAddressRefused, wayOf } from "./standing.js";

export interface Pace {
  readonly perMinute?: number;
  /** Before each further try of what has failed for now. */
  readonly pausesMs?: readonly number[];
  readonly signal?: AbortSignal;
}

export interface Mailed {
  /** Of the mails that were tried. */
  readonly fates: ReadonlyMap<Member, Handover>;
  /** Why the run ended before all were tried. */
  readonly stopped?: { readonly message: string; readonly reason?: StopReason };
}

const PAUSES_MS = [5000, 30_000, 120_000];
/** After so many first tries that fail in a row, the addresses are probably not to blame, whatever the server says. */
const MAX_FAILURES_IN_A_ROW = 20;
/** So many of them are enough if the server does not say why. */
const MAX_UNCLEAR_FAILURES = 3;
const RECHECK_MS = 60_000;

async function mailOne({ store }: OfficeContext, smtp: Smtp, mailing: Mailing, member: Member): Promise<Handover> {
  const { papers, reminder } = mailing;
  const { listed, key: voter, serial } = member;
  const [code, occasion, way] = [papers.codeOf(member), occasionOf(mailing), wayOf(reminder)];
  const sheet = occasion.sheetAttached
    ? sheetPages(papers.manifest, papers.link(), [papers.sheetOf(member)], papers.closes)
    : undefined;
  const mail = {
    ...letterFor(papers, member, code, occasion),
    to: { name: listed.name, address: listed.email },
    // Out-of-office replies would quote the code back to the sender's mailbox.
    headers: { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF, AutoReply" },
    attachments: sheet && [{ filename: "code-sheet.html", content: [...sheet].join("") }],
  };
  const earlier = member.deliveries.get(way);
  const note = async (fate: Handover): Promise<void> => {
    // A second copy that fails must not make the first look unsent, or an import could send its code to another address.
    const keepsEarlier = earlier?.state === "sent" || (earlier?.state === "sending" && fate.state !== "sent");
    if (!keepsEarlier) await store.record([{ voter, serial, way, ...fate }]);
  };
  let begun = false as boolean;
  try {
    const fate = await smtp.send(mail, code ?? "", () => {
      begun = true;
      return note({ state: "sending", detail: "The command was stopped while it sent this mail." });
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

/** First those never tried, then those tried longest ago. A mail that always stops the run would else starve the rest. */
function inOrderOfTrying({ due, reminder }: Mailing): Member[] {
  const lastTry = ({ deliveries }: Member): number => Date.parse(deliveries.get(wayOf(reminder))?.time ?? "") || 0;
  return due.toSorted((a, b) => lastTry(a) - lastTry(b));
}

/** It needs the lock `codes`. */
export async function sendMailing(desk: OfficeContext, smtp: Smtp, mailing: Mailing, pace: Pace = {}): Promise<Mailed> {
  const { perMinute = Infinity, pausesMs = PAUSES_MS, signal } = pace;
  const { kind } = mailing.options;
  const way = wayOf(mailing.reminder);
  const fates = new Map<Member, Handover>();
  const queue = new Set(inOrderOfTrying(mailing));
  const untried = new Set(mailing.due.filter(({ deliveries }) => !deliveries.has(way)));
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => undefined);
  const progress = desk.report.progress("Sending");
  let [needsIt, checked, sent] = [await stillToVote(desk, kind), performance.now(), 0];

  /** Takes back the refusals among `failures`, so that a later run tries those addresses again. */
  async function blameServer(failures: ReadonlyMap<Member, Handover>, last: Handover): Promise<MailServerError> {
    for (const [member, { state, detail }] of failures) {
      if (state !== "refused") continue;
      await desk.store.record([{ voter: member.key, serial: member.serial, way, state: "deferred", detail }]);
      fates.set(member, { state: "deferred", detail });
    }
    const message = `The mail server took none of the last ${failures.size} mails: ${last.detail}`;
    return new MailServerError(message, "unclear", last.state !== "deferred");
  }

  /** Resolves to why it could not go on, if so. */
  async function pass(): Promise<OfficeError | undefined> {
    const failures = new Map<Member, Handover>();
    for (const member of [...queue]) {
      if (signal?.aborted) return new OfficeError("It was interrupted.");
      const began = performance.now();
      if (began - checked > RECHECK_MS) [needsIt, checked] = [await stillToVote(desk, kind), began];
      queue.delete(member);
      if (!needsIt(member) || !(await desk.store.isUnchanged(member))) continue;
      queue.add(member);
      const isFirstTry = untried.delete(member);
      const fate = await mailOne(desk, smtp, mailing, member);
      fates.set(member, fate);
      if (fate.state !== "deferred") queue.delete(member);
      progress.update(mailing.due.length - queue.size, mailing.due.length);
      if (fate.state === "sent") {
        sent++;
        failures.clear();
      } else if (isFirstTry) {
        // Addresses that always fail gather in the course of a mailing, so only first tries say anything of the server.
        failures.set(member, fate);
        if (isServersFault([...failures.values()])) return blameServer(failures, fate);
      }
      if (perMinute < Infinity) await pause(began + 60_000 / perMinute - performance.now());
    }
    return undefined;
  }

  if (mailing.reminder > 0 && mailing.due.length > 0) await desk.store.set("reminder", mailing.reminder);
  try {
    for (let tries = 0; ; tries++) {
      const sentBefore = sent;
      const stopped = await pass().catch((error: unknown) => {
        if (error instanceof OfficeError || error instanceof UnavailableError) return error;
        throw error;
      });
      // A server that throttles a long mailing may do so many times.
      if (stopped && sent > sentBefore) tries = 0;
      // A server that has never answered is more likely mistyped than down.
      const passing = stopped
        ? stopped instanceof MailServerError && !stopped.lasting && (stopped.reason !== "connection" || fates.size > 0)
        : [...queue].some((member) => !isCoveredByPaper(mailing, member));
      if (!passing || tries === pausesMs.length)
        return {
          fates,
          stopped: stopped && {
            message: stopped.message,
            reason: stopped instanceof MailServerError ? stopped.reason : undefined,
          },
        };
      desk.report.warn(
        `${stopped?.message ?? `Mails that the server has put off: ${queue.size}.`} Trying again in ${pausesMs[tries] / 1000} s.`,
      );
      smtp.close();
      await pause(pausesMs[tries]);
    }
  } finally {
    progress.end();
    smtp.close();
  }
}
