/** A whole database as lines of JSON that restore to either kind: a heading, the rows, and a hash of all before it. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { sql } from "kysely";
import * as z from "zod/mini";
import { Outage, outageOf, StorageError } from "./errors.js";
import { demandKnown, inTransaction, listDataTables, migrate, readFormat, rewind } from "./format.js";
import type { Connection, Schema } from "./format.js";
import { connect, locationName, type Location } from "./open.js";

export const BACKUP_KIND = "ostrakon backup";
const FORMAT = 1;
/** A row can have megabytes. */
const ROWS_AT_A_TIME = 16;
/** A statement that restores rows ends at the first of these limits. */
const BATCH = { rows: 256, characters: 2 ** 18 };

const versionShape = z.object({ kind: z.literal(BACKUP_KIND), format: z.int() });
/** The office wraps its backup in a format of its own, under a password. */
const encryptedShape = z.object({ format: z.literal(2), scrypt: z.object({}) });
const headingShape = z.object({ migrations: z.array(z.string()), time: z.iso.datetime(), rows: z.int() });
const rowShape = z.strictObject({
  table: z.string(),
  row: z.record(z.string(), z.union([z.string(), z.int(), z.null()])),
});
const checksumShape = z.strictObject({ sha256: z.string() });

/** A backup's heading. Everything that was stored before its `time` is in it. */
export type Backup = z.infer<typeof headingShape>;
type Row = z.infer<typeof rowShape>;
type OnProgress = (rows: number, total: number) => void;

const lengthOf = (row: object): number =>
  Object.values(row).reduce((sum: number, value) => sum + (typeof value === "string" ? value.length : 0), 0);

async function* readRows({ kind, db }: Connection, table: string): AsyncIterable<unknown> {
  const query = db.selectFrom(table).selectAll();
  if (kind === "sqlite") {
    const numbered = query.select(sql<number>`rowid`.as("row_number")).orderBy("row_number");
    for (let last = 0; ;) {
      const page = await numbered.where("row_number", ">", last).limit(ROWS_AT_A_TIME).execute();
      if (page.length === 0) return;
      for (const { row_number: number, ...row } of page) {
        last = number;
        yield row;
      }
    }
  }
  await sql`declare backup no scroll cursor for ${query}`.execute(db);
  for (;;) {
    const { rows } = await sql`fetch ${sql.lit(ROWS_AT_A_TIME)} from backup`.execute(db);
    if (rows.length === 0) break;
    yield* rows;
  }
  await sql`close backup`.execute(db);
}

async function countRows(connection: Connection, schema: Schema): Promise<number> {
  let total = 0;
  for (const table of await listDataTables(connection, schema)) {
    const query = connection.db.selectFrom(table).select(({ fn }) => fn.countAll().as("count"));
    // PostgreSQL's 64-bit integers come as text.
    total += Number((await query.executeTakeFirstOrThrow()).count);
  }
  return total;
}

const damage = (): Outage =>
  new Outage("damaged", "The database's file is damaged, so no backup was made. Restore an earlier one.");

/** Reading the rows would miss damage to an index, and rows that a damaged page hides. */
async function demandIntact({ kind, db }: Connection): Promise<void> {
  if (kind !== "sqlite") return;
  const { rows } = await sql<{ verdict: string }>`
    select integrity_check as verdict from pragma_integrity_check limit 1`.execute(db);
  if (rows[0].verdict !== "ok") throw damage();
}

async function* serialise(
  snapshot: Connection,
  schema: Schema,
  backup: Backup,
  onProgress?: OnProgress,
): AsyncIterable<string> {
  const hash = createHash("sha256");
  function line(value: object): string {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  }
  yield line({ kind: BACKUP_KIND, format: FORMAT, ...backup });
  let done = 0;
  for (const table of await listDataTables(snapshot, schema)) {
    for await (const row of readRows(snapshot, table)) {
      // A value of any other type would not come back as it was.
      const { data } = rowShape.safeParse({ table, row });
      if (!data) throw damage();
      yield line(data);
      onProgress?.(++done, backup.rows);
    }
  }
  yield line({ sha256: hash.copy().digest("hex") });
}

async function withConnection<T>(
  location: Location,
  schema: Schema,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await connect(location, schema, false);
  try {
    return await work(connection);
  } catch (error) {
    throw outageOf(error) ?? error;
  } finally {
    await connection.db.destroy();
  }
}

/** Hands `write` the database as it was at one moment, while its server goes on. It changes nothing there. */
export async function backUp(
  location: Location,
  schema: Schema,
  write: (lines: AsyncIterable<string>) => Promise<void>,
  onProgress?: OnProgress,
): Promise<Backup> {
  const nothing = new StorageError(
    `There is nothing to back up: ${schema.owner} has not used ${locationName(location)}.`,
  );
  if (typeof location === "string" && !existsSync(location)) throw nothing;
  const time = new Date().toISOString();
  return withConnection(location, schema, (connection) =>
    inTransaction(connection, "snapshot", async (snapshot) => {
      await demandIntact(snapshot);
      const backup = { migrations: await readFormat(snapshot, schema), time, rows: await countRows(snapshot, schema) };
      if (backup.rows === 0) throw nothing;
      await write(serialise(snapshot, schema, backup, onProgress));
      return backup;
    }),
  );
}

const cannotRestore = (why: string): StorageError => new StorageError(`The backup cannot be restored. ${why}`);

function parseLine<T>(shape: z.ZodMiniType<T>, line: string): T | undefined {
  try {
    return shape.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

function parseHeading(line: string): Backup | undefined {
  const version = parseLine(versionShape, line);
  if (!version) throw cannotRestore("It does not begin as Ostrakon's backups do.");
  if (parseLine(encryptedShape, line)) throw cannotRestore("It is the backup of an election office.");
  if (version.format !== FORMAT) throw cannotRestore("It is from a newer version of Ostrakon. Install that version.");
  return parseLine(headingShape, line);
}

/** Resolves only if the backup is whole, which is known after `take` has had its last row. */
async function readBackup(lines: AsyncIterable<string>, take?: (row: Row) => Promise<void>): Promise<Backup> {
  const hash = createHash("sha256");
  let backup: Backup | undefined;
  let [number, isComplete] = [0, false];
  for await (const line of lines) {
    const damaged = (): StorageError => cannotRestore(`It is damaged or cut off at line ${number}.`);
    if (++number === 1) backup = parseHeading(line);
    if (!backup || isComplete) throw damaged();
    if (number === backup.rows + 2) {
      const checksum = parseLine(checksumShape, line);
      if (!checksum) throw damaged();
      if (checksum.sha256 !== hash.copy().digest("hex"))
        throw cannotRestore("It is damaged: its checksum does not match.");
      isComplete = true;
    } else if (number > 1) {
      const row = parseLine(rowShape, line);
      if (!row) throw damaged();
      await take?.(row);
    }
    hash.update(`${line}\n`);
  }
  if (!backup || !isComplete) throw cannotRestore(backup ? `It is cut off after line ${number}.` : "It is empty.");
  return backup;
}

async function insertRows(
  { db }: Connection,
  lines: AsyncIterable<string>,
  report: (done: number) => void,
): Promise<Backup> {
  let [batch, characters, done] = [[] as Row[], 0, 0];
  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    await db
      .insertInto(batch[0].table)
      .values(batch.map(({ row }) => row))
      .execute();
    report((done += batch.length));
    [batch, characters] = [[], 0];
  }
  const backup = await readBackup(lines, async (next) => {
    if (next.table !== batch.at(0)?.table || batch.length === BATCH.rows || characters > BATCH.characters)
      await flush();
    batch.push(next);
    characters += lengthOf(next.row);
  });
  await flush();
  return backup;
}

/** Fills an empty database from a backup, wholly or not at all. `lines` is read twice, and has no line ends. */
export async function restore(
  location: Location,
  schema: Schema,
  lines: () => AsyncIterable<string>,
  onProgress?: OnProgress,
): Promise<Backup> {
  const { migrations, rows } = await readBackup(lines());
  try {
    demandKnown(schema, migrations);
  } catch (error) {
    throw cannotRestore((error as Error).message);
  }
  return withConnection(location, schema, (connection) =>
    inTransaction(connection, "exclusive", async (alone) => {
      if ((await countRows(alone, schema)) > 0) {
        const advice = "Restore into a new folder or database, before anything else uses it.";
        throw new StorageError(`${locationName(location)} is not empty, and has been left as it is. ${advice}`);
      }
      // The rows have the format that the backup names, and are then migrated like any others.
      await rewind(alone, schema, migrations.length);
      await migrate(alone, schema, migrations.length);
      const backup = await insertRows(alone, lines(), (done) => onProgress?.(done, rows));
      await migrate(alone, schema);
      return backup;
    }),
  );
}
