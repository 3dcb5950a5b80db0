import type { Command } from "commander";
import type { CloseFlags } from "../commands/office/closing.js";
import type { OfficeFlags } from "../commands/office/desk.js";
import type { CreateFlags } from "../commands/office/set-up.js";
import type { AddFlags, ImportFlags, ReplaceFlags } from "../commands/office/voters.js";
import { repeated } from "../options.js";
import { declareCodes } from "./codes.js";
import { groupOf } from "./groups.js";
import { officeCommand } from "./office-command.js";
import { withListFlags } from "./voter-list.js";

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
    .action(async (file: string, flags: CreateFlags) =>
      (await import("../commands/office/set-up.js")).create(file, flags),
    );

  officeCommand(election, "appoint", "appoint the guardians")
    .argument("<cards...>", "the card that each guardian sent")
    .action(async (cards: string[], flags: OfficeFlags) =>
      (await import("../commands/office/set-up.js")).appoint(cards, flags),
    );

  officeCommand(election, "open", "put the voters on the roll, and let voting begin at the opening time").action(
    async (flags: OfficeFlags) => (await import("../commands/office/set-up.js")).open(flags),
  );

  officeCommand(election, "status", "show where the election stands, its turnout, and the next step")
    .option("--json", "print it as JSON")
    .action(async (flags: OfficeFlags & { json?: boolean }) =>
      (await import("../commands/office/status.js")).status(flags),
    );

  officeCommand(election, "extend", "move the closing time later")
    .argument("<time...>", "such as 2027-03-09 17:00, in the election's time zone")
    .action(async (time: string[], flags: OfficeFlags) =>
      (await import("../commands/office/closing.js")).extend(time.join(" "), flags),
    );

  officeCommand(election, "record-pages", "after an upgrade, put the new pages' hashes on the board").action(
    async (flags: OfficeFlags) => (await import("../commands/office/pages.js")).record(flags),
  );

  officeCommand(election, "move", "go on with the same ballot box at another address")
    .argument("<url>", "the ballot box, as voters now reach it")
    .action(async (url: string, flags: OfficeFlags) =>
      (await import("../commands/office/recovery.js")).move(url, flags),
    );

  officeCommand(election, "close", "close the board, so that the guardians can sign it")
    .option("--early", "end the voting before its closing time")
    .option("--before-opening", "with --early: end an election that has not begun, without being asked")
    .option("--accept-loss", "close a board that has lost entries, without putting them back")
    .action(async (flags: CloseFlags) => (await import("../commands/office/closing.js")).close(flags));

  officeCommand(election, "tally", "have the guardians decrypt, or show the result once they have")
    .option("--guardian <name>", "begin anew with this guardian, by name or number; repeat it for each", repeated)
    .action(async (flags: OfficeFlags & { guardian?: string[] }) =>
      (await import("../commands/office/closing.js")).tally(flags),
    );

  officeCommand(election, "export", "save the record, from which anyone can verify the election")
    .argument("<folder>", "where to write board.jsonl")
    .action(async (folder: string, flags: OfficeFlags) =>
      (await import("../commands/office/keeping.js")).exportRecord(folder, flags),
    );

  officeCommand(election, "backup", "copy the office folder into one file")
    .argument("<file>", "a new file")
    .action(async (file: string, flags: OfficeFlags) =>
      (await import("../commands/office/keeping.js")).backup(file, flags),
    );

  officeCommand(election, "restore", "make an office folder from a backup")
    .argument("<file>", "the backup")
    .action(async (file: string, flags: OfficeFlags) =>
      (await import("../commands/office/recovery.js")).restore(file, flags),
    );
}

function declareVoters(voters: Command): void {
  withListFlags(officeCommand(voters, "import", "take the voters from a list; after the opening, add its newcomers"))
    .argument("<file>", "the list")
    .option(...NEW_PEOPLE)
    .action(async (file: string, flags: ImportFlags) =>
      (await import("../commands/office/voters.js")).importList(file, flags),
    );

  officeCommand(voters, "add", "add one voter, also while voting is open")
    .argument("<id>", "a member number, or an email address")
    .option("--email <address>")
    .option("--name <name>")
    .option("--weight <number>")
    .option("--group <group>", "the voter group")
    .option("--language <tag>")
    .option(...NEW_PEOPLE)
    .action(async (id: string, flags: AddFlags) => (await import("../commands/office/voters.js")).add(id, flags));

  officeCommand(voters, "replace", "give a voter a new code, and void the old one")
    .argument("<id>", "the voter's id or address")
    .option("--email <address>", "send mail to this address from now on")
    .option("--withhold", "keep the new code back, so that this voter cannot vote")
    .action(async (id: string, flags: ReplaceFlags) =>
      (await import("../commands/office/voters.js")).replace(id, flags),
    );
}

/** The commands that work in the office's folder. */
export function declareOffice(program: Command): void {
  declareElection(groupOf(program, "election"));
  declareVoters(groupOf(program, "voters"));
  declareCodes(groupOf(program, "codes"));
}
