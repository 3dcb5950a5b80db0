import { sql, type Kysely } from "kysely";
import { chunks } from "@ostrakon/crypto-lib";
import type { Message, Receipt } from "@ostrakon/protocol";
import { emptyWriteAheadLog, openDatabase, readSetting, replaceSetting } from "@ostrakon/server-kit/database";
import type { MessageLog } from "../outbox.js";
import type { ListedVoter } from "../voter-list/list.js";
import { SCHEMA, type Tables } from "./schema.js";

export interface StoredVoter {
  readonly key: string;
  readonly position: number;
  readonly listed: ListedVoter;
  readonly firstCredential: string;
  /** How often the officer has asked for a new code. */
  readonly requested: number;
  readonly withhold: boolean;
}

/** The latest attempt to get one of a voter's codes to them in one way: by invitation, by a reminder or on paper. */
export type Delivery = Tables["deliveries"];

/** Keeps a statement under SQLite's limit on parameters. */
const ROWS_AT_ONCE = 1000;

const rowOf = ({ key, position, listed, firstCredential, requested, withhold }: StoredVoter): Tables["voters"] => ({
  key,
  position,
  listed: JSON.stringify(listed),
  first_credential: firstCredential,
  asked: requested,
  withhold: Number(withhold),
});

/** The office's database. It has the members' names and addresses, and the seed of every code. */
export class OfficeStore {
  readonly #db: Kysely<Tables>;

  private constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  static async open(file: string): Promise<OfficeStore> {
    return new OfficeStore(await openDatabase<Tables>(file, SCHEMA));
  }

  async readSetting<T>(name: string): Promise<T | undefined> {
    const json = await readSetting(this.#db, name);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  writeSetting(name: string, value: unknown): Promise<void> {
    return replaceSetting(this.#db, name, JSON.stringify(value));
  }

  async readMessageLog(): Promise<MessageLog> {
    const db = this.#db;
    const rows = await db.selectFrom("messages").selectAll().orderBy("sequence").execute();
    return {
      messages: rows.map(({ message, receipt }) => ({
        message: JSON.parse(message) as Message,
        receipt: receipt === null ? undefined : (JSON.parse(receipt) as Receipt),
      })),
      async save(sequence, published) {
        if (!published) {
          await db.deleteFrom("messages").where("sequence", "=", sequence).execute();
          return;
        }
        const message = JSON.stringify(published.message);
        const receipt = published.receipt ? JSON.stringify(published.receipt) : null;
        await db.replaceInto("messages").values({ sequence, message, receipt }).execute();
      },
    };
  }

  /** Gives the voters in the order of the officer's list. */
  async readVoters(): Promise<StoredVoter[]> {
    const rows = await this.#db.selectFrom("voters").selectAll().orderBy("position").execute();
    return rows.map(({ key, position, listed, first_credential: firstCredential, asked, withhold }) => ({
      key,
      position,
      listed: JSON.parse(listed) as ListedVoter,
      firstCredential,
      requested: asked,
      withhold: withhold === 1,
    }));
  }

  /** False if another process has since given the voter a new code or address. */
  async isUnchanged({ key, requested, listed }: StoredVoter): Promise<boolean> {
    const row = await this.#db
      .selectFrom("voters")
      .select(["asked", "listed"])
      .where("key", "=", key)
      .executeTakeFirst();
    if (row?.asked !== requested) return false;
    return (JSON.parse(row.listed) as ListedVoter).email.toLowerCase() === listed.email.toLowerCase();
  }

  /** Removes and writes voters in one transaction. */
  changeVoters({ removed = [], written = [] }: { removed?: StoredVoter[]; written?: StoredVoter[] }): Promise<void> {
    const removedKeys = removed.map(({ key }) => key);
    const rows = written.map(rowOf);
    return this.#db.transaction().execute(async (db) => {
      for (const keys of chunks(removedKeys, ROWS_AT_ONCE))
        await db.deleteFrom("voters").where("key", "in", keys).execute();
      for (const part of chunks(rows, ROWS_AT_ONCE)) await db.replaceInto("voters").values(part).execute();
    });
  }

  readDeliveries(): Promise<Delivery[]> {
    return this.#db.selectFrom("deliveries").selectAll().execute();
  }

  /** They are on disk when this resolves. */
  saveDeliveries(deliveries: readonly Omit<Delivery, "time">[], now: Date): Promise<void> {
    const time = now.toISOString();
    const rows = deliveries.map((delivery) => ({ ...delivery, time }));
    return this.#db.transaction().execute(async (db) => {
      for (const part of chunks(rows, ROWS_AT_ONCE)) await db.replaceInto("deliveries").values(part).execute();
    });
  }

  async forgetRefusals(voters: readonly string[]): Promise<void> {
    for (const keys of chunks(voters, ROWS_AT_ONCE)) {
      await this.#db.deleteFrom("deliveries").where("voter", "in", keys).where("state", "=", "refused").execute();
    }
  }

  /** In one transaction, leaves nothing but this setting, the first `messages` of the log, and these voters. */
  keepOnly(setting: { name: string; value: unknown }, messages: number, voters: readonly StoredVoter[]): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      for (const table of ["settings", "voters", "deliveries"] as const) await db.deleteFrom(table).execute();
      await db.deleteFrom("messages").where("sequence", ">", messages).execute();
      await replaceSetting(db, setting.name, JSON.stringify(setting.value));
      for (const part of chunks(voters.map(rowOf), ROWS_AT_ONCE)) await db.insertInto("voters").values(part).execute();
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
}
