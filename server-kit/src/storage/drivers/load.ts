/** Opening a file with whichever SQLite there is. It imports no Kysely, so that a thread starts quickly. */
import { closeSync, existsSync, fsyncSync, openSync } from "node:fs";
import { resolve } from "node:path";
import { StorageError } from "../errors.js";
import { builtInSqlite } from "./built-in.js";
import type { OpenSqlite, SqliteFile } from "./sqlite-file.js";

/** In place of a path, this opens a new database that is gone once it is closed. */
export const IN_MEMORY = ":memory:";

/** How long a statement waits for another process's lock. */
export const BUSY_MS = 5000;
const WRITES = /^\s*(insert|replace|update|delete|create|alter|drop|begin|commit|rollback|vacuum)\b|^pragma .*=/i;

/** An unknown statement counts as a query, since running a query as a write would silently drop its rows. */
export const givesRows = (text: string): boolean => !WRITES.test(text) || / returning /i.test(text);

/** libsql is optional, so it loads only when it is needed. */
export async function loadSqlite(): Promise<OpenSqlite> {
  const builtIn = builtInSqlite();
  if (builtIn) return builtIn;
  const { LibsqlFile } = await import("./libsql.js").catch((cause: unknown) => {
    const lack = `Node ${process.versions.node} has no SQLite of its own, and the package libsql does not load`;
    throw new StorageError(`${lack}. Use Node 22.16 or later, or run \`npm install --include=optional\`.`, { cause });
  });
  return (file, busyMs) => new LibsqlFile(file, busyMs);
}

export async function openPrivately(file: string, busyMs: number): Promise<SqliteFile> {
  const open = await loadSqlite();
  if (file === IN_MEMORY) return open(file, busyMs);
  // The file holds a secret key. One that exists is left alone, since closing it would drop this process's locks on it.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  // SQLite would take a relative name that begins with "file:" for a URL.
  return open(resolve(file), busyMs);
}

/** Opens a file so that each commit is on disk when it returns. */
export async function openDurably(path: string): Promise<SqliteFile> {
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
  return file;
}
