import { Option, type Command } from "commander";
import { repeated } from "../options.js";
import { declareCodes } from "./codes.js";
import { groupOf } from "./groups.js";
import { actionIn, officeCommand } from "./office-command.js";
import { withListFlags } from "./voter-list.js";

const drafts = () => import("../commands/office/drafts.js");
const setUp = () => import("../commands/office/set-up.js");
const status = () => import("../commands/office/status.js");
const voters = () => import("../commands/office/voters.js");
const deeds = () => import("../commands/office/deeds.js");
const closing = () => import("../commands/office/closing.js");
const writeIns = () => import("../commands/office/write-ins.js");
const copies = () => import("../commands/office/copies.js");
const recovery = () => import("../commands/office/recovery.js");
const finish = () => import("../commands/office/finish.js");

const PASSWORD_FILE = [
  "--password-file <file>",
  "a file with the backup's password (default: OSTRAKON_PASSWORD, or a prompt)",
] as const;
const NEW_PEOPLE = ["--new-people", "go on, although a newcomer may be a voter already under another id"] as const;

const YES = ["--yes", "go on without being asked"] as const;

const withCodeServiceFlags = (command: Command): Command =>
  command
    .option("--code-service <url>", "for return codes: the code service, as voters reach it")
    .option(
      "--code-service-token-file <file>",
      "the code service's operator token (or set OSTRAKON_CODE_SERVICE_TOKEN)",
    );

function declareDeeds(election: Command): void {
  officeCommand(election, "start", "let voting begin now, in an election that opens on cue").action(
    actionIn(deeds, "start"),
  );

  officeCommand(election, "withdraw", "withdraw an option for good, so that it cannot win")
    .argument("<contest>", "the contest's id or title")
    .argument("<option>", "the option's id or name")
    .action(actionIn(deeds, "withdraw"));

  officeCommand(election, "notice", "show a correction or a message in the booth and the minutes")
    .argument("<text>", "in quotes, and in the election's first language")
    .option("--translation <tag=text>", "the same in another language; may be repeated", repeated)
    .action(actionIn(deeds, "notice"));

  officeCommand(
    election,
    "revocations",
    "publish the authority's revocation list; revoked certificates lose their vote",
  )
    .argument("<file>", "the list (CRL), in DER or PEM")
    .option(
      "--certificates <file>",
      "the certificate of the list's issuer, if the election file does not name it; may be repeated",
      repeated,
    )
    .action(actionIn(() => import("../commands/office/revocations.js"), "addRevocations"));

  officeCommand(election, "cancel", "end the election for good, with nothing decrypted")
    .option("--reason <text>", "for the public page")
    .option(...YES)
    .action(actionIn(deeds, "cancel"));
}

function declareElection(election: Command): void {
  withCodeServiceFlags(
    officeCommand(election, "create", "put an election onto a ballot box, and make its office folder"),
  )
    .argument("<file>", "the election file")
    .option("--box <url>", "the ballot box, as voters reach it (default: that of --like)")
    .option("--like <office>", "take the guardians and the voters from an earlier election's folder")
    .option("--token-file <file>", "the box's operator token (or set OSTRAKON_OPERATOR_TOKEN)")
    .action(actionIn(drafts, "create"));

  withCodeServiceFlags(officeCommand(election, "update", "take over a changed election file, until the opening"))
    .argument("<file>", "the election file")
    .option("--like <office>", "take the guardians from an earlier election's folder")
    .addOption(new Option("--new-team", "begin anew with other guardians").conflicts("like"))
    .option(...YES)
    .action(actionIn(drafts, "update"));

  officeCommand(election, "appoint", "appoint the guardians")
    .argument("<cards...>", "the card that each guardian sent")
    .action(actionIn(setUp, "appoint"));

  officeCommand(election, "open", "put the voters on the roll, and let voting begin at the opening time").action(
    actionIn(setUp, "open"),
  );

  officeCommand(election, "status", "show where the election stands, its turnout, and the next step").action(
    actionIn(status, "showStatus"),
  );

  officeCommand(election, "extend", "move the closing time later")
    .argument("<time...>", "such as 2027-03-09 17:00, in the election's time zone")
    .action(actionIn(closing, "extend"));

  declareDeeds(election);

  officeCommand(election, "record-pages", "after an upgrade, put the new pages' hashes on the board").action(
    actionIn(setUp, "recordPages"),
  );

  officeCommand(election, "move", "go on with the same ballot box at another address")
    .argument("<url>", "the ballot box, as voters now reach it")
    .action(actionIn(recovery, "moveBox"));

  officeCommand(election, "close", "close the board, so that the guardians can sign it")
    .option("--early", "end the voting before its closing time")
    .option("--before-opening", "with --early: end an election that has not begun, without being asked")
    .option("--accept-loss", "close a board that has lost entries, without putting them back")
    .option("--old-revocations", "with certificates: close although a revocation list is out of date")
    .option("--waive-confirmations", "with return codes: close without the code service's list, if it cannot be had")
    .option(...YES)
    .action(actionIn(closing, "close"));

  officeCommand(election, "tally", "show how the count stands, or its result")
    .option("--guardian <name>", "in record format 1: begin anew with this guardian; repeat it for each", repeated)
    .action(actionIn(closing, "tally"));

  officeCommand(election, "write-ins", "show the names that voters have written in, if the result waits for them")
    .argument("[file]", "a new CSV file, in which to decide what each spelling counts as")
    .action(actionIn(writeIns, "listWriteIns"));

  officeCommand(election, "merge", "say which spellings are one candidate, so that the result can follow")
    .argument("[file]", "the table from election write-ins, as CSV or .xlsx")
    .option("--suggested", "take the suggestions that election write-ins shows")
    .option("--as-written", "count each spelling as a candidate of its own")
    .option(...YES)
    .action(actionIn(writeIns, "merge"));

  officeCommand(election, "export", "save the record, from which anyone can verify the election")
    .argument("<folder>", "where to write board.jsonl")
    .action(actionIn(copies, "exportRecord"));

  officeCommand(election, "backup", "copy the office folder into one file, under a password")
    .argument("<file>", "a new file")
    .option(...PASSWORD_FILE)
    .action(actionIn(copies, "backUp"));

  officeCommand(election, "restore", "make an office folder from a backup")
    .argument("<file>", "the backup")
    .option(...PASSWORD_FILE)
    .action(actionIn(recovery, "restore"));

  officeCommand(election, "finish", "once it is counted or cancelled, erase the seed and who has voted")
    .option("--abandon", "finish an election that can never be counted")
    .option(...YES)
    .action(actionIn(finish, "finish"));
}

function declareVoters(group: Command): void {
  withListFlags(officeCommand(group, "import", "take the voters from a list; after the opening, add its newcomers"))
    .argument("<file>", "the list")
    .option(...NEW_PEOPLE)
    .action(actionIn(voters, "importList"));

  officeCommand(group, "add", "add one voter, also while voting is open")
    .argument("<id>", "a member number, or an email address")
    .option("--email <address>")
    .option("--name <name>")
    .option("--weight <number>")
    .option("--group <group>", "the voter group")
    .option("--language <tag>")
    .option(...NEW_PEOPLE)
    .action(actionIn(voters, "addVoter"));

  officeCommand(group, "replace", "give a voter a new code in place of the old one")
    .argument("<id>", "the voter's id or address")
    .option("--email <address>", "send mail to this address from now on")
    .option("--withhold", "keep the new code back, so that this voter cannot vote")
    .option("--void", "annul the ballot that was cast with the old code")
    .option(...YES)
    .action(actionIn(voters, "replaceVoter"));

  officeCommand(group, "correct", "change a voter's weight or group, which annuls their ballot")
    .argument("<id>", "the voter's id or address")
    .option("--weight <number>")
    .option("--group <group>", "the voter group")
    .option(...YES)
    .action(actionIn(voters, "correctVoter"));

  officeCommand(group, "remove", "take a voter off the roll, and annul their ballot")
    .argument("<id>", "the voter's id or address")
    .option(...YES)
    .action(actionIn(voters, "removeVoter"));
}

/** The commands that work in the office's folder. */
export function declareOffice(program: Command): void {
  declareElection(groupOf(program, "election"));
  declareVoters(groupOf(program, "voters"));
  declareCodes(groupOf(program, "codes"));
}
