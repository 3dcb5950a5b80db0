import { type Command, Option } from "commander";
import type { CountFlags } from "../commands/count.js";
import { repeated, wholeNumber } from "../options.js";

export function declareCount(program: Command): void {
  program
    .command("count")
    .description("count the ranked ballots of a BLT file")
    .argument("<file>", "the BLT file")
    .addOption(
      new Option("--method <name>", "the counting method; stv is the Scottish rules")
        .choices(["irv", "stv", "meek", "schulze"])
        .makeOptionMandatory(),
    )
    .option("--seats <number>", "how many seats to fill (default: as in the file)", wholeNumber(1, 500))
    .option("--withdraw <name>", "pass over this candidate, given by name or number; may be repeated", repeated)
    .option("--reopen <name>", 'the candidate that is "Re-open nominations", and can win several seats')
    .option(
      "--lot <order>",
      "settle ties by this order, the luckiest first: numbers such as 3,1,2, or one name; may be repeated",
      (text, earlier: string[] | false | undefined) => repeated(text, earlier || []),
    )
    .option("--no-lot", "report a tie that decides a seat, whatever the file says")
    .option("--encoding <name>", "the file's encoding, such as windows-1250 or macintosh")
    .option("--json", "print the count as JSON")
    .option("--csv <file>", "also write the counts as CSV")
    .action(async (file: string, flags: CountFlags) => (await import("../commands/count.js")).count(file, flags));
}
