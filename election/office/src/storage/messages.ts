/** The office's own messages. They are the truth about the roll, and the tables that follow from them change with them. */
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { Message, OfficeBody, Receipt } from "@ostrakon/protocol";
import { abridgeRoll, type Published } from "../outbox.js";
import { oneOf, PAGE_ROWS, replaceRows, selectRows, type Database } from "./bulk.js";
import { changeMembers, updateLookups } from "./lookups.js";
import { walkMembers } from "./member-rows.js";
import { applyMove, planMove, type Move } from "./places.js";
import { DERIVED_TABLES, type Tables } from "./schema.js";

type Row = Omit<Tables["messages"], "sequence">;

const rowOf = ({ message, receipt }: Published): Row => ({
  message: JSON.stringify(message),
  receipt: receipt ? JSON.stringify(receipt) : null,
});

const publishedIn = ({ message, receipt }: Row): Published => ({
  message: JSON.parse(message) as Message,
  receipt: receipt === null ? undefined : (JSON.parse(receipt) as Receipt),
});

/** The roll's messages that are on the board come abridged. */
export async function readMessages(db: Database): Promise<Published[]> {
  const { rows } = await sql<Row>`
    select * from messages where sequence not in (select sequence from abridged_messages)
    union all select * from abridged_messages order by sequence`.execute(db);
  return rows.map(publishedIn);
}

export const readWholeMessage = async (db: Database, sequence: number): Promise<Published> =>
  publishedIn(await db.selectFrom("messages").selectAll().where("sequence", "=", sequence).executeTakeFirstOrThrow());

const isAcceptedRoll = ({ message, receipt }: Published): boolean => message.kind === "roll" && receipt !== undefined;

const saveAbridged = (db: Database, sequence: number, published: Published): Promise<unknown> =>
  db
    .replaceInto("abridged_messages")
    .values({ sequence, ...rowOf(abridgeRoll(published)) })
    .execute();

async function hasAbridged(db: Database, comparison: "=" | ">", sequence: number): Promise<boolean> {
  const query = db.selectFrom("abridged_messages").select("sequence").where("sequence", comparison, sequence);
  return (await query.limit(1).executeTakeFirst()) !== undefined;
}

/** The keys of the voters whom a move may concern. */
async function findMoved(db: Database, { after }: Move): Promise<string[]> {
  const credentials = after.map((place) => place.credentials[0]);
  const known = await selectRows<[string]>(
    db,
    "key",
    sql`voters where first_credential in ${oneOf(credentials)}`,
    "key",
  );
  if (known.length === after.length) return known.flat();
  // A place that is nobody's first may be that of a voter who was removed and added again.
  const removed = sql`places cross join voters using (first_credential) where is_removed = 1`;
  return [...known, ...(await selectRows<[string]>(db, "key", removed, "key"))].flat();
}

/** It must run in a transaction. */
export async function saveMessage(db: Database, sequence: number, published: Published): Promise<void> {
  await db
    .replaceInto("messages")
    .values({ sequence, ...rowOf(published) })
    .execute();
  if (!isAcceptedRoll(published)) return;
  // A message that the box had lost gets another receipt, and is on the office's roll already.
  if (!(await hasAbridged(db, "=", sequence))) {
    const move = await planMove(db, published.message.body as OfficeBody<"roll">);
    await changeMembers(db, await findMoved(db, move), () => applyMove(db, move));
  }
  await saveAbridged(db, sequence, published);
}

/** False in a folder that has just been made, migrated or restored. */
export const hasDerivedTables = async (db: Database): Promise<boolean> =>
  (await db.selectFrom("without_code").selectAll().execute()).length > 0;

/** Makes every derived table anew, from the messages, the list and the deliveries. It must run in a transaction. */
export async function rebuildDerivedTables(db: Database): Promise<void> {
  for (const table of DERIVED_TABLES) await db.deleteFrom(table).execute();
  await replaceRows(db, "without_code", [
    [0, 0],
    [1, 0],
  ]);
  for (const { sequence } of await db.selectFrom("messages").select("sequence").orderBy("sequence").execute()) {
    const published = await readWholeMessage(db, sequence);
    if (!isAcceptedRoll(published)) continue;
    await applyMove(db, await planMove(db, published.message.body as OfficeBody<"roll">));
    await saveAbridged(db, sequence, published);
    // libsql frees its statements only when the event loop turns.
    await setImmediate();
  }
  for await (const page of walkMembers(db, "list", PAGE_ROWS)) await updateLookups(db, [], page);
}

/** It must run in a transaction. */
export async function forgetMessagesAfter(db: Database, sequence: number): Promise<void> {
  await db.deleteFrom("messages").where("sequence", ">", sequence).execute();
  if (await hasAbridged(db, ">", sequence)) await rebuildDerivedTables(db);
}
