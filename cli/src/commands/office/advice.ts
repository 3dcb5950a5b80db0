/** The commands and flags with which an officer acts on what the office service reports. */
import { describeProblem, type OfficeProblem, type StopReason } from "@ostrakon/office";
import { DEFAULT_OFFICE } from "../../declarations/office-command.js";
import { printable } from "../../terminal/printable.js";
import { asArgument } from "../../terminal/shell-argument.js";

/** Writes out one of the office's commands, such as `suggest("election move", "URL")`. */
export type Suggest = (command: string, rest?: string) => string;

/** A suggested command that left out `--office` would act on whichever election is in the default folder. */
export function officeFlagFor(folder: string): string {
  const isImplied = folder === DEFAULT_OFFICE && (process.env.OSTRAKON_OFFICE ?? folder) === folder;
  return isImplied ? "" : ` --office ${asArgument(folder)}`;
}

export const suggesterFor =
  (folder: string): Suggest =>
  (command, rest) =>
    `ostrakon ${command}${officeFlagFor(folder)}${rest ? ` ${rest}` : ""}`;

const RESTORE = "The operator then runs: ostrakon box restore --record FOLDER";
const RESTORE_NEW_BOX = "The operator then runs: ostrakon box restore BACKUP --record FOLDER";
const RESTORE_EITHER = `${RESTORE}. If the box has stored other entries since, its operator must name a backup too, and a new folder or database: ostrakon box restore BACKUP --record FOLDER`;

function adviceFor({ code, params }: OfficeProblem, suggest: Suggest): string | false | undefined {
  const acceptLoss = suggest("election close", "--accept-loss");
  const addList = `Run: ${suggest("election revocations", "FILE")}`;
  const waive = suggest("election close", "--waive-confirmations");
  if (code === "voter-exists") return !params.certificates && `To do so, run: ${suggest("voters replace", "ID")}`;
  const update = suggest("election update", "FILE");
  if (code === "closing-time-passed") return !params.isFixed && `If the election exists already, then run: ${update}`;
  if (code === "guardians-fixed") return params.isDraft && `Run: ${update} --new-team`;
  if (code === "extension-too-late" || code === "extension-beyond-term") return params.isDraft && `Then run: ${update}`;
  if (code === "taking-over-unfinished")
    return `Run the same command again, with --like ${asArgument(String(params.folder))}`;
  if (code === "not-in-format-1")
    return params.deed === "remove" && `To stop a code from being used: ${suggest("voters replace", "ID --withhold")}`;
  if (code === "pages-differ") return `To see every difference: ostrakon monitor ${printable(String(params.url))}`;
  if (code === "ballots-missing")
    return params.refused ? `${RESTORE}. To close without them, add --accept-loss.` : RESTORE;
  if (code === "no-code-to-replace")
    return `${params.byAddress ? "--email ADDRESS admits another address, and " : ""}--withhold shuts the voter out.`;
  const advice: Partial<Record<typeof code, string>> = {
    "no-election": `Name its folder with --office, or begin one with: ${suggest("election create", "FILE --box URL")}`,
    "folder-in-use": "Name another folder with --office.",
    "code-service-mismatch": "It is named with --code-service URL.",
    "no-guardians": `Run: ${suggest("election appoint", "CARD...")}`,
    "key-not-made": "A guardian runs: ostrakon guardian attend",
    "roll-call-open": `A guardian runs: ostrakon guardian attend. If one has lost the key, run: ${update} --new-team`,
    "weights-reveal-votes": `After changing the file, run: ${update}`,
    "still-a-draft": `Run: ${update}`,
    "opening-unfinished": `Run: ${suggest("election open")}`,
    "voters-do-not-fit": `Run: ${suggest("voters import", "FILE")}`,
    "like-format-1": "Leave out --like. For its voters, import what ostrakon codes status --csv prints.",
    "team-on-curve": `For a new team in a modular group, leave out --like, and for a draft run: ${update} --new-team`,
    "team-on-another-box": "A guardian runs: ostrakon guardian attend --box URL",
    "voter-removed": `To bring them back: ${suggest("voters add", "ID")}`,
    "nothing-to-correct": "Give --weight or --group.",
    "ballot-confirmed": "To annul it, add --void.",
    "not-opened": `Run: ${suggest("election open")}`,
    "voting-stopped": `Run: ${suggest("election close")}`,
    "close-signed": `Run: ${suggest("election close")}`,
    "confirmations-unavailable": `If the service is lost for good, run: ${waive}`,
    "confirmations-refused": `${RESTORE}. If no copy has them, run: ${waive}`,
    "closing-board-lost": `${RESTORE_EITHER}. If nobody has that board, close the present one: ${acceptLoss}`,
    "list-missing": addList,
    "list-out-of-date": addList,
    "close-needs-list": "If the authority has no later list, add --old-revocations. The guardians are told.",
    "no-list": addList,
    "list-signer-unknown": "Give each with --certificates FILE.",
    "list-signature-unfit": "A certificate is given with --certificates FILE.",
    "merge-awaited": `Run: ${suggest("election write-ins")}`,
    "nothing-to-merge": `See what is due: ${suggest("election status")}`,
    "not-a-merge-table": `To make such a table, run: ${suggest("election write-ins", "FILE.csv")}`,
    "team-has-too-few-keys":
      "With fewer write-ins or choices it needs fewer, and a new team makes as many as it needs.",
    "not-over": "If it can never be counted, add --abandon.",
    "voting-not-ended": `Run ${suggest("election close")} or ${suggest("election cancel")}`,
    "backup-needs-password": "Give it with --password-file.",
    "no-voters": `Run: ${suggest("voters import", "FILE")}`,
    "list-has-problems": "If a column was misread, name the right one with --column.",
    "weight-required": "Give it with --weight.",
    "ids-may-have-changed": "If none has, add --new-people.",
    "address-on-roll": "If they are different people, add --new-people.",
    "address-for-shut-out-voter": "Give either --email or --withhold.",
    "no-codes-yet": `Run: ${suggest("election open")}`,
    "sheets-missing": `To print them: ${suggest("codes print", "FOLDER")}. To attach them, add --attach-sheets.`,
    "bad-smtp-url": "Give it with --smtp.",
    "bad-sender": "Give it with --from.",
    "no-smtp-password": "Put it into the variable OSTRAKON_SMTP_PASSWORD.",
    "still-running": "To end it now, for good and for all to see, add --early.",
    "not-begun": "To end the election for good, without any vote, add --before-opening too.",
    "not-closed": `Run: ${suggest("election close")}`,
    "guardians-not-ready": "A guardian runs: ostrakon guardian attend",
    "election-lost": RESTORE_NEW_BOX,
    "election-not-there": RESTORE_NEW_BOX,
    "entries-lost": RESTORE_EITHER,
    "ballots-lost": RESTORE,
    "close-lost": RESTORE_EITHER,
    "only-close-lost": `${RESTORE}. Or send the same close again: ${acceptLoss}`,
    "board-of-close-lost": RESTORE_EITHER,
    "close-may-be-counted": RESTORE_EITHER,
    "counted-close-lost": RESTORE,
    "close-and-copy-lost": `To put it back: ostrakon box restore --record FOLDER. To close again: ${acceptLoss}`,
    "first-close-back": `To go on with that one, run: ${acceptLoss}`,
    "messages-lost-after-closing-time": `${RESTORE}. If no copy helps, close the board as it is: ${acceptLoss}`,
    "message-lost-for-good": `If there is none, the board can be closed as it is: ${acceptLoss}`,
    "replaced-since-backup": `See: ${suggest("codes status")}`,
  };
  return advice[code];
}

/** The problem in words that are safe to print, and what to type about it. */
export const explainWithAdvice = (problem: OfficeProblem, suggest: Suggest): string =>
  [printable(describeProblem(problem)), adviceFor(problem, suggest)].filter(Boolean).join(" ");

/** What the officer does about a mail server that has stopped a run, before running the command again. */
export const MAIL_ADVICE: Readonly<Record<StopReason, string>> = {
  quota: "wait until the quota for sending is renewed, which can take a day, or name another mail server with --smtp.",
  rate: "wait some minutes, and send more slowly, such as with --rate 20.",
  login:
    "correct the login: the user goes into --smtp smtp://user@host:587, and the password into OSTRAKON_SMTP_PASSWORD. Gmail needs an app password, and Microsoft 365 needs SMTP AUTH turned on for the mailbox.",
  tls: "check the host and the port in --smtp: 587 takes smtp://, and 465 takes smtps://. The server needs TLS with a valid certificate for that host. For a private authority, name its certificate in NODE_EXTRA_CA_CERTS.",
  sender:
    "give --from an address that this account may send from. Amazon SES must have verified it, and the account must be out of the sandbox.",
  relay:
    "log in with --smtp smtp://user@host:587, or ask the mail server's operator to pass on mail from this machine.",
  blocked: "ask the mail server's operator to lift the block on this account or machine, or name another with --smtp.",
  letter: "ask the mail server's operator to let the letter through, or change it with --template.",
  server: "wait some minutes. If the answer stays the same, show it to the mail server's operator.",
  connection: "check the host and the port in --smtp, and that this machine can reach them.",
  unclear:
    "find the cause from that answer, or ask the mail server's operator. It may be a quota, which ends by itself.",
};
