import { closeSync, openSync } from "node:fs";
import { Kysely, SqliteDialect } from "kysely";
import { migrate, type Tables } from "./schema.js";
import { Store } from "./store.js";

/** The database cannot be used. The message says why. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

/** Opens or creates a database file. better-sqlite3 is optional, so it loads only here. */
export async function openSqlite(file: string): Promise<Store> {
  const { default: Database } = await import("better-sqlite3").catch((cause: unknown) => {
    const advice = "Install a C++ compiler and Python, then run `npm install` again.";
    throw new StorageError(`A ballot box needs better-sqlite3, which is not installed. ${advice}`, { cause });
  });
  try {
    // The file holds the key that signs receipts.
    closeSync(openSync(file, "a", 0o600));
    const database = new Database(file);
    database.pragma("journal_mode = WAL");
    // With less, a power cut could lose an entry whose receipt has been sent.
    database.pragma("synchronous = FULL");
    database.pragma("fullfsync = ON");
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    await migrate(db);
    return new Store(db);
  } catch (cause) {
    throw new StorageError(`${file} cannot be used as a ballot box: ${(cause as Error).message}`, { cause });
  }
}
