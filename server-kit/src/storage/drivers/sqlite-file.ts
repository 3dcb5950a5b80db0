export type Row = Record<string, unknown>;

/** An open SQLite database. A failure of SQLite is thrown with its extended result code in `errcode`. */
export interface SqliteFile {
  readonly inTransaction: boolean;
  /** Runs a statement that gives rows. */
  all(text: string, parameters: readonly unknown[]): Row[];
  /** Runs any other statement, and gives the number of rows that it changed. */
  run(text: string, parameters: readonly unknown[]): number;
  /** Frees its locks at once, and its files by the time that this resolves. */
  close(): Promise<void>;
}

/** `busyMs` is how long a statement waits for another process's lock. */
export type OpenSqlite = (file: string, busyMs: number) => SqliteFile;
