/** Invitations and reminders. */
import { counted } from "@ostrakon/intl";
import { describeProblem, type Mailed, type MailKind, type MailOptions, type MailPreview } from "@ostrakon/office";
import { EXIT, UsageError } from "../../errors.js";
import { loadTemplate } from "../../files/template-file.js";
import { printResult } from "../../json-output.js";
import { stopRequested } from "../../terminal/stop-request.js";
import { MAIL_ADVICE } from "./advice.js";
import { describeNextSteps } from "./next-steps.js";
import { callOffice, listUnder, openView, runInOffice, type OfficeFlags, type View } from "./session.js";

export interface MailFlags extends OfficeFlags, Pick<MailOptions, "retry" | "next" | "attachSheets"> {
  readonly smtp?: string;
  readonly from?: string;
  readonly template?: string;
  readonly rate?: number;
  readonly dryRun?: boolean;
  readonly voter?: string[];
}

const FAILURES = {
  deferred: "Put off by the mail server",
  refused: "Refused by the mail server",
  sending: "Handed over without an answer, so perhaps sent",
};

const describeHeldBack = (heldBack: number): string | false =>
  heldBack > 0 &&
  `Left out: ${counted(heldBack, "voter")} whose mail was refused or may have gone already. --retry sends those.`;

function printPreview({ sample, due, heldBack }: MailPreview, view: View): void {
  view.print(
    sample ? [`To: ${sample.to}`, `Subject: ${sample.subject}`] : [],
    ...(sample?.text.split("\n\n").map((paragraph) => paragraph.split("\n")) ?? []),
    [`Nothing was sent. Next: leave out --dry-run, to send ${counted(due, "mail")}.`, describeHeldBack(heldBack)],
  );
}

function printMailed(mailed: Mailed, flags: MailFlags, view: View): void {
  const { reminder, due, sent, heldBack, failures, stopped, unfinished, unreached, next } = mailed;
  const again = flags.voter
    ? "run the command again, naming only the voters whose mail has not gone."
    : `run the command again${reminder > 0 ? ", without --next" : ""}. It sends only what has not gone.`;
  const correction =
    (view.certificates?.identity ?? "email") === "email"
      ? view.suggest("voters replace", "ID --email ADDRESS")
      : "correct the list, and import it again";
  view.print(
    [
      `${reminder > 0 ? `Reminder ${reminder}` : "Invitations"}: sent ${sent} of ${due}.`,
      stopped && `The sending stopped. ${describeProblem(stopped.problem)}`,
      reminder > 0 && due === 0 && "Nobody is due for it. To begin another reminder, add --next.",
      describeHeldBack(heldBack),
    ],
    ...Object.entries(FAILURES).map(([wanted, words]) => {
      const lines = failures.flatMap(({ id, email, state, detail }) =>
        state === wanted ? `${id} <${email}>: ${detail}` : [],
      );
      return listUnder(`${words}: ${lines.length}`, lines);
    }),
    [
      stopped?.reason && `Next: ${MAIL_ADVICE[stopped.reason]}`,
      unfinished && `${stopped?.reason ? "Then" : "Next:"} ${again}`,
      unreached && `For a wrong address: ${correction}. To send the same mails again, add --retry.`,
      unreached && `For a voter whom mail cannot reach: ${view.suggest("codes print", "FOLDER --voter ID")}`,
      ...describeNextSteps(next, view),
    ],
  );
}

export async function sendMail(kind: MailKind, flags: MailFlags): Promise<void> {
  const { smtp: url, from, dryRun } = flags;
  const server = url && from && !dryRun ? { url, from, password: process.env.OSTRAKON_SMTP_PASSWORD } : undefined;
  if (!server && !dryRun)
    throw new UsageError("Name the mail server with --smtp smtp://user@host:587, and the sender with --from ADDRESS.");
  const template = flags.template === undefined ? undefined : await loadTemplate(flags.template);
  const options = { ...flags, template, voters: flags.voter, perMinute: flags.rate };
  if (!server) return runInOffice(flags, (office) => office.previewMail(kind, options), printPreview);

  const view = await openView(flags);
  const interruption = new AbortController();
  let stopping: Promise<void> | undefined;
  const mailed = await callOffice(flags, (office, showProgress) =>
    office.sendMail(kind, server, {
      ...options,
      signal: interruption.signal,
      onProgress(progress) {
        showProgress(progress);
        if (progress.task !== "send") return;
        // From here on, Ctrl-C lets the mail that is under way finish, or nobody would know whether it went.
        stopping ??= stopRequested().then(() => {
          console.error("Stopping after this mail.");
          interruption.abort();
        });
      },
    }),
  );
  printResult(flags, mailed, () => {
    printMailed(mailed, flags, view);
  });
  if (mailed.unfinished || mailed.unreached) process.exitCode = EXIT.failed;
}
