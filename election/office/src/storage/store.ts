import { sql } from "kysely";
import { connect, emptyWriteAheadLog, inTransaction, openDatabase } from "@ostrakon/server-kit/database";
import { readFormat, readSetting, replaceSetting } from "@ostrakon/server-kit/database";
import type { MessageLog } from "../outbox.js";
import type { Headcount } from "../headcounts.js";
import { inPages, oneOf, PAGE_ROWS, queryOf, replaceRows, type Database } from "./bulk.js";
import { changeMembers } from "./lookups.js";
import { findMembers, walkMembers, type Member, type MemberField, type Walk } from "./member-rows.js";
import { forgetMessagesAfter, hasDerivedTables, readMessages, readWholeMessage } from "./messages.js";
import { rebuildDerivedTables, saveMessage } from "./messages.js";
import { countEligible, hasHadCredential, listVoidCredentials } from "./places.js";
import { SCHEMA, type Delivery, type StoredVoter, type Tables } from "./schema.js";
import { stageDerivedTables } from "./staging.js";

/** Credentials are random, so a long list writes all over its indexes. */
const CACHE_KIB = 32 * 1024;

export type ReadScope = "settings" | "all";

async function configure(db: Database): Promise<void> {
  await sql`pragma cache_size = ${sql.lit(-CACHE_KIB)}`.execute(db);
  // libsql would otherwise vacuum by copying the whole database into memory. The files lie in the database's folder.
  await sql`pragma temp_store = file`.execute(db);
}

function writeVoters(db: Database, voters: readonly StoredVoter[]): Promise<unknown> {
  const rows = voters.map(({ key, position, listed, firstCredential, requested, withhold }) => [
    ...[key, position, JSON.stringify(listed)],
    ...[firstCredential, requested, Number(withhold)],
  ]);
  return sql`replace into voters ${queryOf(rows)}`.execute(db);
}

const keysOf = (voters: readonly Pick<StoredVoter, "key">[]): string[] => voters.map(({ key }) => key);

/** The office's database. It has the members' names and addresses, and the seed of every code. */
export class OfficeStore {
  readonly #db: Database;

  private constructor(db: Database) {
    this.#db = db;
  }

  static async open(file: string): Promise<OfficeStore> {
    const db = await openDatabase<Tables>(file, SCHEMA);
    try {
      await configure(db);
      const store = new OfficeStore(db);
      await store.ensureDerivedTables();
      return store;
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  /**
   * Changes nothing in the file, which an earlier release may still be using. With `scope` "settings", nothing else can
   * be read. Undefined if the database has no tables.
   */
  static async openToRead(file: string, scope: ReadScope): Promise<OfficeStore | undefined> {
    const connection = await connect(file, SCHEMA, false);
    const db = connection.db as unknown as Database;
    let store: OfficeStore | undefined;
    try {
      await configure(db);
      const format = await readFormat(connection, SCHEMA);
      if (format.length === 0) return undefined;
      const isCurrent = format.length === Object.keys(SCHEMA.migrations).length;
      if (scope === "all" && !(isCurrent && (await hasDerivedTables(db)))) {
        await sql`pragma temp.cache_size = ${sql.lit(-CACHE_KIB)}`.execute(db);
        await inTransaction(connection, "snapshot", (snapshot) => stageDerivedTables(snapshot.db));
      }
      await sql`pragma query_only = on`.execute(db);
      return (store = new OfficeStore(db));
    } finally {
      if (!store) await db.destroy();
    }
  }

  /** A restore empties them, even under a store that is open. */
  async ensureDerivedTables(): Promise<void> {
    if (!(await hasDerivedTables(this.#db))) await this.#inTransaction(rebuildDerivedTables);
  }

  /** Makes all that `work` writes one transaction. It must use the store that it is given, since this one waits for it. */
  atomically<T>(work: (store: OfficeStore) => Promise<T>): Promise<T> {
    return this.#inTransaction((db) => work(new OfficeStore(db)));
  }

  async readSetting<T>(name: string): Promise<T | undefined> {
    const json = await readSetting(this.#db, name);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  writeSetting(name: string, value: unknown): Promise<void> {
    return replaceSetting(this.#db, name, JSON.stringify(value));
  }

  async readMessageLog(): Promise<MessageLog> {
    return {
      messages: await readMessages(this.#db),
      storage: {
        read: (sequence) => readWholeMessage(this.#db, sequence),
        save: (sequence, published) => this.#inTransaction((db) => saveMessage(db, sequence, published)),
        forgetAfter: (sequence) => this.#inTransaction((db) => forgetMessagesAfter(db, sequence)),
      },
    };
  }

  /** Gives the voters in pages, the removed among them. */
  walkMembers(walk: Walk = "list", size = PAGE_ROWS): AsyncIterable<Member[]> {
    return walkMembers(this.#db, walk, size);
  }

  /** Those who have one of these values, in the order of the list. The removed are among them. */
  findMembers(field: MemberField, values: readonly (string | number)[]): Promise<Member[]> {
    return findMembers(this.#db, field, values);
  }

  /** The position of the list's last voter, or 0 if it is empty. */
  async readLastPosition(): Promise<number> {
    const last = this.#db.selectFrom("voters").select("position").orderBy("position", "desc").limit(1);
    return (await last.executeTakeFirst())?.position ?? 0;
  }

  /** `unenrolled` are the members whose latest code the roll lacks. */
  async count(table: "voters" | "unenrolled"): Promise<number> {
    const query = this.#db.selectFrom(table).select(({ fn }) => fn.countAll<number>().as("count"));
    return (await query.executeTakeFirstOrThrow()).count;
  }

  /** How many members have not been given their code, and whether any of them has an address. */
  async countWithoutCode(): Promise<{ count: number; byMail: boolean }> {
    const [without, having] = await this.#db.selectFrom("without_code").selectAll().orderBy("has_address").execute();
    return { count: without.voters + having.voters, byMail: having.voters > 0 };
  }

  /** Everybody who may vote. */
  countEligible(): Promise<Headcount[]> {
    return countEligible(this.#db);
  }

  hasHadCredential(credential: string): Promise<boolean> {
    return hasHadCredential(this.#db, credential);
  }

  listVoidCredentials(): Promise<string[]> {
    return listVoidCredentials(this.#db);
  }

  /** False if another process has since given the voter a new code or address. */
  async isUnchanged({ key, requested, listed }: StoredVoter): Promise<boolean> {
    const now = (await this.findMembers("key", [key])).at(0);
    return now?.requested === requested && now.listed.email.toLowerCase() === listed.email.toLowerCase();
  }

  /** Removes and writes voters in one transaction. */
  changeVoters(changes: {
    removed?: Iterable<Pick<StoredVoter, "key">>;
    written?: Iterable<StoredVoter>;
  }): Promise<void> {
    return this.#inTransaction(async (db) => {
      for await (const page of inPages(changes.removed ?? [])) {
        const keys = keysOf(page);
        await changeMembers(db, keys, () => sql`delete from voters where key in ${oneOf(keys)}`.execute(db));
      }
      for await (const page of inPages(changes.written ?? []))
        await changeMembers(db, keysOf(page), () => writeVoters(db, page));
    });
  }

  /** They are on disk when this resolves. */
  saveDeliveries(deliveries: readonly Omit<Delivery, "time">[], now: Date): Promise<void> {
    const time = now.toISOString();
    const rows = deliveries.map(({ voter, serial, way, state, detail }) => [voter, serial, way, state, detail, time]);
    const keys = deliveries.map(({ voter }) => voter);
    return this.#inTransaction((db) => changeMembers(db, keys, () => replaceRows(db, "deliveries", rows)));
  }

  /** A refusal never counts as a code given out, so no lookup changes. */
  async forgetRefusals(keys: readonly string[]): Promise<void> {
    if (keys.length === 0) return;
    await sql`delete from deliveries where state = 'refused' and voter in ${oneOf(keys)}`.execute(this.#db);
  }

  /** In one transaction, leaves nothing but this setting, the first `messages` of the log, and these voters. */
  keepOnly(setting: { name: string; value: unknown }, messages: number, voters: Iterable<StoredVoter>): Promise<void> {
    return this.#inTransaction(async (db) => {
      for (const table of ["settings", "voters", "deliveries"] as const) await db.deleteFrom(table).execute();
      await db.deleteFrom("messages").where("sequence", ">", messages).execute();
      await rebuildDerivedTables(db);
      await replaceSetting(db, setting.name, JSON.stringify(setting.value));
      // These voters are only ever read in their order, so the lookups stay empty.
      for await (const page of inPages(voters)) await writeVoters(db, page);
    });
  }

  /** Takes what has been deleted or overwritten out of the files. False if a reader is in the way. */
  async scrub(): Promise<boolean> {
    // A page that SQLite has split or rearranged can keep old copies of its rows, which no deletion reaches.
    await sql`vacuum`.execute(this.#db);
    return emptyWriteAheadLog(this.#db);
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }

  #inTransaction<T>(work: (db: Database) => Promise<T>): Promise<T> {
    return this.#db.isTransaction ? work(this.#db) : this.#db.transaction().execute(work);
  }
}
