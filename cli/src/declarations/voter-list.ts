import type { Command } from "commander";
import type { CheckVotersFlags } from "../commands/voters-check.js";
import { repeated, wholeNumber } from "../options.js";
import { groupOf } from "./groups.js";

/** The flags that override what is guessed about a voter list. */
export const withListFlags = (command: Command): Command =>
  command
    .option(
      "--column <meaning=column>",
      'say where the id, email, name, first-name, last-name, weight, group or language is: id="Member no.", name=3 or weight=none; may be repeated',
      repeated,
    )
    .option("--header <line>", "the header's line, or 0 for none", wholeNumber(0, 2 ** 31))
    .option("--sheet <name>", "the sheet of an xlsx file, by name or number")
    .option("--delimiter <character>", "what separates the cells: a character, or comma, semicolon or tab")
    .option("--encoding <name>", "a text file's encoding, such as windows-1250 or macintosh");

export function declareVoterList(program: Command): void {
  const check = groupOf(program, "voters")
    .command("check")
    .description("show how a voter list is read, and what is wrong with it")
    .argument("<file>", "the list: CSV, TSV, xlsx, or a file for Helios, Belenios or Zeus")
    .option("--json", "print every voter and problem as JSON")
    .option("--election <file>", "also hold weights, groups and languages against this election file");
  withListFlags(check).action(async (file: string, flags: CheckVotersFlags) =>
    (await import("../commands/voters-check.js")).checkVoters(file, flags),
  );
}
