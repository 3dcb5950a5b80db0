/** The SQLite that is part of Node. */
import type { OpenSqlite, Row } from "./sqlite-file.js";

/** Node 20's types do not have the module. */
interface NodeSqlite {
  DatabaseSync: {
    readonly prototype: object;
    new (
      file: string,
      options: { timeout: number },
    ): {
      readonly isOpen: boolean;
      readonly isTransaction: boolean;
      prepare(text: string): { all(...values: unknown[]): Row[]; run(...values: unknown[]): { changes: number } };
      close(): void;
    };
  };
}

/** Node 22 warns that the module is experimental, which would be a line in every command's output and in JSON logs. */
function loadQuietly(): NodeSqlite | undefined {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is only put back.
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule("node:sqlite") as NodeSqlite | undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** Undefined before Node 22.16, which brought `timeout` and `isTransaction` together with `location`. */
export function builtInSqlite(): OpenSqlite | undefined {
  const DatabaseSync = loadQuietly()?.DatabaseSync;
  if (!DatabaseSync || !("location" in DatabaseSync.prototype)) return undefined;
  return (file, busyMs) => {
    const database = new DatabaseSync(file, { timeout: busyMs });
    return {
      get inTransaction() {
        return database.isOpen && database.isTransaction;
      },
      all: (text, parameters) => database.prepare(text).all(...parameters),
      run: (text, parameters) => database.prepare(text).run(...parameters).changes,
      close() {
        if (database.isOpen) database.close();
        return Promise.resolve();
      },
    };
  };
}
