/** What the office writes, and where: a restored folder is whole, and nothing outside its own folder changes. */
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { OFFICE_SCHEMA, officeDatabase, readBoxUrl } from "@ostrakon/office";
import { OfficeStore } from "../../election/office/dist/storage/store.js";
import { fixture } from "../formats/fixtures.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { listOf, newFolder, officerAt, openOffice, problem } from "../support/office.js";
import { computeWithoutWorkers, rememberStretchedPasswords } from "../support/shortcuts.js";
import { inSqlite, openSqlite } from "../support/sqlite.js";

beforeAll(computeWithoutWorkers);
beforeAll(rememberStretchedPasswords);

const stage = await startMemoryStage("office folder");
afterAll(() => stage.stop());

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
const DRAFT = exampleDraft({ guardians: { count: 1, quorum: 1 }, opens: inHours(-1), closes: inHours(24) });
const openTrial = (...ids) => openOffice(stage, { ...DRAFT, trial: true }, listOf(...ids));
const getPassword = () => "a password for the test";

const reading = (lines) =>
  async function* () {
    yield* lines;
  };

async function openStore(folder = newFolder()) {
  mkdirSync(folder, { recursive: true });
  const store = await OfficeStore.open(officeDatabase(folder));
  onTestFinished(() => store.close());
  return { store, folder };
}

/** While another connection is open, each reader leaves its mark in the shared memory, which holds no data. */
const contentsOf = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.endsWith("-shm"))
    .map((entry) => [
      entry.name,
      entry.isFile() ? readFileSync(join(folder, entry.name), "base64") : contentsOf(join(folder, entry.name)),
    ]);

test("a restore that was interrupted gives the whole roll when it is repeated after another command", async () => {
  const lines = [];
  const save = async (backup) => {
    for await (const line of backup) lines.push(line.trimEnd());
  };
  await (await openTrial("a", "b")).office.backUp(save, { getPassword });
  const { office, folder } = officerAt(stage, newFolder());
  const interruption = new AbortController();
  const options = { getPassword, signal: interruption.signal, onProgress: () => interruption.abort() };
  await expect(office.restore(reading(lines), options)).rejects.toMatchObject(problem("interrupted"));
  // This office keeps the database open from here on.
  await expect(office.readManifest()).rejects.toMatchObject(problem("no-election"));
  await office.restore(reading(lines), { getPassword });
  await office.readManifest();
  expect(inSqlite(officeDatabase(folder), "select number from places")).toHaveLength(2);
});

test("a backup of the first release restores into an empty database of today's format", async () => {
  const { path, sheets } = fixture("return-codes");
  const lines = readFileSync(path("backups/office.backup"), "utf8").trimEnd().split("\n");
  const { folder } = await openStore();
  const { office } = officerAt(stage, folder);
  await office.restore(reading(lines));
  const { store } = await openStore(folder);
  expect(await store.countEligible()).toMatchObject([{ count: sheets().length }]);
  await expect(office.restore(reading(lines))).rejects.toThrow("is not empty");
});

/** SQLite unlinks its temporary files at once, so only their descriptors show them. */
const temporaryFiles = () =>
  readdirSync("/proc/self/fd")
    .map((name) => `/proc/self/fd/${name}`)
    .filter(existsSync)
    .map((link) => readlinkSync(link))
    .filter((target) => target.includes("etilqs"));

test.runIf(process.platform === "linux")("each of two open offices has its temporary files in its folder", async () => {
  const written = listOf(...range(2000).map((i) => `v${i}`)).map((listed, i) => {
    return { key: listed.id, position: i + 1, listed, firstCredential: `c${i}`, requested: 0, withhold: false };
  });
  for (const { store, folder } of [await openStore(`${newFolder()}'s`), await openStore()]) {
    await store.atomically(async (transaction) => {
      await transaction.changeVoters({ written });
      await transaction.changeVoters({ written });
      expect(new Set(temporaryFiles().map(dirname))).toEqual(new Set([realpathSync(folder)]));
    });
  }
});

const EARLIER_FOLDERS = {
  "of the first release": [
    ...OFFICE_SCHEMA.derived.map((table) => `drop table ${table}`),
    "drop index voters_by_position",
    "drop index voters_by_credential",
    "delete from kysely_migration where name <> '001-office'",
  ],
  "that has just been restored": OFFICE_SCHEMA.derived.map((table) => `delete from ${table}`),
};

test.each(Object.keys(EARLIER_FOLDERS))("`like` takes the voters from a folder %s, and only reads it", async (kind) => {
  const { office, folder } = await openTrial("a", "b", "c");
  await office.removeVoter("b");
  await office.release();
  const file = openSqlite(officeDatabase(folder));
  for (const statement of EARLIER_FOLDERS[kind]) file.run(statement, []);
  await file.close();
  const before = contentsOf(folder);

  expect(await readBoxUrl(folder)).toBe(stage.url);
  const next = officerAt(stage, newFolder());
  const box = { url: stage.url, token: stage.operatorToken };
  await next.office.create(DRAFT, { random: stage.context.random, box, like: folder, trial: true });
  expect((await next.members()).map(({ listed }) => listed.id)).toEqual(["a", "c"]);
  expect(contentsOf(folder)).toEqual(before);
});

test("a creation that fails leaves the earlier folder as it was", async () => {
  const like = fixture("homomorphic").path("open/office");
  const before = contentsOf(like);
  const options = { random: stage.context.random, box: { url: stage.url, token: stage.operatorToken }, like };
  await expect(officerAt(stage, newFolder()).office.create(DRAFT, options)).rejects.toMatchObject(
    problem("like-format-1"),
  );
  expect(contentsOf(like)).toEqual(before);
});
