import { CommanderError } from "commander";
import { createProgram } from "./declarations/program.js";
import { EXIT, explain, problemOf } from "./errors.js";
import { printableJson } from "./terminal/printable.js";

/** With `--json`, the commands in these groups also report a failure as JSON. */
const OFFICER_GROUPS = ["election", "voters", "codes"];

/** Runs one command line, and sets the process's exit code. */
export async function runProgram(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    const isFromParser = error instanceof CommanderError;
    if (isFromParser && error.exitCode === 0) return;
    const message = isFromParser ? error.message : explain(error);
    // The parser has printed its own message.
    if (!isFromParser) console.error(message);
    if (OFFICER_GROUPS.includes(args[0]) && args.includes("--json"))
      console.log(printableJson({ error: { ...problemOf(error), message } }));
    process.exitCode = EXIT.unusable;
  }
}
