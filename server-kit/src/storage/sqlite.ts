import { setTimeout } from "node:timers/promises";
import { CompiledQuery, Kysely, sql, SqliteDialect, SqliteDriver } from "kysely";
import type { DatabaseConnection, SqliteDatabase } from "kysely";
import { BUSY_MS, givesRows, IN_MEMORY, openDurably, openPrivately } from "./drivers/load.js";
import type { SqliteFile } from "./drivers/sqlite-file.js";
import { startSqliteThread } from "./drivers/sqlite-thread.js";
import { isBusy, outageOf } from "./errors.js";
import type { AnyTables, Connection } from "./format.js";
import { withTemporaryFilesBeside } from "./sqlite-temporary.js";

const WAL_ATTEMPTS = 100;

class FileDriver extends SqliteDriver {
  readonly #file: SqliteFile;

  constructor(file: SqliteFile, database: SqliteDatabase) {
    super({ database });
    this.#file = file;
  }

  /** These transactions all write, and SQLite waits for another writer only at a transaction's start. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  override destroy(): Promise<void> {
    return this.#file.close();
  }
}

function createDialect(file: SqliteFile): SqliteDialect {
  const database: SqliteDatabase = {
    get inTransaction() {
      return file.inTransaction;
    },
    prepare: (text) => ({
      reader: givesRows(text),
      all: (parameters) => file.all(text, parameters),
      iterate: (parameters) => file.all(text, parameters).values(),
      run: (parameters) => ({ changes: file.run(text, parameters), lastInsertRowid: 0 }),
    }),
    close: () => void file.close(),
  };
  return Object.assign(new SqliteDialect({ database }), { createDriver: () => new FileDriver(file, database) });
}

async function openFile(path: string): Promise<SqliteFile> {
  const file = await openDurably(path);
  return path === IN_MEMORY ? file : withTemporaryFilesBeside(path, file);
}

/** Opens a file without changing it, or creates it. With `ownThread`, the caller's thread never waits for the disk. */
export async function connectSqlite(path: string, ownThread = false): Promise<Connection> {
  const dialect = ownThread && path !== IN_MEMORY ? await startSqliteThread(path) : createDialect(await openFile(path));
  return { kind: "sqlite", db: new Kysely<AnyTables>({ dialect }) };
}

/**
 * Takes SQLite's lock on a file, which the system frees if the process is killed. Resolves to the function that frees
 * it, or to undefined if another still has it after `waitMs`.
 */
export async function lockFile(path: string, waitMs: number): Promise<(() => void) | undefined> {
  const file = await openPrivately(path, waitMs);
  try {
    file.run("begin exclusive", []);
  } catch (error) {
    await file.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
  return () => void file.close();
}

/** Lets a backup read while the server writes. It retries, since SQLite does not wait for a lock when changing modes. */
export async function useWriteAheadLog({ db }: Connection): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await sql`pragma journal_mode = WAL`.execute(db);
      return;
    } catch (error) {
      if (!isBusy(error) || attempt === WAL_ATTEMPTS) throw error;
      await setTimeout(20);
    }
  }
}

/**
 * `secure_delete` puts its zeros into the log, so what was deleted stays in the file, and in the log's older pages,
 * until this has run. False if a reader, such as a backup, or a fault of the disk is in the way.
 */
export function emptyWriteAheadLog<Tables>(pool: Kysely<Tables>): Promise<boolean> {
  return pool.connection().execute(async (db) => {
    // Waiting for a reader would block the whole process.
    await sql`pragma busy_timeout = 0`.execute(db);
    try {
      const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
      return rows[0].busy === 0;
    } catch (error) {
      if (!outageOf(error)) throw error;
      return false;
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(BUSY_MS)}`.execute(db);
    }
  });
}
