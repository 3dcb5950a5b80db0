import type { Command } from "commander";
import { demandPath } from "../files/output-file.js";

/** Checks every argument and flag that is declared as a file or a folder, before the command does anything. */
export function checkPaths(_program: Command, command: Command): void {
  const flags = command.optsWithGlobals();
  const values: unknown[] = [
    ...command.registeredArguments.map(
      (argument, i) => /^(file|folder|copy)$/.test(argument.name()) && command.args[i],
    ),
    ...command.options.map((option): unknown => /<(file|folder)>/.test(option.flags) && flags[option.attributeName()]),
  ];
  for (const value of values.flat()) if (typeof value === "string") demandPath(value);
}
