/** The `ostrakon` command. */
import { EXIT, explain } from "./errors.js";
import { runProgram } from "./run-program.js";

// A reader such as `head` may stop reading.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "ECONNRESET") return;
  console.error(explain(Object.assign(error, { path: "standard output" })));
  process.exit(EXIT.unusable);
});

await runProgram(process.argv.slice(2));
