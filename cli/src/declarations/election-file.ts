import { Option, type Command } from "commander";
import type { CheckElectionFlags } from "../commands/election-check.js";
import type { NewFlags } from "../commands/election-new.js";
import { wholeNumber, withListenFlags, type ListenFlags } from "../options.js";
import { groupOf } from "./groups.js";

const SCHEMES: readonly NewFlags["scheme"][] = ["homomorphic", "mixed", "return-codes"];

/** What an officer does with an election file before anything goes onto a box. */
export function declareElectionFile(program: Command): void {
  const election = groupOf(program, "election");

  election
    .command("new")
    .description("write a starter election file")
    .argument("<file>", "the file to write, such as election.yaml")
    .addOption(new Option("--scheme <name>", "the kind of ballot").choices(SCHEMES).default(SCHEMES[0]))
    .option("--json", "print JSON")
    .action(async (file: string, flags: NewFlags) =>
      (await import("../commands/election-new.js")).newElection(file, flags),
    );

  election
    .command("check")
    .description("find an election file's mistakes, say it back in words, and estimate its record")
    .argument("<file>", "the election file")
    .option(
      "--voters <number>",
      "estimate for this many, or 0 for no estimate (default: 1000, and 0 with --json)",
      wholeNumber(0, 1_000_000),
    )
    .option("--json", "print JSON")
    .action(async (file: string, flags: CheckElectionFlags) =>
      (await import("../commands/election-check.js")).checkElection(file, flags),
    );

  withListenFlags(election.command("preview"), 0)
    .description("show the ballot in the real booth, in a trial election that is thrown away")
    .argument("<file>", "the election file")
    .action(async (file: string, flags: ListenFlags) =>
      (await import("../commands/election-preview.js")).previewElection(file, flags),
    );
}
