import type { Kysely } from "kysely";
import { chunks } from "@ostrakon/crypto-lib";
import type { Message, Receipt } from "@ostrakon/protocol";
import { openDatabase, readSetting, replaceSetting } from "@ostrakon/server-kit/database";
import type { Journal } from "../voice.js";
import type { ListedVoter } from "../voter-list/list.js";
import { SCHEMA, type Tables } from "./schema.js";

export interface StoredVoter {
  readonly key: string;
  readonly position: number;
  readonly listed: ListedVoter;
  readonly firstCredential: string;
  readonly asked: number;
  readonly withhold: boolean;
}

/** One attempt at getting one of a voter's codes to them in one way. */
export type Delivery = Tables["deliveries"];

/** Keeps a statement under SQLite's limit on parameters. */
const ROWS_AT_ONCE = 1000;

/** The office's database. It has the members' names and addresses, and the seed of every code. */
export class OfficeStore {
  readonly #db: Kysely<Tables>;

  private constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  static async open(file: string): Promise<OfficeStore> {
    return new OfficeStore(await openDatabase<Tables>(file, SCHEMA));
  }

  async setting<T>(name: string): Promise<T | undefined> {
    const json = await readSetting(this.#db, name);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  set(name: string, value: unknown): Promise<void> {
    return replaceSetting(this.#db, name, JSON.stringify(value));
  }

  async journal(): Promise<Journal> {
    const db = this.#db;
    const rows = await db.selectFrom("messages").selectAll().orderBy("sequence").execute();
    return {
      said: rows.map(({ message, receipt }) => ({
        message: JSON.parse(message) as Message,
        receipt: receipt === null ? undefined : (JSON.parse(receipt) as Receipt),
      })),
      async keep(sequence, said) {
        if (!said) {
          await db.deleteFrom("messages").where("sequence", "=", sequence).execute();
          return;
        }
        const receipt = said.receipt ? JSON.stringify(said.receipt) : null;
        await db
          .replaceInto("messages")
          .values({ sequence, message: JSON.stringify(said.message), receipt })
          .execute();
      },
    };
  }

  /** In the order of the officer's list. */
  async voters(): Promise<StoredVoter[]> {
    const rows = await this.#db.selectFrom("voters").selectAll().orderBy("position").execute();
    return rows.map(({ listed, first_credential: firstCredential, ...row }) => ({
      ...row,
      firstCredential,
      withhold: row.withhold === 1,
      listed: JSON.parse(listed) as ListedVoter,
    }));
  }

  /** False if another command has since given the voter a new code or address. */
  async isUnchanged({ key, asked, listed }: StoredVoter): Promise<boolean> {
    const row = await this.#db
      .selectFrom("voters")
      .select(["asked", "listed"])
      .where("key", "=", key)
      .executeTakeFirst();
    if (row?.asked !== asked) return false;
    return (JSON.parse(row.listed) as ListedVoter).email.toLowerCase() === listed.email.toLowerCase();
  }

  /** Removes and writes voters in one transaction. */
  changeVoters(removed: readonly string[], written: readonly StoredVoter[]): Promise<void> {
    const rows = written.map(({ key, position, listed, firstCredential, asked, withhold }) => {
      return {
        key,
        position,
        listed: JSON.stringify(listed),
        first_credential: firstCredential,
        asked,
        withhold: Number(withhold),
      };
    });
    return this.#db.transaction().execute(async (db) => {
      for (const keys of chunks(removed, ROWS_AT_ONCE))
        await db.deleteFrom("voters").where("key", "in", keys).execute();
      for (const part of chunks(rows, ROWS_AT_ONCE)) await db.replaceInto("voters").values(part).execute();
    });
  }

  deliveries(): Promise<Delivery[]> {
    return this.#db.selectFrom("deliveries").selectAll().execute();
  }

  /** On disk when this resolves. */
  record(deliveries: readonly Omit<Delivery, "time">[]): Promise<void> {
    const time = new Date().toISOString();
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

  close(): Promise<void> {
    return this.#db.destroy();
  }
}
