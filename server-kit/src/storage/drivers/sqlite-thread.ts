/** A SQLite file whose one connection lives in a worker, so that its reads, writes and syncs block nothing else. */
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { CompiledQuery, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from "kysely";
import type { DatabaseConnection, Dialect, Driver, QueryResult } from "kysely";
import { loadSqlite } from "./load.js";
import type { Reply, Request } from "./sqlite-worker.js";

/** All that the worker allocates is garbage by its next request, so V8's default would only take memory. */
const resourceLimits = { maxYoungGenerationSizeMb: 8 };

/** The worker has no listener for errors. If it fails, the process ends, as it would if SQLite ran on the main thread. */
class ThreadDriver implements Driver, DatabaseConnection {
  readonly #worker = new Worker(new URL("./sqlite-worker.js", import.meta.url), { execArgv: [], resourceLimits });
  /** Takes the reply to the one request that is under way. */
  #onReply: ((reply: Reply) => void) | undefined;
  #free: Promise<void> = Promise.resolve();
  #release: (() => void) | undefined;
  #isClosed = false;

  constructor() {
    this.#worker.on("message", (reply: Reply) => this.#onReply?.(reply));
  }

  async ask(request: Request): Promise<Reply> {
    if (this.#isClosed) throw new Error("The database is closed.");
    const replying = new Promise<Reply>((replied) => (this.#onReply = replied));
    this.#worker.postMessage(request);
    this.#worker.ref();
    const reply = await replying;
    // An idle database must not keep the process from ending.
    this.#worker.unref();
    if (reply.failure) throw Object.assign(new Error(reply.failure.message), reply.failure);
    return reply;
  }

  async executeQuery<R>({ sql: text, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    const { rows = [], changes } = await this.ask({ kind: "statement", text, parameters });
    return { rows: rows as R[], numAffectedRows: changes === undefined ? undefined : BigInt(changes) };
  }

  async *streamQuery<R>(query: CompiledQuery): AsyncIterableIterator<QueryResult<R>> {
    yield await this.executeQuery<R>(query);
  }

  init(): Promise<void> {
    return Promise.resolve();
  }

  /** Callers take turns, so that no statement falls into another's transaction. */
  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.#free;
    let release: (() => void) | undefined;
    this.#free = new Promise((freed) => (release = freed));
    await before;
    this.#release = release;
    return this;
  }

  releaseConnection(): Promise<void> {
    this.#release?.();
    return Promise.resolve();
  }

  /** These transactions all write, and SQLite waits for another writer only at a transaction's start. */
  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("commit"));
  }

  async rollbackTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("rollback"));
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    try {
      await this.ask({ kind: "close" });
    } finally {
      this.#isClosed = true;
      await Promise.all([this.releaseConnection(), this.#worker.terminate()]);
    }
  }
}

export async function startSqliteThread(path: string): Promise<Dialect> {
  // Node unloads an addon with the last thread that loaded it, and libsql's own threads would then crash the process.
  await loadSqlite();
  const driver = new ThreadDriver();
  await driver.ask({ kind: "open", path: resolve(path) }).catch(async (error: unknown) => {
    await driver.destroy();
    throw error;
  });
  return {
    createDriver: () => driver,
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
