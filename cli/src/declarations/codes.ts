import { Option, type Command } from "commander";
import type { MailFlags } from "../commands/office/mail.js";
import { repeated, setting, wholeNumber } from "../options.js";
import { actionIn, officeCommand } from "./office-command.js";

const mail = () => import("../commands/office/mail.js");
const paper = () => import("../commands/office/paper.js");
const codeStatus = () => import("../commands/office/code-status.js");

const withMailFlags = (command: Command): Command =>
  command
    .addOption(
      setting("--smtp <url>", "the mail server: smtp://user@host:587; its password goes in OSTRAKON_SMTP_PASSWORD"),
    )
    .addOption(setting("--from <address>", "the sender"))
    .option("--template <file>", "your own letter")
    .option("--rate <mails>", "at most this many a minute", wholeNumber(1, 1_000_000))
    .option("--retry", "also send the mails that were refused, or may have gone already")
    .option("--dry-run", "show the first mail, and send nothing");

const withSelection = (command: Command): Command =>
  command
    .addOption(
      new Option("--all", "every voter, and not only those who have no code yet").conflicts(["notVoted", "voter"]),
    )
    .addOption(new Option("--not-voted", "the codes of the voters who have not voted").conflicts("voter"))
    .option("--voter <id>", "only this voter; may be repeated", repeated);

export function declareCodes(codes: Command): void {
  withMailFlags(officeCommand(codes, "mail", "mail an invitation to each voter who has had none"))
    .option("--voter <id>", "only to this voter, even a second time; may be repeated", repeated)
    .option("--attach-sheets", "with return codes: attach each voter's code sheet, in place of printing it")
    .action(async (flags: MailFlags) => (await mail()).sendMail("invitation", flags));

  withMailFlags(officeCommand(codes, "remind", "mail a reminder to each invited voter who has not voted"))
    .option("--next", "begin another reminder, also for those who have had one")
    .action(async (flags: MailFlags) => (await mail()).sendMail("reminder", flags));

  withSelection(officeCommand(codes, "print", "write a sheet with a QR code for each voter who has no code yet"))
    .argument("<folder>", "where to write the sheets")
    .action(actionIn(paper, "printSheets"));

  withSelection(officeCommand(codes, "export", "write a mail-merge file of the voters who have no code yet"))
    .argument("<file>", "a new CSV file")
    .action(actionIn(paper, "exportCodes"));

  officeCommand(codes, "status", "show whose code has not gone out, and why")
    .option("--not-voted", "list the voters who have not voted, without their codes")
    .addOption(new Option("--csv", "list every voter, or with --not-voted those, as CSV").conflicts("json"))
    .action(actionIn(codeStatus, "showCodeStatus"));
}
