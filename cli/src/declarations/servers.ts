import type { Command, Option } from "commander";
import type { RestoreFlags } from "../commands/backups.js";
import type { CheckServersFlags } from "../commands/check-servers.js";
import type { ExpServerFlags } from "../commands/exp-server.js";
import type { StorageFlags } from "../servers/data-folder.js";
import {
  commaSeparated,
  repeated,
  setting,
  wholeNumber,
  withDataFlags,
  withServerFlags,
  type DataFlags,
} from "../options.js";

const FOLDERS = { box: "ostrakon-data", "code-service": "ostrakon-codes" };

const database = (): Option =>
  setting("--database <url>", "use PostgreSQL at postgres://user:password@host/name, in place of SQLite in --data");

function declareBackups(parent: Command, server: keyof typeof FOLDERS): void {
  const commands = (): Promise<typeof import("../commands/backups.js")> => import("../commands/backups.js");
  function declare(name: string, description: string): Command {
    const command = parent
      .command(name)
      .description(description)
      .addOption(setting("--data <folder>", "the server's data folder").default(FOLDERS[server]));
    return server === "box" ? command.addOption(database()) : command;
  }

  // The server's command has the same flags, and takes their values.
  const backup: Command = declare("backup", "copy the database to a new file, while the server runs")
    .argument("<file>", "the file to write")
    .action(async (file: string) => (await commands()).backup(server, file, backup.optsWithGlobals<StorageFlags>()));

  const restore =
    server === "box"
      ? declare("restore", "fill an empty database from a backup, and put lost entries back from copies of boards")
          .argument("[file]", "the backup")
          .option("--record <folder>", "a mirror's, the office's or a guardian's copy; may be repeated", repeated)
      : declare("restore", "fill an empty database from a backup").argument("<file>", "the backup");
  restore.action(async (file?: string) =>
    (await commands()).restore(server, file, restore.optsWithGlobals<RestoreFlags>()),
  );
}

export function declareServers(program: Command): void {
  const box = withDataFlags(program.command("box"), 8080, FOLDERS.box)
    .addOption(database())
    .description("run a ballot box, with its voting booth")
    .action(async (flags: DataFlags & StorageFlags) => (await import("../commands/box.js")).box(flags));
  declareBackups(box, "box");

  const codeService = withDataFlags(program.command("code-service"), 8082, FOLDERS["code-service"])
    .description("run the service that gives voters their return codes")
    .action(async (flags: DataFlags) => (await import("../commands/code-service.js")).codeService(flags));
  declareBackups(codeService, "code-service");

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
    .description("tell whether exp-servers are reachable, correct and open to a booth, and how fast they are")
    .argument("<urls...>", "the servers")
    .option("--origin <url>", "the booth's address")
    .option("--group <name>", "the group to test in", "electionguard4096")
    .option("--json", "print the findings as JSON")
    .action(async (urls: string[], flags: CheckServersFlags) =>
      (await import("../commands/check-servers.js")).checkServers(urls, flags),
    );
}
