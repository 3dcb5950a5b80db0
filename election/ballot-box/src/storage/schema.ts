import { Migrator, type Kysely, type Migration } from "kysely";

export interface Tables {
  settings: { name: string; value: string };
  entries: { election: string; position: number; message_id: string; receipt: string; line: string };
}

/** Applied in the order of their names. A released one never changes. */
const MIGRATIONS: Record<string, Migration> = {
  "001-board": {
    async up({ schema }) {
      await schema
        .createTable("settings")
        .ifNotExists()
        .addColumn("name", "text", (column) => column.primaryKey())
        .addColumn("value", "text", (column) => column.notNull())
        .execute();
      await schema
        .createTable("entries")
        .ifNotExists()
        .addColumn("election", "text", (column) => column.notNull())
        .addColumn("position", "integer", (column) => column.notNull())
        .addColumn("message_id", "text", (column) => column.notNull())
        .addColumn("receipt", "text", (column) => column.notNull())
        .addColumn("line", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("entries_chain", ["election", "position"])
        .addUniqueConstraint("entries_once", ["election", "message_id"])
        .execute();
    },
  },
};

/** Rejects a database from a later version, whose migrations this one does not know. */
export async function migrate(db: Kysely<Tables>): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) throw error as Error;
}
