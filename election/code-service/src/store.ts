import type { Kysely } from "kysely";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { Installation, TableEntry } from "@ostrakon/protocol/return-codes";
import { createSettings, emptyWriteAheadLog, ensureSetting, openDatabase } from "@ostrakon/server-kit/database";
import { readSetting } from "@ostrakon/server-kit/database";
import type { Schema, SettingsTable } from "@ostrakon/server-kit/database";

interface Tables extends SettingsTable {
  /** `entry` is null once the voter has confirmed. */
  voters: { election: string; credential: string; entry: string | null; tracker: string | null };
}

export const SCHEMA: Schema = {
  owner: "a code service",
  migrations: {
    "001-code-tables": {
      async up(db) {
        await createSettings(db);
        await db.schema
          .createTable("voters")
          .ifNotExists()
          .addColumn("election", "text", (column) => column.notNull())
          .addColumn("credential", "text", (column) => column.notNull())
          .addColumn("entry", "text")
          .addColumn("tracker", "text")
          .addPrimaryKeyConstraint("voters_once", ["election", "credential"])
          .execute();
      },
    },
  },
};

const SCRUB_AGAIN_MS = 1000;

/** The service's seed, its elections, and each voter's table with the one ballot that it has answered. */
export class CodeStore {
  readonly #db: Kysely<Tables>;
  #nextScrub: NodeJS.Timeout | undefined;
  #closed = false;

  private constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  static async open(file: string): Promise<CodeStore> {
    const store = new CodeStore(await openDatabase(file, SCHEMA));
    // The last process may have been killed between erasing a table and scrubbing.
    await store.#scrub();
    return store;
  }

  /** The value stored under `name`, which becomes `initial` if there is none yet. */
  setting(name: string, initial: string): Promise<string> {
    return ensureSetting(this.#db, name, initial);
  }

  async installation(election: string): Promise<Installation | undefined> {
    const json = await readSetting(this.#db, `election ${election}`);
    return json === undefined ? undefined : (JSON.parse(json) as Installation);
  }

  /** False if a different installation is stored for this election already. */
  async install(election: string, installation: string): Promise<boolean> {
    return (await this.setting(`election ${election}`, installation)) === installation;
  }

  /**
   * A voter who is known already stays as they are, so that sending a table again frees nobody for a second ballot.
   * False if one of them has another table.
   */
  async enrol(election: string, voters: readonly TableEntry[]): Promise<boolean> {
    if (voters.length === 0) return true;
    const rows = voters.map((voter) => ({ election, credential: voter.credential, entry: canonicalJson(voter) }));
    const stored = await this.#db
      .insertInto("voters")
      .values(rows)
      .onConflict((conflict) => conflict.columns(["election", "credential"]).doUpdateSet({ election }))
      .returning(["credential", "entry"])
      .execute();
    const entries = new Map(stored.map(({ credential, entry }) => [credential, entry]));
    return rows.every(({ credential, entry }) => (entries.get(credential) ?? entry) === entry);
  }

  async voter(election: string, credential: string): Promise<TableEntry | "confirmed" | undefined> {
    const row = await this.#db
      .selectFrom("voters")
      .select("entry")
      .where("election", "=", election)
      .where("credential", "=", credential)
      .executeTakeFirst();
    return row && (row.entry === null ? "confirmed" : (JSON.parse(row.entry) as TableEntry));
  }

  /** Ties a voter to a ballot for good, and resolves once that is on disk. False if they are tied to another ballot. */
  async bind(election: string, credential: string, tracker: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#update(election, credential)
      .set({ tracker })
      .where((voter) => voter.or([voter("tracker", "is", null), voter("tracker", "=", tracker)]))
      .executeTakeFirstOrThrow();
    return numUpdatedRows === 1n;
  }

  /** Erases it from the files too, as far as SQLite can (docs/code-service.md, "Erased tables"). */
  async eraseCodeTable(election: string, credential: string): Promise<void> {
    await this.#update(election, credential).set({ entry: null }).execute();
    await this.#scrub();
  }

  close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#nextScrub);
    return this.#db.destroy();
  }

  /** Takes erased tables out of the files, and keeps trying if that cannot be done now. */
  async #scrub(): Promise<void> {
    const done = await emptyWriteAheadLog(this.#db);
    clearTimeout(this.#nextScrub);
    if (done || this.#closed) return;
    // A timer has no caller to report a failure to. The next erasure will meet the failure and report it.
    this.#nextScrub = setTimeout(() => void this.#scrub().catch(() => undefined), SCRUB_AGAIN_MS).unref();
  }

  #update(election: string, credential: string) {
    return this.#db.updateTable("voters").where("election", "=", election).where("credential", "=", credential);
  }
}

export const openCodeStore = (file: string): Promise<CodeStore> => CodeStore.open(file);
