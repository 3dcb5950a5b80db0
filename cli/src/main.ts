/** The `ostrakon` command. Each command's code loads only when it runs. */
import { Command, CommanderError } from "commander";
import type { CheckFlags } from "./commands/check-servers.js";
import type { ExpServerFlags } from "./commands/exp-server.js";
import type { RandomFlags } from "./commands/random.js";
import type { RehearseFlags } from "./commands/rehearse.js";
import type { VerifyFlags } from "./commands/verify.js";
import { EXIT, explain } from "./errors.js";
import { commaSeparated, setting, wholeNumber, withDataFlags, withListenFlags, withServerFlags } from "./options.js";
import type { DataFlags, ListenFlags } from "./options.js";

const program = new Command("ostrakon")
  .description("Verifiable online voting.")
  .exitOverride()
  .showHelpAfterError("Try --help.");

withListenFlags(program.command("demo"), 0)
  .description("run a ballot box, two exp-servers, a code service and sample elections")
  .action(async (flags: ListenFlags) => (await import("./commands/demo.js")).demo(flags));

withListenFlags(program.command("bench"), 0)
  .description("serve the benchmark pages; with --host, also print a QR code for a phone")
  .action(async (flags: ListenFlags) => (await import("./commands/bench.js")).bench(flags));

withDataFlags(program.command("serve"), 8080, "ostrakon-data")
  .description("run a ballot box, with its voting booth")
  .action(async (flags: DataFlags) => (await import("./commands/serve.js")).serve(flags));

withDataFlags(program.command("code-service"), 8082, "ostrakon-codes")
  .description("run the service that gives voters their return codes")
  .action(async (flags: DataFlags) => (await import("./commands/code-service.js")).codeService(flags));

const limit = wholeNumber(1, 2 ** 28);
const expServer = withServerFlags(program.command("exp-server"), 8081)
  .description("run an exponentiation server")
  .addOption(setting("--require-gmp [yes|no]", "refuse to start without the GMP addon"))
  .addOption(setting("--origins <list>", "serve only pages of these origins").argParser(commaSeparated))
  .addOption(setting("--moduli <list>", "work only with these groups, or moduli in hex").argParser(commaSeparated))
  .addOption(setting("--max-batch <jobs>", "jobs in one request").argParser(limit))
  .addOption(setting("--max-body <bytes>", "size of one request").argParser(limit))
  .addOption(setting("--max-work <units>", "work for one client at a time, in 3072-bit powers").argParser(limit))
  .addOption(setting("--max-queue <units>", "work for all clients at a time, per thread").argParser(limit))
  .action(async (flags: ExpServerFlags) => (await import("./commands/exp-server.js")).expServer(flags));

expServer
  .command("check")
  .description("tell whether exp-servers are reachable, correct and open to a booth, and how fast they are")
  .argument("<urls...>", "the servers")
  .option("--origin <url>", "the booth's address")
  .option("--group <name>", "the group to test in", "electionguard4096")
  .option("--json", "print the findings as JSON")
  .action(async (urls: string[], flags: CheckFlags) =>
    (await import("./commands/check-servers.js")).checkServers(urls, flags),
  );

program
  .command("rehearse")
  .description("run a whole election with simulated voters, whatever its dates")
  .argument("<file>", "the election file")
  .requiredOption("--ballots <number>", "how many voters vote", wholeNumber(0, 500_000))
  .requiredOption("--out <folder>", "where to write record/ and expected.json")
  .action(async (file: string, flags: RehearseFlags) => (await import("./commands/rehearse.js")).rehearse(file, flags));

program
  .command("verify")
  .description("check an election's record, and print its result")
  .argument("<record>", "the record's folder or its board.jsonl, or the folder of an ElectionGuard 1.x record")
  .option("--json", "print the verdict as JSON")
  .option("--csv <file>", "write the decrypted ballots of a mixed or return-codes election")
  .action(async (path: string, flags: VerifyFlags) => (await import("./commands/verify.js")).verify(path, flags));

program
  .command("random")
  .description("write bytes from the Fortuna generator to standard output")
  .option("--bytes <number>", "stop after this many (default: never)", wholeNumber(0, Number.MAX_SAFE_INTEGER))
  .option("--hex", "write lines of hex, as is always done on a terminal")
  .option("--seed <text>", "write the same bytes on every run; for tests, never for secrets")
  .option(
    "--fresh-every <bytes>",
    "start a freshly seeded generator this often",
    wholeNumber(1, Number.MAX_SAFE_INTEGER),
  )
  .action(async (flags: RandomFlags) => (await import("./commands/random.js")).random(flags));

// A reader such as `head` may stop reading.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "ECONNRESET") return;
  console.error(explain(Object.assign(error, { path: "standard output" })));
  process.exit(EXIT.unusable);
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(explain(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.unusable;
}
