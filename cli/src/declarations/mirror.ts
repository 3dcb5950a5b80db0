import type { Command } from "commander";
import type { MirrorFlags } from "../commands/mirror.js";
import { parseInterval } from "./monitor.js";

export function declareMirror(program: Command): void {
  program
    .command("mirror")
    .description("keep a copy of an election's board up to date, from which a lost ballot box can be restored")
    .argument("<url>", "any of the election's links, in quotes")
    .argument("<folder>", "where to keep board.jsonl")
    .option("--every <interval>", "the pause between two looks at the board (default: 2s)", parseInterval)
    .option("--once", "bring the copy up to date and end, in place of staying until the result")
    .action(async (url: string, folder: string, flags: MirrorFlags) =>
      (await import("../commands/mirror.js")).mirror(url, folder, flags),
    );
}
