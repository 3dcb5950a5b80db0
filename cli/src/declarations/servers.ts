import type { Command, Option } from "commander";
import type { RestoreFlags } from "../commands/backups.js";
import type { StorageFlags } from "../servers/data-folder.js";
import { repeated, setting, withDataFlags, type DataFlags } from "../options.js";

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

  // The parent command declares the same flags and receives their values, so they are read with `optsWithGlobals`.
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
}
