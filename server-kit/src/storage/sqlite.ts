import { closeSync, existsSync, fsyncSync, openSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CompiledQuery, Kysely, sql, SqliteDialect, SqliteDriver } from "kysely";
import type { DatabaseConnection, SqliteDatabase } from "kysely";
import { builtInSqlite } from "./drivers/built-in.js";
import type { OpenSqlite, SqliteFile } from "./drivers/sqlite-file.js";
import { isBusy, outageOf, StorageError } from "./errors.js";
import type { AnyTables, Connection } from "./format.js";

/** In place of a path, this opens a new database that is gone once it is closed. */
export const IN_MEMORY = ":memory:";

const WAL_ATTEMPTS = 100;
/** How long a statement waits for another process's lock. */
const BUSY_MS = 5000;
const WRITES = /^\s*(insert|replace|update|delete|create|alter|drop|begin|commit|rollback|vacuum)\b|^pragma .*=/i;

/** An unknown statement counts as a query, since running a query as a write would silently drop its rows. */
const givesRows = (text: string): boolean => !WRITES.test(text) || / returning /i.test(text);

/** libsql is optional, so it loads only when it is needed. */
export async function loadSqlite(): Promise<OpenSqlite> {
  const builtIn = builtInSqlite();
  if (builtIn) return builtIn;
  const { LibsqlFile } = await import("./drivers/libsql.js").catch((cause: unknown) => {
    const lack = `Node ${process.versions.node} has no SQLite of its own, and the package libsql does not load`;
    throw new StorageError(`${lack}. Use Node 22.16 or later, or run \`npm install --include=optional\`.`, { cause });
  });
  return (file, busyMs) => new LibsqlFile(file, busyMs);
}

async function openPrivately(file: string, busyMs: number): Promise<SqliteFile> {
  const open = await loadSqlite();
  if (file === IN_MEMORY) return open(file, busyMs);
  // The file holds a secret key. One that exists is left alone, since closing it would drop this process's locks on it.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  // SQLite would take a relative name that begins with "file:" for a URL.
  return open(resolve(file), busyMs);
}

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

/** Opens a file without changing it, or creates it. */
export async function connectSqlite(path: string): Promise<Connection> {
  if (existsSync(`${path}-wal`)) {
    // A killed process may have written a commit and not synced it. From now on it would count as stored.
    const log = openSync(`${path}-wal`, "a", 0o600);
    fsyncSync(log);
    closeSync(log);
  }
  const file = await openPrivately(path, BUSY_MS);
  try {
    // With less, a power cut could lose something that the server has already signed for.
    // FULL is enough only with a write-ahead log, which a database that is being restored does not have yet.
    file.run("pragma synchronous = EXTRA", []);
    file.run("pragma fullfsync = ON", []);
    // Otherwise an erased code table, or a voter taken off the list, stays readable in the file's free space.
    file.run("pragma secure_delete = ON", []);
  } catch (error) {
    await file.close();
    throw error;
  }
  return { kind: "sqlite", db: new Kysely<AnyTables>({ dialect: createDialect(file) }) };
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
