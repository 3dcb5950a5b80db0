import type { Command } from "commander";
import { repeated } from "../options.js";
import { declareCodes } from "./codes.js";
import { groupOf } from "./groups.js";
import { actionIn, officeCommand } from "./office-command.js";
import { withListFlags } from "./voter-list.js";

const setUp = () => import("../commands/office/set-up.js");
const status = () => import("../commands/office/status.js");
const voters = () => import("../commands/office/voters.js");
const closing = () => import("../commands/office/closing.js");
const copies = () => import("../commands/office/copies.js");
const recovery = () => import("../commands/office/recovery.js");

const NEW_PEOPLE = ["--new-people", "go on, although a newcomer may be a voter already under another id"] as const;

function declareElection(election: Command): void {
  officeCommand(election, "create", "put an election onto a ballot box, and make its office folder")
    .argument("<file>", "the election file")
    .requiredOption("--box <url>", "the ballot box, as voters reach it")
    .option("--token-file <file>", "the box's operator token (or set OSTRAKON_OPERATOR_TOKEN)")
    .option("--code-service <url>", "for return codes: the code service, as voters reach it")
    .option(
      "--code-service-token-file <file>",
      "the code service's operator token (or set OSTRAKON_CODE_SERVICE_TOKEN)",
    )
    .action(actionIn(setUp, "create"));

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
    .action(actionIn(closing, "close"));

  officeCommand(election, "tally", "have the guardians decrypt, or show the result once they have")
    .option("--guardian <name>", "begin anew with this guardian, by name or number; repeat it for each", repeated)
    .action(actionIn(closing, "tally"));

  officeCommand(election, "export", "save the record, from which anyone can verify the election")
    .argument("<folder>", "where to write board.jsonl")
    .action(actionIn(copies, "exportRecord"));

  officeCommand(election, "backup", "copy the office folder into one file")
    .argument("<file>", "a new file")
    .action(actionIn(copies, "backUp"));

  officeCommand(election, "restore", "make an office folder from a backup")
    .argument("<file>", "the backup")
    .action(actionIn(recovery, "restore"));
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

  officeCommand(group, "replace", "give a voter a new code, and void the old one")
    .argument("<id>", "the voter's id or address")
    .option("--email <address>", "send mail to this address from now on")
    .option("--withhold", "keep the new code back, so that this voter cannot vote")
    .action(actionIn(voters, "replaceVoter"));
}

/** The commands that work in the office's folder. */
export function declareOffice(program: Command): void {
  declareElection(groupOf(program, "election"));
  declareVoters(groupOf(program, "voters"));
  declareCodes(groupOf(program, "codes"));
}
