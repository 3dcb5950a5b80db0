/** What a later release might write is refused as newer: not misread, not called damaged, and not overwritten. */
import { readFileSync, writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { openNotes } from "@ostrakon/guardian";
import { computeWithoutWorkers } from "../support/shortcuts.js";
import { fixture, run } from "./fixtures.js";
import { openSqlite } from "../support/sqlite.js";

beforeAll(computeWithoutWorkers);

const refused = (words) => ({ status: 2, stderr: expect.stringContaining(words) });

/** Of format 3 only the two fields are known that every format has. */
function makeNewer({ path, text }, file, head = text(file)) {
  writeFileSync(path(file), `${JSON.stringify({ kind: JSON.parse(head).kind, format: 3 })}\n`);
  return path(file);
}

test("a record", async () => {
  const { path, text } = fixture("homomorphic");
  writeFileSync(path("newer.jsonl"), text("record/board.jsonl").replace('"format":1', '"format":3'));
  expect(await run("verify", path("newer.jsonl"))).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/NOT checked.*in format 3.*newer Ostrakon/s),
  });
});

test("a receipt", async () => {
  const stored = fixture("homomorphic");
  expect(await run("verify", stored.path("record"), "--receipt", makeNewer(stored, "receipt.json"))).toMatchObject(
    refused("format 3, and needs a newer Ostrakon"),
  );
});

test("a key file", async () => {
  const key = makeNewer(fixture("homomorphic"), "open/guardian/guardian-key.json");
  expect(await run("guardian", "attend", "--key", key)).toMatchObject(refused("format 3, and needs a newer Ostrakon"));
});

test("a guardian's notes", () => {
  const notes = JSON.stringify({ kind: "ostrakon guardian notes", format: 3 });
  expect(() => openNotes({ seed: "00".repeat(32) }, notes)).toThrow("notes-too-new");
});

test.each([
  ["box", "box", "--data"],
  ["code-service", "code-service", "--data"],
  ["office", "election", "--office"],
])("a backup and a database of the %s", async (owner, command, flag) => {
  const stored = fixture("return-codes");
  const { path, text } = stored;
  const backup = makeNewer(stored, `backups/${owner}.backup`, text(`backups/${owner}.backup`).split("\n")[0]);
  expect(await run(command, "restore", backup, flag, path("restored"))).toMatchObject(refused("newer version"));

  const file = path(`open/${owner}/${owner === "code-service" ? "codes" : owner}.sqlite`);
  const db = openSqlite(file);
  db.run("insert into kysely_migration values ('999-later', '2100-01-01T00:00:00.000Z')", []);
  await db.close();
  const before = readFileSync(file);
  expect(await run(command, "backup", path("new.backup"), flag, path(`open/${owner}`))).toMatchObject(
    refused("newer version"),
  );
  expect(readFileSync(file).equals(before)).toBe(true);
});
