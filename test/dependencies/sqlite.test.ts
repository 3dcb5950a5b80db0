/** What the three stores rely on in SQLite and its driver. `npm run check-install` also runs it on other releases of Node. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Office, officeDatabase } from "@ostrakon/office";
import { MAX_ROLL_CHANGES } from "@ostrakon/protocol";
import { emptyWriteAheadLog, lockFile, openDatabase, outageOf, readSetting } from "@ostrakon/server-kit/database";
import { replaceSetting } from "@ostrakon/server-kit/database";
import { openStore } from "../../election/ballot-box/dist/storage/store.js";
import { openCodeStore, SCHEMA } from "../../election/code-service/dist/store.js";
import { OfficeStore } from "../../election/office/dist/storage/store.js";
import { connect } from "../../server-kit/dist/storage/open.js";
import { root, scratchFolder } from "../support/command.js";
import { inSqlite, openSqlite } from "../support/sqlite.js";

const scratch = scratchFolder();
afterAll(scratch.remove);
function newFolder(name) {
  mkdirSync(join(scratch.path, name));
  return join(scratch.path, name);
}

const pragma = async (db, name) => (await sql.raw(`pragma ${name}`).execute(db)).rows[0][name];
const credentials = (count) => Array.from({ length: count }, (_, i) => i.toString(16).padStart(64, "0"));

test.each([
  ["a server's", true, "wal"],
  ["a restore's", false, "delete"],
])("%s connection syncs each commit wholly, and its files are the owner's alone", async (_, upgrade, mode) => {
  const folder = newFolder(mode);
  const { db } = await connect(join(folder, "db"), SCHEMA, upgrade);
  onTestFinished(() => db.destroy());
  const settings = await Promise.all(["journal_mode", "synchronous", "fullfsync"].map((name) => pragma(db, name)));
  expect(settings).toEqual([mode, 3, 1]);
  const files = readdirSync(folder).sort();
  expect(files).toEqual(upgrade ? ["db", "db-shm", "db-wal"] : ["db"]);
  for (const file of files) expect(statSync(join(folder, file)).mode & 0o077).toBe(0);
});

/** Another process reads, since closing a file here would drop this one's locks on it. */
const marksIn = (folder) => [
  ...new Set(execFileSync("cat", readdirSync(folder), { cwd: folder, encoding: "latin1" }).match(/<mark \d+>/g)),
];

async function codeStoreIn(folder, count) {
  const store = await openCodeStore(join(folder, "db"));
  const voters = credentials(count).map((credential, i) => ({ credential, table: `<mark ${i}>`.repeat(20 * i + 20) }));
  await store.enrol("election", voters);
  return store;
}

test("an erased code table cannot be read from the files, while the service runs or afterwards", async () => {
  const folder = newFolder("erase");
  const store = await codeStoreIn(folder, 30);
  for (const credential of credentials(30).slice(1)) await store.eraseCodeTable("election", credential);
  expect(marksIn(folder)).toEqual(["<mark 0>"]);
  await store.close();
  expect(marksIn(folder)).toEqual(["<mark 0>"]);
});

test("a backup does not hold an erasure up, which is finished after it, or after a restart", async () => {
  const [folder, killed] = [newFolder("reading"), newFolder("killed")];
  const store = await codeStoreIn(folder, 2);
  onTestFinished(() => store.close());
  const backup = openSqlite(join(folder, "db"));
  backup.run("begin", []);
  backup.all("select * from voters", []);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  await store.eraseCodeTable("election", credentials(2)[1]);
  execFileSync("cp", ["db", "db-wal", killed], { cwd: folder });
  await backup.close();
  expect(marksIn(killed)).toContain("<mark 1>");

  await vi.runOnlyPendingTimersAsync();
  expect(marksIn(folder)).toEqual(["<mark 0>"]);
  const restarted = await openCodeStore(join(killed, "db"));
  onTestFinished(() => restarted.close());
  expect(marksIn(killed)).toEqual(["<mark 0>"]);
});

test("a voter who is taken off the office's list has left its files when the command ends", async () => {
  const folder = newFolder("struck-off");
  const store = await OfficeStore.open(officeDatabase(folder));
  const voters = [0, 1].map((i) => ({
    key: `${i}`,
    position: i,
    listed: { name: `<mark ${i}>`, email: `left-${i}@example.org` },
    firstCredential: "",
    requested: 0,
    withhold: false,
  }));
  await store.changeVoters({ written: voters });
  await store.changeVoters({ removed: [voters[1]] });
  await store.close();
  expect(marksIn(folder)).toEqual(["<mark 0>"]);
  expect(new Set(readFileSync(officeDatabase(folder), "latin1").match(/LEFT-\d/g))).toEqual(new Set(["LEFT-0"]));
});

test("the largest deposit fits one statement", async () => {
  const store = await openStore(join(newFolder("deposit"), "db"));
  onTestFinished(() => store.close());
  const codes = credentials(MAX_ROLL_CHANGES).map((credential) => ({ credential, sealed: "00" }));
  expect(await store.deposit("election", codes)).toBe(true);
});

test("a full disk inside a transaction is reported as that, and not as the failed rollback", async () => {
  const db = await openDatabase(join(newFolder("full"), "db"), SCHEMA);
  onTestFinished(() => db.destroy());
  await sql`pragma max_page_count = 1`.execute(db);
  const write = (value) =>
    db.transaction().execute((inside) => inside.replaceInto("settings").values({ name: "a", value }).execute());
  await expect(write("x".repeat(100_000))).rejects.toSatisfy((error) => outageOf(error)?.kind === "full");
  await expect(write("x")).resolves.toHaveLength(1);
});

test("a damaged office database gets a sentence that says so", async () => {
  const folder = newFolder("office");
  const store = await OfficeStore.open(officeDatabase(folder));
  await store.writeSetting("charter", "MARK");
  await store.close();
  const bytes = readFileSync(officeDatabase(folder));
  const page = bytes.indexOf("MARK") & -4096;
  writeFileSync(officeDatabase(folder), bytes.fill(0xff, page, page + 4096));
  await expect(new Office({ folder }).readManifest()).rejects.toMatchObject({
    problem: { code: "storage-failed" },
    message: expect.stringContaining("file is damaged"),
  });
});

test("a folder whose name begins with a space is not taken for its neighbour", async () => {
  const [wanted, neighbour] = [newFolder(" data"), newFolder("data")];
  const before = process.cwd();
  process.chdir(scratch.path);
  onTestFinished(() => process.chdir(before));
  await (await openStore(" data/db")).close();
  expect(readdirSync(neighbour)).toEqual([]);
  expect(statSync(join(wanted, "db")).size).toBeGreaterThan(0);
});

async function opened(name) {
  const file = join(newFolder(name), "db");
  const db = await openDatabase(file, SCHEMA);
  onTestFinished(() => db.destroy());
  return { file, db };
}

test.for([
  ["alone", (db, name) => replaceSetting(db, name, "")],
  ["in a transaction", (db, name) => db.transaction().execute((inside) => replaceSetting(inside, name, ""))],
])("a write %s that meets a lock stores nothing, and the next one is committed", async ([name, write]) => {
  const { file, db } = await opened(name);
  await sql`pragma busy_timeout = 0`.execute(db);
  const other = openSqlite(file);
  other.run("begin immediate", []);
  await expect(write(db, "refused")).rejects.toSatisfy((error) => outageOf(error)?.message.includes("locked"));
  other.run("rollback", []);
  await write(db, "stored");
  expect(other.all("select name from settings", [])).toEqual([{ name: "stored" }]);
  await other.close();
});

test("emptying the log does not wait for a reader, however long other statements would", async () => {
  const { file, db } = await opened("reader");
  await sql`pragma busy_timeout = 200000`.execute(db);
  const reader = openSqlite(file);
  reader.run("begin", []);
  reader.all("select * from settings", []);
  await replaceSetting(db, "name", "");
  expect(await emptyWriteAheadLog(db)).toBe(false);
  await reader.close();
});

test.each(["with one as (select 1 as column1) select * from one", "values (1)", "/* note */ select 1 as column1"])(
  "`%s` gives its rows",
  async (text) => {
    const { db } = await opened(`rows ${text.length}`);
    expect((await sql.raw(text).execute(db)).rows).toEqual([{ column1: 1 }]);
  },
);

test("text comes back as it was stored, and bytes that are not UTF-8 do not end the process", async () => {
  const { file, db } = await opened("text");
  for (const value of ["", "007", "\ufeffŁucja 🗳"]) {
    await replaceSetting(db, "name", value);
    expect(await readSetting(db, "name")).toBe(value);
  }
  inSqlite(file, "update settings set value = cast(x'41ff42' as text)");
  expect(await readSetting(db, "name")).toBe("A\ufffdB");
  expect(await db.deleteFrom("settings").returningAll().execute()).toEqual([{ name: "name", value: "A\ufffdB" }]);
});

test("a closed database is one file, also after a failure, and refuses further use", async () => {
  const folder = newFolder("closed");
  const db = await openDatabase(join(folder, "db"), SCHEMA);
  const insert = () => db.insertInto("settings").values({ name: "a", value: "" }).execute();
  await insert();
  const failure = await insert().catch((error) => error);
  await db.connection().execute(async (held) => {
    await db.destroy();
    await expect(readSetting(held, "a")).rejects.toThrow(/closed|not open/);
  });
  expect(readdirSync(folder)).toEqual(["db"]);
  expect(failure.message).toContain("UNIQUE");
});

/** Runs `code` in a process of its own, with the module of databases as `storage`. */
function inProcess(code, cwd) {
  const module = JSON.stringify(join(root, "server-kit/dist/database.js"));
  const program = `const storage = await import(${module}); ${code}`;
  return spawnSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", program], { cwd, encoding: "utf8" });
}

test("a lock keeps this and other processes out until it is freed, or its holder is killed", async () => {
  const folder = newFolder("lock");
  const another = (then = "") =>
    inProcess(`console.log(String(!!(await storage.lockFile("lock", 0)))); ${then}`, folder).stdout;
  const unlock = await lockFile(join(folder, "lock"), 0);
  expect(await lockFile(join(folder, "lock"), 0)).toBeUndefined();
  expect(another()).toBe("false\n");
  unlock();
  expect(another('process.kill(process.pid, "SIGKILL")')).toBe("true\n");
  expect(another()).toBe("true\n");
});

test.for([
  ["closes", "await db.destroy()"],
  ["leaves open", ""],
  ["exits with", "process.exit(0)"],
])("a process that collects garbage, and %s its database, ends quietly with all stored", ([name, ending]) => {
  const folder = newFolder(name);
  const code = `
    const schema = { owner: "a test", migrations: { first: { up: storage.createSettings } } };
    const db = await storage.openDatabase("db", schema);
    for (let i = 0; i < 40; i++) {
      await storage.openDatabase("db", schema);
      await storage.ensureSetting(db, "name " + i, "x".repeat(10_000));
      if (i % 8 === 0) await new Promise((resume) => setImmediate(() => resume(gc())));
    }
    ${ending}`;
  expect(inProcess(code, folder)).toMatchObject({ status: 0, stderr: "" });
  expect(inSqlite(join(folder, "db"), "select count(*) as count from settings")).toEqual([{ count: 40 }]);
});
