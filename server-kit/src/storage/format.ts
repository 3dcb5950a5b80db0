/** A database's format is the list of migrations that it has had, and its version is their number. */
import { sql, type Kysely, type Migration } from "kysely";
import { StorageError } from "./errors.js";

export interface Schema {
  /** Whose database it is, as a message would name it, such as "a ballot box". */
  readonly owner: string;
  /** They run in the order of their names, and never change once released. The first name identifies the owner. */
  readonly migrations: Record<string, Migration>;
  /** Tables that the owner fills from the others whenever it finds them empty. A backup leaves them out. */
  readonly derived?: readonly string[];
}

export type AnyTables = Record<string, Record<string, unknown>>;

/** An open database of either kind. */
export interface Connection {
  readonly kind: "sqlite" | "postgres";
  readonly db: Kysely<AnyTables>;
}

/** Kysely's own tables. Its migrator is not used, since it writes to a database before it knows whose that is. */
const [HISTORY, HISTORY_LOCK] = ["kysely_migration", "kysely_migration_lock"];

/** Marks a transaction in which PostgreSQL may be silent for longer than while it stores a ballot. */
export const LONG_WORK = "/* long work */";

const DIALECTS = {
  sqlite: {
    tables: "select name from sqlite_master where type = 'table' and name not like 'sqlite\\_%' escape '\\'",
    snapshot: ["begin"],
    exclusive: ["begin immediate"],
  },
  postgres: {
    tables: "select tablename as name from pg_tables where schemaname = current_schema()",
    snapshot: [`begin isolation level repeatable read read only ${LONG_WORK}`],
    // The key is "ostrakon" in ASCII.
    exclusive: [
      `begin isolation level read committed ${LONG_WORK}`,
      "select pg_advisory_xact_lock(8030890595141250926)",
    ],
  },
};

/** Runs `work` as one transaction: on a snapshot, or alone among those that ask to be `exclusive`. */
export function inTransaction<T>(
  { kind, db: pool }: Connection,
  mode: "snapshot" | "exclusive",
  work: (transaction: Connection) => Promise<T>,
): Promise<T> {
  return pool.connection().execute(async (db) => {
    try {
      for (const statement of DIALECTS[kind][mode]) await sql.raw(statement).execute(db);
      const result = await work({ kind, db });
      await sql`commit`.execute(db);
      return result;
    } catch (error) {
      // A full disk or a lost connection has ended the transaction already.
      await sql`rollback`.execute(db).catch(() => undefined);
      throw error;
    }
  });
}

async function listTables({ kind, db }: Connection): Promise<string[]> {
  const { rows } = await sql.raw<{ name: string }>(DIALECTS[kind].tables).execute(db);
  return rows.map(({ name }) => name);
}

const holdsData = (table: string): boolean => table !== HISTORY && table !== HISTORY_LOCK;

export const listDataTables = async (connection: Connection, { derived = [] }: Schema): Promise<string[]> =>
  (await listTables(connection)).filter((table) => holdsData(table) && !derived.includes(table));

export const migrationNamesOf = ({ migrations }: Schema): string[] => Object.keys(migrations).sort();

/** Refuses applied migrations that are not the first ones of this schema. */
export function demandKnown(schema: Schema, applied: readonly string[]): void {
  const known = migrationNamesOf(schema);
  if (applied.length > 0 && applied[0] !== known[0])
    throw new StorageError("It belongs to another program, or to another part of Ostrakon.");
  if (applied.some((name, i) => name !== known[i])) {
    const versions = `Its format is number ${applied.length}, and this version reads up to ${known.length}`;
    throw new StorageError(`It is from a newer version of Ostrakon. ${versions}. Install the newer version.`);
  }
}

/** The migrations that a database has had. It writes nothing, and refuses a database that is not this schema's. */
export async function readFormat(connection: Connection, schema: Schema): Promise<string[]> {
  const tables = await listTables(connection);
  const rows = tables.includes(HISTORY) ? await connection.db.selectFrom(HISTORY).select("name").execute() : [];
  const applied = rows.map(({ name }) => String(name)).sort();
  if (applied.length === 0 && tables.some(holdsData))
    throw new StorageError("It holds the tables of another program. Ostrakon needs a database of its own.");
  demandKnown(schema, applied);
  return applied;
}

/**
 * Takes a database without data back to where `migrate` can bring it to `version`, with nothing in its derived tables.
 * It must run in an exclusive transaction.
 */
export async function rewind(transaction: Connection, schema: Schema, version: number): Promise<void> {
  const { db } = transaction;
  const isAhead = (await readFormat(transaction, schema)).length > version;
  for (const table of await listTables(transaction)) {
    if (isAhead) await db.schema.dropTable(table).execute();
    // The owner fills a derived table only if it is empty, and even a database without data can have rows there.
    else if (schema.derived?.includes(table)) await db.deleteFrom(table).execute();
  }
}

/** Brings a database up to `version`. It must run in an exclusive transaction. */
export async function migrate(transaction: Connection, schema: Schema, version = Infinity): Promise<void> {
  const { db } = transaction;
  const applied = await readFormat(transaction, schema);
  for (const name of migrationNamesOf(schema).slice(applied.length, version)) {
    await db.schema
      .createTable(HISTORY)
      .ifNotExists()
      .addColumn("name", "text", (column) => column.primaryKey())
      .addColumn("timestamp", "text", (column) => column.notNull())
      .execute();
    await schema.migrations[name].up(db);
    await db.insertInto(HISTORY).values({ name, timestamp: new Date().toISOString() }).execute();
  }
}
