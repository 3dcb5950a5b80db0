/**
 * SQLite spills sorts, the journals of statements and a vacuum's copy of the whole database into the system's temporary
 * directory. They hold the database's secrets, so they belong on its own disk, in its own folder.
 */
import { dirname, resolve } from "node:path";
import { IN_MEMORY, openPrivately } from "./drivers/load.js";
import type { SqliteFile } from "./drivers/sqlite-file.js";

/** The directory is one setting for the whole process. This connection can change it while others are in transactions. */
let control: SqliteFile | undefined;

export async function withTemporaryFilesBeside(path: string, file: SqliteFile): Promise<SqliteFile> {
  const settings = (control ??= await openPrivately(IN_MEMORY, 0));
  const folder = dirname(resolve(path));
  const useDirectory = (name: string): number =>
    settings.run(`pragma temp_store_directory = '${name.replaceAll("'", "''")}'`, []);

  /** The next statement may be another database's, so the setting lasts only for this one. */
  function inFolder<T>(statement: () => T): T {
    try {
      useDirectory(folder);
    } catch {
      // The folder cannot be written to, and SQLite would go back to the system's directory.
      file.run("pragma temp_store = memory", []);
    }
    try {
      return statement();
    } finally {
      useDirectory("");
    }
  }

  return {
    get inTransaction() {
      return file.inTransaction;
    },
    all: (text, parameters) => inFolder(() => file.all(text, parameters)),
    run: (text, parameters) => inFolder(() => file.run(text, parameters)),
    close: () => file.close(),
  };
}
