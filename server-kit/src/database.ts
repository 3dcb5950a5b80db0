import { closeSync, openSync } from "node:fs";
import { Kysely, Migrator, SqliteDialect, type Migration } from "kysely";

/** The database cannot be used. The message says why. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

export interface Schema {
  /** As in "a ballot box". */
  readonly owner: string;
  /** Applied in the order of their names. A released one never changes. */
  readonly migrations: Record<string, Migration>;
}

export interface SettingsTable {
  settings: { name: string; value: string };
}

export const createSettings = ({ schema }: Kysely<unknown>): Promise<void> =>
  schema
    .createTable("settings")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();

/** The value stored under `name`, which becomes `initial` if there is none yet. */
export async function setting<Tables extends SettingsTable>(
  whole: Kysely<Tables>,
  name: string,
  initial: string,
): Promise<string> {
  const db = whole as unknown as Kysely<SettingsTable>;
  await db
    .insertInto("settings")
    .values({ name, value: initial })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await db.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirstOrThrow()).value;
}

/**
 * Opens or creates a database file, and refuses one whose migrations are unknown here. better-sqlite3 is optional, so
 * it loads only now.
 */
export async function openDatabase<Tables>(file: string, { owner, migrations }: Schema): Promise<Kysely<Tables>> {
  const { default: Database } = await import("better-sqlite3").catch((cause: unknown) => {
    const advice = "Install a C++ compiler and Python, then run `npm install` again.";
    throw new StorageError(`Running ${owner} needs better-sqlite3, which is not installed. ${advice}`, { cause });
  });
  try {
    // The file holds the server's secret key.
    closeSync(openSync(file, "a", 0o600));
    const database = new Database(file);
    database.pragma("journal_mode = WAL");
    // With less, a power cut could lose something that the server has already signed for.
    database.pragma("synchronous = FULL");
    database.pragma("fullfsync = ON");
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    const provider = { getMigrations: () => Promise.resolve(migrations) };
    const { error } = await new Migrator({ db, provider }).migrateToLatest();
    if (error) throw error as Error;
    return db;
  } catch (cause) {
    throw new StorageError(`${file} cannot be used as ${owner}: ${(cause as Error).message}`, { cause });
  }
}
