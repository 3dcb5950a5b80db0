import { setImmediate } from "node:timers/promises";
import type { Kysely } from "kysely";
import type { Deposit } from "@ostrakon/protocol";
import { openDatabase, setting } from "@ostrakon/server-kit/database";
import { SCHEMA, type Tables } from "./schema.js";

export interface StoredEntry {
  readonly position: number;
  /** Tells a message that is sent again. */
  readonly messageId: string;
  /** The entry as it stands in the record. */
  readonly line: string;
  readonly receipt: string;
}

/** How much of a board is read at a time. Pages grow while entries turn out small. */
const PAGE_CHARACTERS = 2 ** 21;
const MAX_PAGE_ENTRIES = 64;

/** The boards, on any SQL database that Kysely speaks to. */
export class Store {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** The value stored under `name`, which becomes `initial` if there is none yet. */
  setting(name: string, initial: string): Promise<string> {
    return setting(this.#db, name, initial);
  }

  /** One transaction, on disk when this resolves. False if another writer has taken the position or the message. */
  async append(election: string, { position, messageId, line, receipt }: StoredEntry): Promise<boolean> {
    const { numInsertedOrUpdatedRows } = await this.#db
      .insertInto("entries")
      .values({ election, position, message_id: messageId, receipt, line })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows === 1n;
  }

  async receiptOf(election: string, messageId: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("entries")
      .select("receipt")
      .where("election", "=", election)
      .where("message_id", "=", messageId)
      .executeTakeFirst();
    return row?.receipt;
  }

  async *entries(election: string, from: number): AsyncIterable<Pick<StoredEntry, "line" | "receipt">> {
    for (let position = from, limit = 1; ;) {
      const page = await this.#db
        .selectFrom("entries")
        .select(["line", "receipt"])
        .where("election", "=", election)
        .where("position", ">=", position)
        .orderBy("position")
        .limit(limit)
        .execute();
      yield* page;
      if (page.length < limit) return;
      // SQLite answers at once, so without this a long board would hold up every other request.
      await setImmediate();
      position += page.length;
      const longest = Math.max(...page.map(({ line }) => line.length));
      limit = Math.min(Math.ceil(PAGE_CHARACTERS / longest), 2 * limit, MAX_PAGE_ENTRIES);
    }
  }

  /** False if one of the credentials has another code already, which stays. */
  async deposit(election: string, codes: Deposit["codes"]): Promise<boolean> {
    if (codes.length === 0) return true;
    const stored = await this.#db
      .insertInto("finalisation_codes")
      .values(codes.map((code) => ({ election, ...code })))
      // Changing nothing makes the row that stays come back.
      .onConflict((conflict) => conflict.columns(["election", "credential"]).doUpdateSet({ election }))
      .returning(["credential", "sealed"])
      .execute();
    const sealedBy = new Map(stored.map(({ credential, sealed }) => [credential, sealed]));
    return codes.every(({ credential, sealed }) => sealedBy.get(credential) === sealed);
  }

  async sealedFinalisation(election: string, credential: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("finalisation_codes")
      .select("sealed")
      .where("election", "=", election)
      .where("credential", "=", credential)
      .executeTakeFirst();
    return row?.sealed;
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}

export const openSqlite = async (file: string): Promise<Store> => new Store(await openDatabase(file, SCHEMA));
