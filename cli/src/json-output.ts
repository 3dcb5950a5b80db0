/** What `--json` prints: one value on standard output. `runProgram` prints a failure in its place. */
import { printableJson } from "./terminal/printable.js";

export interface JsonFlags {
  readonly json?: boolean;
}

/** Prints a command's result as JSON if the flags ask for that, and otherwise through `printText`. */
export function printResult<T extends object>({ json }: JsonFlags, result: T, printText: (result: T) => void): void {
  if (json) console.log(printableJson(result));
  else printText(result);
}
