import { dirname, join } from "node:path";
import type { Kysely } from "kysely";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { Installation, TableEntry } from "@ostrakon/protocol/return-codes";
import { createSettings, emptyWriteAheadLog, ensureSetting, openDatabase } from "@ostrakon/server-kit/database";
import { IN_MEMORY, readSetting, replaceSetting } from "@ostrakon/server-kit/database";
import type { Schema, SettingsTable } from "@ostrakon/server-kit/database";
import { slotSeedsIn, type SlotSeeds } from "./slot-seeds.js";

interface Tables extends SettingsTable {
  /** `entry` is null once the table is erased. */
  voters: { election: string; credential: string; entry: string | null; tracker: string | null };
  /** The ballots for which a half was given. A row stays for good, but its half is erased with a void sheet. */
  confirmations: { election: string; tracker: string; credential: string; half: string | null };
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
    "002-confirmations": {
      up: ({ schema }) =>
        schema
          .createTable("confirmations")
          .ifNotExists()
          .addColumn("election", "text", (column) => column.notNull())
          .addColumn("tracker", "text", (column) => column.notNull())
          .addColumn("credential", "text", (column) => column.notNull())
          .addColumn("half", "text")
          .addPrimaryKeyConstraint("confirmations_once", ["election", "tracker"])
          .addUniqueConstraint("confirmations_one_each", ["election", "credential"])
          .execute(),
    },
  },
};

const SCRUB_AGAIN_MS = 1000;

/** The folder beside the database's file that has the seeds of the slot keys. */
export const slotKeysFolder = (file: string): string => join(dirname(file), "slot-keys");

const hasEnded = async (db: Kysely<Tables>, election: string): Promise<boolean> =>
  (await readSetting(db, `ended ${election}`)) !== undefined;

const selectVoter = (db: Kysely<Tables>, election: string, credential: string) =>
  db.selectFrom("voters").select("entry").where("election", "=", election).where("credential", "=", credential);

const updateVoter = (db: Kysely<Tables>, election: string, credential: string) =>
  db.updateTable("voters").where("election", "=", election).where("credential", "=", credential);

async function releasedHalf(db: Kysely<Tables>, election: string, credential: string): Promise<string | undefined> {
  const own = db.selectFrom("confirmations").where("election", "=", election).where("credential", "=", credential);
  return (await own.select("half").executeTakeFirst())?.half ?? undefined;
}

/** Erases the tables and halves of these voters, or of all. */
async function eraseSheets(db: Kysely<Tables>, election: string, credentials?: readonly string[]): Promise<void> {
  const voters = db.updateTable("voters").set({ entry: null }).where("election", "=", election);
  const halves = db.updateTable("confirmations").set({ half: null }).where("election", "=", election);
  await (credentials ? voters.where("credential", "in", credentials) : voters).execute();
  await (credentials ? halves.where("credential", "in", credentials) : halves).execute();
}

/** The service's seed, its elections, each voter's table with the one ballot that it has answered, and the confirmations. */
export class CodeStore {
  readonly slotSeeds: SlotSeeds;
  readonly #db: Kysely<Tables>;
  /** A full disk must not keep an election running, so its end is noted here too. */
  readonly #ended = new Set<string>();
  #nextScrub: NodeJS.Timeout | undefined;
  #closed = false;

  private constructor(db: Kysely<Tables>, slotSeeds: SlotSeeds) {
    this.#db = db;
    this.slotSeeds = slotSeeds;
  }

  static async open(file: string): Promise<CodeStore> {
    const slotSeeds = file === IN_MEMORY ? new Map<string, string>() : slotSeedsIn(slotKeysFolder(file));
    const store = new CodeStore(await openDatabase(file, SCHEMA), slotSeeds);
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

  /** Replaces the installation and forgets its voters. False once a ballot has been answered, or the voting has ended. */
  async installAgain(election: string, installation: string): Promise<boolean> {
    const replaced = await this.#db.transaction().execute(async (db) => {
      const answered = db.selectFrom("voters").where("election", "=", election).where("tracker", "is not", null);
      if ((await answered.select("tracker").limit(1).executeTakeFirst()) || (await hasEnded(db, election)))
        return false;
      await db.deleteFrom("voters").where("election", "=", election).execute();
      await replaceSetting(db, `election ${election}`, installation);
      return true;
    });
    await this.#scrub();
    return replaced;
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

  async voter(election: string, credential: string): Promise<TableEntry | "erased" | undefined> {
    const row = await selectVoter(this.#db, election, credential).executeTakeFirst();
    return row && (row.entry === null ? "erased" : (JSON.parse(row.entry) as TableEntry));
  }

  /**
   * Ties a voter to a ballot for good, and resolves once that is on disk. False if they are tied to another ballot, or
   * their table is erased.
   */
  async bind(election: string, credential: string, tracker: string): Promise<boolean> {
    const { numUpdatedRows } = await updateVoter(this.#db, election, credential)
      .set({ tracker })
      .where("entry", "is not", null)
      .where((voter) => voter.or([voter("tracker", "is", null), voter("tracker", "=", tracker)]))
      .executeTakeFirstOrThrow();
    return numUpdatedRows === 1n;
  }

  /** Erases it from the files too, as far as SQLite can (docs/code-service.md, "Erased tables"). */
  async eraseCodeTable(election: string, credential: string): Promise<void> {
    await updateVoter(this.#db, election, credential).set({ entry: null }).execute();
    await this.#scrub();
  }

  /** Puts the ballot on the list and erases the voter's table. Only once that is on disk does it give the half. */
  async confirm(
    election: string,
    credential: string,
    tracker: string,
  ): Promise<{ half: string } | { refused: "ended" | "void" }> {
    // In one transaction, so that no half is given between the end of the voting and the reading of the list.
    const outcome = await this.#db.transaction().execute(async (db) => {
      if (this.#ended.has(election) || (await hasEnded(db, election))) return { refused: "ended" } as const;
      const entry = (await selectVoter(db, election, credential).executeTakeFirst())?.entry;
      const half = entry ? (JSON.parse(entry) as TableEntry).half : await releasedHalf(db, election, credential);
      if (!half) return { refused: "void" } as const;
      if (!entry) return { half };
      await db.insertInto("confirmations").values({ election, tracker, credential, half }).execute();
      await updateVoter(db, election, credential).set({ entry: null }).execute();
      return { half };
    });
    await this.#scrub();
    return outcome;
  }

  /** The half that the voter has been given, unless their sheet is void or the voting has ended. */
  releasedHalf(election: string, credential: string): Promise<string | undefined> {
    return releasedHalf(this.#db, election, credential);
  }

  /** A ballot that is on the list stays on it, or the office could take back what a finalisation code has promised. */
  async eraseSheets(election: string, credentials: readonly string[]): Promise<void> {
    await this.#db.transaction().execute((db) => eraseSheets(db, election, credentials));
    await this.#scrub();
  }

  async hasEnded(election: string): Promise<boolean> {
    return this.#ended.has(election) || hasEnded(this.#db, election);
  }

  /**
   * Destroys the election's slot keys, tables and halves. Only the list remains, and it can no longer change. If the
   * keys' file cannot be destroyed, `onKeysLeft` hears why, and the election ends all the same.
   */
  async end(election: string, onKeysLeft: (error: unknown) => void): Promise<void> {
    this.#ended.add(election);
    try {
      // The keys go first, since that usually works on a full disk too.
      this.slotSeeds.delete(election);
    } catch (error) {
      onKeysLeft(error);
    }
    await this.#db.transaction().execute(async (db) => {
      if (await hasEnded(db, election)) return;
      await replaceSetting(db, `ended ${election}`, "true");
      await eraseSheets(db, election);
    });
    await this.#scrub();
  }

  /** How many ballots are on the list, and up to `count` of their trackers, in rising order. */
  async listConfirmed(election: string, from: number, count: number): Promise<{ total: number; trackers: string[] }> {
    const all = this.#db.selectFrom("confirmations").where("election", "=", election);
    const { total } = await all.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
    const rows = await all.select("tracker").orderBy("tracker").limit(count).offset(from).execute();
    return { total, trackers: rows.map(({ tracker }) => tracker) };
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
}

export const openCodeStore = (file: string): Promise<CodeStore> => CodeStore.open(file);
