/**
 * Tells boxes that share PostgreSQL of each other's unfinished ballots. While a box has any, it holds an advisory
 * lock in an open transaction. PostgreSQL frees the lock when the box dies or falls silent, also behind a pooler.
 */
import { setInterval, setTimeout } from "node:timers/promises";
import { sql } from "kysely";
import { HttpError } from "@ostrakon/server-kit";
import type { Connection } from "@ostrakon/server-kit/database";

/** With one batch, a busy box would never free its lock. With two, new ballots join the newer, so the older ends. */
const MAX_BATCHES = 2;
/** This is well within the time after which the server ends an idle transaction. */
const HEARTBEAT_MS = 2000;
const POLL_MS = 50;
/** This is longer than a full queue takes, and shorter than a client waits. */
const PATIENCE_MS = 100_000;

type Database = Connection["db"];

/** Ballots that share a transaction. */
interface Batch {
  readonly transaction: Promise<Database>;
  readonly ending: AbortController;
  /** For each election, the statement that takes its lock. All its ballots in the batch share it. */
  readonly locks: Map<string, Promise<void>>;
  ballots: number;
}

/** A lock's first key. Two elections that share it only wait for each other's ballots too. */
const keyOf = (election: string): number => parseInt(election.slice(0, 7), 16);

export class BallotLocks {
  /** One connection for each batch, and one to watch other boxes' locks. */
  static readonly CONNECTIONS = MAX_BATCHES + 1;

  readonly #db: Database;
  /** The oldest first. */
  #batches: Batch[] = [];

  /** `db` is a pool of its own with `CONNECTIONS`, so that a lock does not queue behind ballots. */
  constructor(db: Database) {
    this.#db = db;
  }

  /** Runs `work` under the election's lock, so that `waitForRelease` on any box waits for it. */
  async withLock<T>(election: string, work: () => Promise<T>): Promise<T> {
    const batch = this.#batches.at(MAX_BATCHES - 1) ?? this.#beginBatch();
    batch.ballots++;
    try {
      const lock = batch.locks.get(election) ?? this.#lock(batch, election);
      batch.locks.set(election, lock);
      await lock;
      return await work();
    } finally {
      if (--batch.ballots === 0) this.#end(batch);
    }
  }

  async isLocked(election: string): Promise<boolean> {
    return (await this.#listHolders(election)).length > 0;
  }

  /** Resolves once all the work that is under way now has ended. */
  async waitForRelease(election: string): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    const awaited = new Set(await this.#listHolders(election));
    while ((await this.#listHolders(election)).some((holder) => awaited.has(holder))) {
      if (performance.now() > deadline) {
        const detail = "Another ballot box is still checking ballots. Try again, and stop that box if it hangs.";
        throw new HttpError(503, "ballots-pending", detail, { retryAfterSeconds: 1 });
      }
      await setTimeout(POLL_MS);
    }
  }

  close(): Promise<void> {
    for (const batch of this.#batches) this.#end(batch);
    return this.#db.destroy();
  }

  #beginBatch(): Batch {
    const ending = new AbortController();
    const transaction = new Promise<Database>((begun, failed) => {
      this.#db
        .transaction()
        .execute(async (inside) => {
          begun(inside);
          for await (const heartbeat of setInterval(HEARTBEAT_MS, sql`select`, ending)) await heartbeat.execute(inside);
        })
        .catch(failed)
        .finally(() => {
          this.#end(batch);
        });
    });
    const batch = { transaction, ending, locks: new Map(), ballots: 0 };
    this.#batches.push(batch);
    return batch;
  }

  async #lock(batch: Batch, election: string): Promise<void> {
    try {
      await sql`select pg_advisory_xact_lock_shared(${keyOf(election)}, 0)`.execute(await batch.transaction);
    } catch (error) {
      this.#end(batch);
      throw error;
    }
  }

  #end(batch: Batch): void {
    this.#batches = this.#batches.filter((other) => other !== batch);
    batch.ending.abort();
  }

  async #listHolders(election: string): Promise<string[]> {
    const { rows } = await sql<{ holder: string }>`
      select virtualtransaction as holder from pg_locks
      where locktype = 'advisory' and classid = ${keyOf(election)} and objsubid = 2
        and database = (select oid from pg_database where datname = current_database())`.execute(this.#db);
    return rows.map(({ holder }) => holder);
  }
}
