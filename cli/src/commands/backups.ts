import { existsSync } from "node:fs";
import { BOX_SCHEMA, checkBackup, checkStore, openStore, type BackupLine, type Store } from "@ostrakon/ballot-box";
import { CODE_SCHEMA } from "@ostrakon/code-service";
import { traitsOf } from "@ostrakon/protocol";
import { backUp, locationName, outageOf, restore as restoreDatabase } from "@ostrakon/server-kit/database";
import type { Location } from "@ostrakon/server-kit/database";
import { EXIT, UsageError } from "../errors.js";
import { formatBackupTime, readBackupLines, withBackup } from "../files/backup.js";
import { PRIVATE, writeNew } from "../files/output-file.js";
import { boxDatabase, codesDatabase, makeDataFolder, type StorageFlags } from "../servers/data-folder.js";
import { withProgress } from "../terminal/with-progress.js";
import { asArgument } from "../terminal/shell-argument.js";
import { loadRecords, restoreRecords } from "./restore-record.js";

export interface RestoreFlags extends StorageFlags {
  /** Copies of boards, for a box. */
  readonly record?: readonly string[];
}

const SERVERS = {
  box: {
    schema: BOX_SCHEMA,
    locate: boxDatabase,
    secret: "It holds the key that signs receipts, so keep it as safe as the box.",
    loss: "Receipts given after that time are for ballots that are not in it. Before you start the box, put them back from a mirror's, the office's or a guardian's copy of each running election's board: ostrakon box restore --record DIR",
  },
  "code-service": {
    schema: CODE_SCHEMA,
    locate: codesDatabase,
    secret:
      "It has the code tables and no slot keys, so with it alone the service gives no codes. For an election of record format 1 it has those keys too, and with a voter's sheet can show that vote. Keep it as safe as the service, and delete it after the close.",
    loss: "The service has forgotten whom it answered after that time, so a device could get the codes of two ballots. Do not use it for an election in which voting has gone on since.",
  },
};
type Server = keyof typeof SERVERS;

async function withStore(location: Location, work: (store: Store) => Promise<void>): Promise<void> {
  const store = await openStore(location);
  try {
    await work(store);
  } catch (error) {
    throw outageOf(error) ?? error;
  } finally {
    await store.close();
  }
}

/** Damage is reported but stops nothing, since a damaged backup still has the box's key and all its other rows. */
const reportDamageIn =
  (holder: string) =>
  (error: unknown): undefined => {
    const outage = outageOf(error);
    if (outage?.kind !== "damaged") throw error;
    console.error(`${holder} is NOT sound. ${outage.message}`);
    process.exitCode = EXIT.failed;
  };

async function* readParsedLines(file: string): AsyncIterable<BackupLine> {
  for await (const line of readBackupLines(file)) yield JSON.parse(line) as BackupLine;
}

export async function backup(server: Server, file: string, flags: StorageFlags): Promise<void> {
  const { schema, locate, secret } = SERVERS[server];
  const location = locate(flags);
  const { time } = await withProgress("Backing up", (update) =>
    backUp(location, schema, (lines) => writeNew(file, lines, PRIVATE), update),
  );
  const key =
    server === "box"
      ? await checkBackup(readParsedLines(file)).catch(reportDamageIn(`Keep your earlier backups, since ${file}`))
      : undefined;
  if (process.exitCode) return;
  console.log(`${file} holds ${locationName(location)} as of ${formatBackupTime(time)}.\n${secret}`);
  if (key) console.log(`That key is ${key}.`);
  console.log(`Next, copy it to another machine. To bring it back: ostrakon ${server} restore ${asArgument(file)}`);
}

export async function restore(server: Server, file: string | undefined, flags: RestoreFlags): Promise<void> {
  const { schema, locate, loss } = SERVERS[server];
  const location = locate(flags);
  const name = locationName(location);
  const records = await loadRecords(flags.record ?? []);
  if (file !== undefined) {
    const { time } = await withBackup(file, async (readLines) => {
      if (flags.database === undefined) await makeDataFolder(flags.data);
      return withProgress("Restoring", (update) => restoreDatabase(location, schema, readLines, update));
    });
    console.log(`${name} now holds the backup of ${formatBackupTime(time)}.`);
  } else if (records.length === 0) {
    throw new UsageError("Name a backup, a copy of a board with --record DIR, or both.");
  } else if (typeof location === "string" && !existsSync(location)) {
    throw new UsageError(
      `There is no box in ${flags.data}. A record does not hold the box's key, but every backup of the box does: ostrakon box restore BACKUP --record DIR`,
    );
  }
  if (records.length > 0) await withStore(location, (store) => restoreRecords(store, records));
  else console.error(`Warning: ${loss}`);
  if (server === "box") await withStore(location, checkStore).catch(reportDamageIn(name));
  if (process.exitCode) return;
  const where = flags.database === undefined ? `--data ${asArgument(flags.data)}` : "--database URL";
  console.log(
    `Next, start the server${file === undefined ? ", unless it is running" : ""}: ostrakon ${server} ${where}`,
  );
  if (records.some(({ manifest }) => traitsOf(manifest).hasReturnCodes))
    console.log("Then have the officer run this, which gives the box its finalisation codes: ostrakon election status");
}
