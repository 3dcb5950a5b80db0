/** The `ostrakon` command. */
import { setFlagsFromString } from "node:v8";
import { EXIT, explain } from "./errors.js";
import { runProgram } from "./run-program.js";

// A reader such as `head` may stop reading.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "ECONNRESET") return;
  console.error(explain(Object.assign(error, { path: "standard output" })));
  process.exit(EXIT.unusable);
});

// On a large machine V8 lets garbage grow to three times the live heap, and these commands pass over whole rolls.
if (["codes", "election", "voters"].includes(process.argv[2])) setFlagsFromString("--heap-growing-percent=50");
if (process.argv[2] === "box") {
  setFlagsFromString("--heap-growing-percent=100");
  // A ballot's request often outlives one collection. V8 would conclude that all requests belong in the old heap.
  setFlagsFromString("--no-allocation-site-pretenuring");
}

await runProgram(process.argv.slice(2));
