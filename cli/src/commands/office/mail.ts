/** Invitations and reminders. */
import { counted } from "@ostrakon/intl";
import { fetchStatus, isCoveredByPaper, planMailing, sampleLetter, sendMailing, Smtp } from "@ostrakon/office";
import type { Handover, Mailed, Mailing, MailingOptions, OfficeContext } from "@ostrakon/office";
import { certificatePolicyOf } from "@ostrakon/protocol";
import { EXIT, UsageError } from "../../errors.js";
import { loadTemplate } from "../../files/template-file.js";
import { stopRequested } from "../../terminal/stop-request.js";
import { inOffice, someOf, tell, type OfficeFlags } from "./desk.js";
import { MAIL_ADVICE } from "./mail-advice.js";
import { nextStep } from "./next-step.js";

export interface MailFlags extends OfficeFlags, Pick<MailingOptions, "retry" | "next" | "attachSheets"> {
  readonly smtp?: string;
  readonly from?: string;
  readonly template?: string;
  readonly rate?: number;
  readonly dryRun?: boolean;
  readonly voter?: string[];
}

const FAILURES: Readonly<Record<Exclude<Handover["state"], "sent">, string>> = {
  deferred: "Put off by the mail server",
  refused: "Refused by the mail server",
  sending: "Handed over without an answer, so perhaps sent",
};

function smtpFrom({ smtp: url, from }: MailFlags): Smtp {
  if (!url || !from)
    throw new UsageError("Name the mail server with --smtp smtp://user@host:587, and the sender with --from ADDRESS.");
  return new Smtp({ url, from, password: process.env.OSTRAKON_SMTP_PASSWORD });
}

const heldBackLine = ({ heldBack }: Mailing): string | false =>
  heldBack > 0 &&
  `Left out: ${counted(heldBack, "voter")} whose mail was refused or may have gone already. --retry sends those.`;

function tellSample(mailing: Mailing): void {
  const letter = sampleLetter(mailing);
  tell(
    letter ? [`To: ${mailing.due[0].listed.email}`, `Subject: ${letter.subject}`] : [],
    ...(letter?.text.split("\n\n").map((paragraph) => paragraph.split("\n")) ?? []),
    [
      `Nothing was sent. Next: leave out --dry-run, to send ${counted(mailing.due.length, "mail")}.`,
      heldBackLine(mailing),
    ],
  );
}

async function tellOutcome(desk: OfficeContext, mailing: Mailing, { fates, stopped }: Mailed): Promise<void> {
  const { reminder, due, heldBack, options } = mailing;
  const of = (wanted: string): string[] =>
    [...fates]
      .filter(([, { state }]) => state === wanted)
      .map(([{ listed }, { detail }]) => `${listed.id} <${listed.email}>: ${detail}`);
  const sent = of("sent").length;
  const states = new Set([...fates].flatMap(([member, { state }]) => (isCoveredByPaper(mailing, member) ? [] : state)));
  const unfinished = stopped !== undefined || states.has("deferred");
  const failed = heldBack > 0 || states.has("refused") || states.has("sending");
  const again = options.voters
    ? "run the command again, naming only the voters whose mail has not gone."
    : `run the command again${reminder > 0 ? ", without --next" : ""}. It sends only what has not gone.`;
  const identity = certificatePolicyOf(desk.office.manifest)?.identity ?? "email";
  const correction =
    identity === "email" ? "ostrakon voters replace ID --email ADDRESS" : "correct the list, and import it again";
  tell(
    [
      `${reminder > 0 ? `Reminder ${reminder}` : "Invitations"}: sent ${sent} of ${due.length}.`,
      stopped && `The sending stopped. ${stopped.message}`,
      reminder > 0 && due.length === 0 && "Nobody is due for it. To begin another reminder, add --next.",
      heldBackLine(mailing),
    ],
    ...Object.entries(FAILURES).map(([state, words]) =>
      of(state).length > 0 ? [`${words}: ${of(state).length}`, ...someOf(of(state))] : [],
    ),
    [
      ...(stopped?.reason
        ? [`Next: ${MAIL_ADVICE[stopped.reason]}`, `Then ${again}`]
        : [unfinished && `Next: ${again}`]),
      failed && `For a wrong address: ${correction}. To send the same mails again, add --retry.`,
      failed && "For a voter whom mail cannot reach: ostrakon codes print FOLDER --voter ID",
      ...(unfinished ? [] : await nextStep(desk, await fetchStatus(desk))),
    ],
  );
  if (unfinished || failed) process.exitCode = EXIT.failed;
}

export async function mail(kind: MailingOptions["kind"], flags: MailFlags): Promise<void> {
  const smtp = flags.dryRun ? undefined : smtpFrom(flags);
  const template = flags.template === undefined ? undefined : await loadTemplate(flags.template);
  await inOffice(flags, smtp && "codes", async (desk) => {
    const mailing = await planMailing(desk, { ...flags, kind, template, voters: flags.voter });
    if (!smtp) {
      tellSample(mailing);
      return;
    }
    // Ctrl-C lets the mail that is under way finish, or nobody would know whether it went.
    const interruption = new AbortController();
    void stopRequested().then(() => {
      console.error("Stopping after this mail.");
      interruption.abort();
    });
    await tellOutcome(
      desk,
      mailing,
      await sendMailing(desk, smtp, mailing, { perMinute: flags.rate, signal: interruption.signal }),
    );
  });
}
