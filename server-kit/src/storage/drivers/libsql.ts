/**
 * SQLite for releases of Node that have none. libsql's binaries come in npm packages, but it is not safe as it stands:
 * it never finalises a statement before the garbage collector does, and it aborts on text that is not UTF-8.
 */
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import Database from "libsql";
import { SQLITE } from "../errors.js";
import type { Row, SqliteFile } from "./sqlite-file.js";

/** Statements that must stand outside a transaction, or that begin or end one. */
const CONTROL = /^(begin|commit|rollback|pragma|vacuum)\b/i;

/** Makes a new error, since the stack of libsql's own keeps its statement alive. */
function toSqliteError(error: unknown): Error {
  const { message, rawCode } = error as Error & { rawCode?: number };
  return Object.assign(new Error(message), { errcode: rawCode });
}

/** Rewrites a statement to give texts as bytes. One flipped bit in a stored ballot would otherwise abort the box. */
function withTextAsBytes(database: Database.Database, text: string): string {
  if (CONTROL.test(text)) return text;
  const columns = database
    .prepare(text)
    .columns()
    .map(({ name }) => `"${name.replaceAll('"', '""')}"`)
    .map((name) => `iif(typeof(${name}) = 'text', cast(${name} as blob), ${name}) as ${name}`)
    .join(", ");
  const write = /^(.* returning) /is.exec(text)?.[1];
  return write ? `${write} ${columns}` : `select ${columns} from (${text})`;
}

function decodeText(row: Row): Row {
  for (const [name, value] of Object.entries(row))
    if (value instanceof ArrayBuffer) row[name] = Buffer.from(value).toString();
  return row;
}

/** A connection stays open, with its write-ahead log, until its last statement has been collected. */
async function collectStatements(): Promise<void> {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  setFlagsFromString("--no-expose-gc");
  await setImmediate();
}

export class LibsqlFile implements SqliteFile {
  readonly #database: Database.Database;
  #hasStatements = false;
  #hasSoundNames = false;

  constructor(file: string, busyMs: number) {
    try {
      this.#database = new Database(file, { timeout: busyMs });
    } catch (error) {
      throw Object.assign(toSqliteError(error), { errcode: SQLITE.CANTOPEN });
    }
  }

  get inTransaction(): boolean {
    return this.#database.open && this.#database.inTransaction;
  }

  all(text: string, parameters: readonly unknown[]): Row[] {
    // The names of columns cannot be had as bytes, so they are checked before any is read.
    this.#hasSoundNames ||= !JSON.stringify(this.#readRows("select sql from sqlite_master", [])).includes("\ufffd");
    if (!this.#hasSoundNames) throw Object.assign(new Error("The schema is not UTF-8."), { errcode: SQLITE.CORRUPT });
    return this.#readRows(text, parameters);
  }

  run(text: string, parameters: readonly unknown[]): number {
    if (!CONTROL.test(text)) return this.#withLock(text, (database) => database.prepare(text).run(parameters).changes);
    this.#runControl(text);
    return 0;
  }

  async close(): Promise<void> {
    if (!this.#database.open) return;
    if (this.inTransaction) this.#runControl("rollback");
    this.#database.close();
    if (this.#hasStatements) await collectStatements();
  }

  #readRows(text: string, parameters: readonly unknown[]): Row[] {
    const rows = this.#withLock(text, (database) => database.prepare(withTextAsBytes(database, text)).all(parameters));
    return (rows as Row[]).map(decodeText);
  }

  /** `exec` finalises its statements. A plain `begin` takes its lock only with the first read. */
  #runControl(text: string): void {
    this.#call((database) => database.exec(text === "begin" ? "begin; pragma schema_version" : text));
  }

  /**
   * Takes the lock before `work` needs it. A prepared statement that has met another process's lock stays active, and
   * SQLite would then report later writes as done without committing them.
   */
  #withLock<T>(text: string, work: (database: Database.Database) => T): T {
    this.#hasStatements = true;
    if (this.inTransaction || CONTROL.test(text)) return this.#call(work);
    try {
      this.#runControl(/^\s*select\b/i.test(text) ? "begin" : "begin immediate");
      const result = this.#call(work);
      this.#runControl("commit");
      return result;
    } finally {
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- The statements above change it.
      if (this.inTransaction) this.#runControl("rollback");
    }
  }

  #call<T>(work: (database: Database.Database) => T): T {
    // libsql aborts on a closed connection.
    if (!this.#database.open) throw new Error("The database is closed.");
    try {
      return work(this.#database);
    } catch (error) {
      throw toSqliteError(error);
    }
  }
}
