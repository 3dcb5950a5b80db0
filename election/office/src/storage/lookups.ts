/** What lets a command find voters without reading them all: by address, those not enrolled, and how many lack a code. */
import { sql } from "kysely";
import { needsCode } from "../delivery/standing.js";
import { idKey } from "../voter-list/voter.js";
import { queryOf, replaceRows, type Database } from "./bulk.js";
import { findMembers, type Member } from "./member-rows.js";

/** Each of these tables pairs a text with a voter's key. A voter whose text is "" has no row. */
const LOOKUPS = [
  { table: "addresses", column: "address", textOf: ({ listed }: Member) => idKey(listed.email) },
  {
    table: "unenrolled",
    column: "first_credential",
    textOf: ({ enrolled, isRemoved, firstCredential }: Member) => (enrolled || isRemoved ? "" : firstCredential),
  },
] as const;

type Texts = ReadonlyMap<string, string>;

const rowsOnlyIn = (own: Texts, other: Texts): string[][] =>
  [...own].filter(([key, text]) => text !== "" && other.get(key) !== text).map(([key, text]) => [text, key]);

const countWithoutCode = (members: readonly Member[], hasAddress: boolean): number =>
  members.filter((member) => Boolean(member.listed.email) === hasAddress && !member.isRemoved && needsCode(member))
    .length;

/** Brings the lookups from some members as they were to the same ones as they are. */
export async function updateLookups(db: Database, before: readonly Member[], after: readonly Member[]): Promise<void> {
  for (const { table, column, textOf } of LOOKUPS) {
    const [old, now] = [before, after].map((members) => new Map(members.map((each) => [each.key, textOf(each)])));
    const stale = rowsOnlyIn(old, now);
    if (stale.length > 0)
      await sql`delete from ${sql.table(table)} where (${sql.ref(column)}, voter) in (${queryOf(stale)})`.execute(db);
    await replaceRows(db, table, rowsOnlyIn(now, old));
  }
  for (const hasAddress of [false, true]) {
    const change = countWithoutCode(after, hasAddress) - countWithoutCode(before, hasAddress);
    if (change === 0) continue;
    await sql`update without_code set voters = voters + ${change} where has_address = ${Number(hasAddress)}`.execute(
      db,
    );
  }
}

/** Every write that can change a member goes through this, inside a transaction. `keys` must name all whom it changes. */
export async function changeMembers(
  db: Database,
  keys: readonly string[],
  write: () => Promise<unknown>,
): Promise<void> {
  const before = await findMembers(db, "key", keys);
  await write();
  await updateLookups(db, before, await findMembers(db, "key", keys));
}
