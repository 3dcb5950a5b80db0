/** What happens when a database reports that its files are damaged. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "@ostrakon/ballot-box";
import { outageOf } from "@ostrakon/server-kit/database";
import { ostrakonInProcess } from "../support/command.js";
import { POSTGRES, query, SQLITE } from "../support/databases.js";
import { boxOn } from "../support/polling-place.js";

const ELECTION = "e".repeat(32);
const PAGE = 4096;
const DAMAGED = { status: 503, reason: "storage-damaged" };

/** A box's file with one entry, after `damage` has changed its bytes. */
async function damaged(damage) {
  const database = await SQLITE.create();
  mkdirSync(database.data);
  const store = await openStore(database.location);
  await store.append(ELECTION, { position: 0, messageId: "MESSAGE", line: "LINE", receipt: "{}" });
  await store.close();
  const bytes = readFileSync(database.location);
  damage(bytes);
  writeFileSync(database.location, bytes);
  return database;
}

const zeroPageAt = (bytes, offset) => bytes.fill(0, offset & -PAGE, (offset & -PAGE) + PAGE);
const zeroEntries = (bytes) => zeroPageAt(bytes, bytes.indexOf("LINE"));
const answerOf = async ({ url }) => (await fetch(`${url}/api/elections/${ELECTION}`)).json();

test("a box answers that a page of its SQLite file is damaged", async () => {
  expect(await answerOf(await boxOn(await damaged(zeroEntries)))).toMatchObject(DAMAGED);
});

test.for([
  ["its header", (bytes) => bytes.fill(0, 0, 16)],
  ["the name of a column", (bytes) => (bytes[bytes.indexOf('"timestamp"') + 1] ^= 0x80), /^v20\./],
])("a file is refused as damaged in %s", async ([, damage, releases = /./], { skip }) => {
  // Node's own SQLite reads such a name without harm.
  skip(!releases.test(process.version));
  const error = await openStore((await damaged(damage)).location).catch((thrown) => thrown);
  expect(outageOf(error)?.kind).toBe("damaged");
});

test.for([
  ["a table", zeroEntries],
  ["an index, which a backup does not read", (bytes) => zeroPageAt(bytes, bytes.lastIndexOf("MESSAGE"))],
])("box backup fails on damage to %s, and leaves no file", async ([, damage]) => {
  const { data, flags } = await damaged(damage);
  const { status, stderr } = await ostrakonInProcess(["box", "backup", join(data, "backup"), ...flags]);
  expect({ status, stderr }).toMatchObject({ status: 2, stderr: expect.stringContaining("file is damaged") });
  expect(readdirSync(data)).toEqual(["box.sqlite"]);
});

test.skipIf(POSTGRES.skip)("a box answers that a page of PostgreSQL is damaged", async () => {
  const database = await POSTGRES.create();
  const box = await boxOn(database);
  // The server has not read the empty table's file yet, so it finds this page there.
  const [{ file }] = await query(
    database.url,
    "select current_setting('data_directory') || '/' || pg_relation_filepath('finalisation_codes') as file",
  );
  writeFileSync(file, Buffer.alloc(8192, 0xff));
  const error = await box.store.deposit(ELECTION, [{ credential: "cc", sealed: "00" }]).catch((thrown) => thrown);
  expect(outageOf(error)?.kind).toBe("damaged");
});
