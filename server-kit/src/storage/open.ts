import type { Kysely } from "kysely";
import { Outage, outageOf, StorageError } from "./errors.js";
import { inTransaction, migrate, migrationNamesOf, readFormat, type Connection, type Schema } from "./format.js";
import { connectPostgres } from "./postgres/connect.js";
import { postgresName } from "./postgres/url.js";
import { connectSqlite, useWriteAheadLog } from "./sqlite.js";

/** A SQLite file, or the URL of a PostgreSQL database. */
export type Location = string | { readonly url: string };

/** A name for messages. It never holds the password. */
export const locationName = (location: Location): string =>
  typeof location === "string" ? location : postgresName(location.url);

interface OpenOptions {
  /** Runs a SQLite file in a thread of its own, so that a server's main thread never waits for the disk. */
  readonly ownThread?: boolean;
}

/** Connects to a database that is empty or the schema's own. Any other is refused, and left as it is. */
export async function connect(
  location: Location,
  schema: Schema,
  upgrade: boolean,
  { ownThread }: OpenOptions = {},
): Promise<Connection> {
  const name = locationName(location);
  let connection: Connection | undefined;
  try {
    connection = await (typeof location === "string"
      ? connectSqlite(location, ownThread)
      : connectPostgres(location.url));
    const isCurrent = (await readFormat(connection, schema)).length === migrationNamesOf(schema).length;
    if (upgrade && connection.kind === "sqlite") await useWriteAheadLog(connection);
    if (upgrade && !isCurrent) await inTransaction(connection, "exclusive", (alone) => migrate(alone, schema));
    return connection;
  } catch (cause) {
    await connection?.db.destroy();
    const outage = outageOf(cause);
    const message = `${name} cannot be used as the database of ${schema.owner}: ${(outage ?? (cause as Error)).message}`;
    throw outage ? new Outage(outage.kind, message) : new StorageError(message, { cause });
  }
}

/** Opens or creates a database, and brings its format up to date. Several processes may do so at once. */
export async function openDatabase<Tables>(
  location: Location,
  schema: Schema,
  options?: OpenOptions,
): Promise<Kysely<Tables>> {
  return (await connect(location, schema, true, options)).db as unknown as Kysely<Tables>;
}
