import { setImmediate } from "node:timers/promises";
import { sql, type Kysely } from "kysely";
import { teamNamedBy, type Message } from "@ostrakon/protocol";
import type { Deposit } from "@ostrakon/protocol/return-codes";
import { connectPostgres, ensureSetting, openDatabase, readSetting } from "@ostrakon/server-kit/database";
import { isDuplicateKey, replaceSetting } from "@ostrakon/server-kit/database";
import type { Location } from "@ostrakon/server-kit/database";
import { BallotLocks } from "./ballot-locks.js";
import { SCHEMA, type Tables } from "./schema.js";

export interface StoredEntry {
  readonly position: number;
  /** Identifies the message, so that a repeat is recognised. */
  readonly messageId: string;
  /** The entry as it stands in the record. */
  readonly line: string;
  readonly receipt: string;
}

/** What one call of `append` should take. It may pass the characters by one entry. */
export const MAX_COMMIT = { entries: 256, characters: 2 ** 22 };

const COLUMNS = ["position", "message_id as messageId", "line", "receipt"] as const;

/** How much of a board is read at a time. Pages grow while entries turn out small. */
const PAGE_CHARACTERS = 2 ** 21;
const MAX_PAGE_ENTRIES = 64;
const PAGE_CODES = 2000;

/** The boards, on SQLite or PostgreSQL. Every text is hex or JSON, so none has a NUL or half a surrogate pair. */
export class Store {
  readonly #db: Kysely<Tables>;
  readonly #locks: BallotLocks | undefined;

  /** A database that serves one box needs no `locks`. */
  constructor(db: Kysely<Tables>, locks?: BallotLocks) {
    this.#db = db;
    this.#locks = locks;
  }

  /** Rejects if the database does not answer. */
  async probe(): Promise<void> {
    await this.#db.selectFrom("settings").select("name").limit(1).execute();
  }

  /** Runs `work` on a voter's message so that other boxes can wait for it. */
  withBallotLock<T>(election: string, work: () => Promise<T>): Promise<T> {
    return this.#locks ? this.#locks.withLock(election, work) : work();
  }

  /** Whether any box that shares the database is still checking a voter's message. */
  async hasBallotsUnderWay(election: string): Promise<boolean> {
    return (await this.#locks?.isLocked(election)) ?? false;
  }

  /** Waits for the voters' messages that other boxes have taken in so far. */
  async waitForBallots(election: string): Promise<void> {
    await this.#locks?.waitForRelease(election);
  }

  /** The value stored under `name`, which becomes `initial` if there is none yet. */
  setting(name: string, initial: string): Promise<string> {
    return ensureSetting(this.#db, name, initial);
  }

  readSetting(name: string): Promise<string | undefined> {
    return readSetting(this.#db, name);
  }

  /** Empties SQLite's cache, so that the next reads show damage on the disk. Only PostgreSQL has `locks`. */
  async dropCache(): Promise<void> {
    if (!this.#locks) await sql`pragma shrink_memory`.execute(this.#db);
  }

  /** The ids of all elections. */
  async listElections(): Promise<string[]> {
    const rows = await this.#db.selectFrom("entries").select("election").distinct().execute();
    return rows.map(({ election }) => election);
  }

  /** Lists the election under the team that this message names, if it names one. Call it before storing the message. */
  async noteTeam(election: string, message: Message): Promise<void> {
    const team = teamNamedBy(message);
    if (!team) return;
    const insertion = this.#db.insertInto("team_elections").values({ team, election });
    await insertion.onConflict((conflict) => conflict.doNothing()).execute();
  }

  /** An election stays listed after a draft has given it another team. */
  async listElectionsOf(team: string): Promise<string[]> {
    const query = this.#db.selectFrom("team_elections").select("election").where("team", "=", team);
    return (await query.orderBy("election").execute()).map(({ election }) => election);
  }

  replaceSetting(name: string, value: string): Promise<void> {
    return replaceSetting(this.#db, name, value);
  }

  /** How many entries a board has. */
  async length(election: string): Promise<number> {
    const last = await this.#db
      .selectFrom("entries")
      .select("position")
      .where("election", "=", election)
      .orderBy("position", "desc")
      .limit(1)
      .executeTakeFirst();
    return last ? last.position + 1 : 0;
  }

  /**
   * Stores all the entries in one commit, and resolves once that is on disk. It stores none, and resolves to false, if
   * another writer has stored one of these positions or messages.
   */
  async append(election: string, ...entries: StoredEntry[]): Promise<boolean> {
    const rows = entries.map(({ position, messageId, line, receipt }) => ({
      election,
      position,
      message_id: messageId,
      receipt,
      line,
    }));
    try {
      // Passing over only the rows that conflict would store the rest behind entries that they do not point to.
      await this.#db.insertInto("entries").values(rows).execute();
      return true;
    } catch (error) {
      if (isDuplicateKey(error)) return false;
      throw error;
    }
  }

  /** Mends damage, by replacing every row that has this position or this message. */
  async replace(election: string, { position, messageId, line, receipt }: StoredEntry): Promise<void> {
    await this.#db.transaction().execute(async (db) => {
      await db
        .deleteFrom("entries")
        .where("election", "=", election)
        .where((eb) => eb.or([eb("position", "=", position), eb("message_id", "=", messageId)]))
        .execute();
      await db.insertInto("entries").values({ election, position, message_id: messageId, receipt, line }).execute();
    });
  }

  entry(election: string, position: number): Promise<StoredEntry | undefined> {
    return this.#db
      .selectFrom("entries")
      .select(COLUMNS)
      .where("election", "=", election)
      .where("position", "=", position)
      .executeTakeFirst();
  }

  async readReceipt(election: string, messageId: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("entries")
      .select("receipt")
      .where("election", "=", election)
      .where("message_id", "=", messageId)
      .executeTakeFirst();
    return row?.receipt;
  }

  /** The positions of those messages that are stored, by the index that `readReceipt` uses. */
  async findPositions(election: string, messageIds: readonly string[]): Promise<Map<string, number>> {
    const rows = await this.#db
      .selectFrom("entries")
      .select(["message_id", "position"])
      .where("election", "=", election)
      .where("message_id", "in", messageIds)
      .execute();
    return new Map(rows.map(({ message_id: messageId, position }) => [messageId, position]));
  }

  async *entries(election: string, from: number): AsyncIterable<StoredEntry> {
    for (let position = from, limit = 1; ;) {
      const page = await this.#db
        .selectFrom("entries")
        .select(COLUMNS)
        .where("election", "=", election)
        .where("position", ">=", position)
        .orderBy("position")
        .limit(limit)
        .execute();
      yield* page;
      if (page.length < limit) return;
      // A database in memory answers at once, so without this a long board would hold up every other request.
      await setImmediate();
      position += page.length;
      const longest = Math.max(...page.map(({ line }) => line.length));
      limit = Math.min(Math.ceil(PAGE_CHARACTERS / longest), 2 * limit, MAX_PAGE_ENTRIES);
    }
  }

  /** Stores sealed finalisation codes. False if a credential has a different one already, which is kept. */
  async deposit(election: string, codes: Deposit["codes"]): Promise<boolean> {
    if (codes.length === 0) return true;
    // PostgreSQL refuses a statement that meets one row twice.
    const distinct = new Map(codes.map((code) => [code.credential, { election, ...code }]));
    // Two statements that lock the same rows in different orders would deadlock in PostgreSQL.
    const rows = [...distinct.values()].sort((a, b) => (a.credential < b.credential ? -1 : 1));
    const stored = await this.#db
      .insertInto("finalisation_codes")
      .values(rows)
      // An update that changes nothing makes `returning` give the existing row too.
      .onConflict((conflict) => conflict.columns(["election", "credential"]).doUpdateSet({ election }))
      .returning(["credential", "sealed"])
      .execute();
    const sealedBy = new Map(stored.map(({ credential, sealed }) => [credential, sealed]));
    return codes.every(({ credential, sealed }) => sealedBy.get(credential) === sealed);
  }

  /** The credentials that have a sealed finalisation code, a page at a time. */
  async *depositedCredentials(election: string): AsyncIterable<string[]> {
    for (let last = ""; ;) {
      const rows = await this.#db
        .selectFrom("finalisation_codes")
        .select(["credential", "sealed"])
        .where("election", "=", election)
        .where("credential", ">", last)
        .orderBy("credential")
        .limit(PAGE_CODES)
        .execute();
      yield rows.map(({ credential }) => credential);
      if (rows.length < PAGE_CODES) return;
      last = rows[PAGE_CODES - 1].credential;
    }
  }

  async readFinalisationCode(election: string, credential: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("finalisation_codes")
      .select("sealed")
      .where("election", "=", election)
      .where("credential", "=", credential)
      .executeTakeFirst();
    return row?.sealed;
  }

  async close(): Promise<void> {
    await Promise.all([this.#db.destroy(), this.#locks?.close()]);
  }
}

export async function openStore(location: Location): Promise<Store> {
  const db = await openDatabase<Tables>(location, SCHEMA, { ownThread: true });
  if (typeof location === "string") return new Store(db);
  return new Store(db, new BallotLocks((await connectPostgres(location.url, BallotLocks.CONNECTIONS)).db));
}
