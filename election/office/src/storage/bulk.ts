/** Many rows cross into or out of SQLite as one text of JSON, which is several times faster than value by value. */
import { setImmediate } from "node:timers/promises";
import { sql, type Kysely, type RawBuilder } from "kysely";
import { pagesOf } from "../packed-list.js";
import type { Tables } from "./schema.js";

export type Database = Kysely<Tables>;
type Value = string | number;

/** How many voters are in memory at a time. */
export const PAGE_ROWS = 1000;

/** Lets the event loop turn between two pages, without which libsql frees none of its statements. */
export async function* inPages<T>(items: Iterable<T>, size = PAGE_ROWS): AsyncIterable<T[]> {
  for (const page of pagesOf(items, size)) {
    yield page;
    if (page.length === size) await setImmediate();
  }
}

/** What follows `in`. */
export const oneOf = (values: readonly Value[]): RawBuilder<unknown> =>
  sql`(select value from json_each(${JSON.stringify(values)}))`;

/** A query that gives these rows. There must be at least one. */
export function queryOf(rows: readonly (readonly Value[])[]): RawBuilder<unknown> {
  const columns = rows[0].map((_, i) => `value ->> ${i}`).join(", ");
  // Without a `where`, SQLite would take the `on` of an upsert for that of a join.
  return sql`select ${sql.raw(columns)} from json_each(${JSON.stringify(rows)}) where true`;
}

/** Each row has all the table's columns, in their order. It takes the place of any row that it clashes with. */
export async function replaceRows(db: Database, table: keyof Tables, rows: readonly Value[][]): Promise<void> {
  if (rows.length > 0) await sql`replace into ${sql.table(table)} ${queryOf(rows)}`.execute(db);
}

/** `source` is what follows `from`. Each row comes as an array of `columns`. */
export async function selectRows<Row extends unknown[]>(
  db: Database,
  columns: string,
  source: RawBuilder<unknown>,
  order: string,
): Promise<Row[]> {
  const { rows } = await sql<{ joined: string | null }>`
    select group_concat(json_array(${sql.raw(columns)}) order by ${sql.raw(order)}) as joined from ${source}`.execute(
    db,
  );
  return JSON.parse(`[${rows[0].joined ?? ""}]`) as Row[];
}
