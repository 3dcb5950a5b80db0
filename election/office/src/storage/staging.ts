/** Reading the roll of a folder that must not change, although it lacks the derived tables or their rows. */
import { sql } from "kysely";
import type { Database } from "./bulk.js";
import { rebuildDerivedTables } from "./messages.js";
import { ROLL_STATEMENTS } from "./schema.js";

/** Makes them as temporary tables, which hide those of the same names. It must run in a transaction. */
export async function stageDerivedTables(db: Database): Promise<void> {
  const statements = [
    // An index lies in the same file as its table, and without one every page would read the whole list.
    "create temp table voters as select * from main.voters",
    "create unique index voters_by_key on voters (key)",
    ...ROLL_STATEMENTS.map((statement) => statement.replace("create table", "create temp table")),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
  await rebuildDerivedTables(db);
}
