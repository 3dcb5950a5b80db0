import { Option, type Command } from "commander";
import type { CheckServersFlags } from "../commands/check-servers.js";
import type { ExpServerFlags } from "../commands/exp-server.js";
import { commaSeparated, setting, wholeNumber, withServerFlags } from "../options.js";

export function declareExpServer(program: Command): void {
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
    .action(async (flags: ExpServerFlags) => (await import("../commands/exp-server.js")).expServer(flags));

  expServer
    .command("check")
    .description("tell whether exp-servers are reachable, correct, open to a booth and safely proxied, and how fast")
    .argument("<urls...>", "the servers")
    .option("--origin <url>", "the booth's address")
    .option("--group <name>", "the group to test in", "electionguard4096")
    .addOption(new Option("--modulus <hex>", "test with this modulus, in place of a group").conflicts("group"))
    .option("--json", "print the findings as JSON")
    .action(async (urls: string[], flags: CheckServersFlags) =>
      (await import("../commands/check-servers.js")).checkServers(urls, flags),
    );
}
