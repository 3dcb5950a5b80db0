import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BOX_SCHEMA, openStore } from "@ostrakon/ballot-box";
import { CODE_SCHEMA } from "@ostrakon/code-service";
import { range } from "@ostrakon/crypto-lib";
import { openDatabase } from "@ostrakon/server-kit/database";
import { metric, ostrakon, ostrakonInProcess } from "../support/command.js";
import { DATABASES, freePort, newPath, PASSWORD, POSTGRES, postgres, query, SQLITE } from "../support/databases.js";
import { boxOn, boxProcess, openElection } from "../support/polling-place.js";
import { inSqlite } from "../support/sqlite.js";

/** The status of an empty request to create an election: 400 once the token has been accepted. */
const creating = async ({ url }, token) =>
  (await fetch(`${url}/api/elections`, { method: "POST", headers: token && { authorization: `Bearer ${token}` } }))
    .status;
const tokenIn = (data) => readFileSync(join(data, "operator-token"), "utf8").trim();

function expectRefused({ status, stdout, stderr }, words) {
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  expect(stderr).not.toMatch(/horse|battery|\n {4}at /);
}

const expectRefusal = async (flags, words) =>
  expectRefused(await ostrakonInProcess(["box", "--port", "0", "--log-level", "silent", ...flags]), words);

for (const kind of DATABASES) {
  describe.skipIf(kind.skip)(`a ${kind.name} database`, () => {
    async function create() {
      const database = await kind.create();
      const { data, url, location } = database;
      mkdirSync(data);
      const everything = "select relname, query_to_xml('table ' || relname, true, false, '') from pg_stat_user_tables";
      return {
        ...database,
        run: (text) => (url ? query(url, text) : inSqlite(location, text)),
        contents: () => (url ? query(url, `${everything} order by 1`) : readFileSync(location, "hex")),
        make: async (schema) => (await openDatabase(location, schema)).destroy(),
      };
    }
    const later = {
      ...BOX_SCHEMA,
      migrations: { ...BOX_SCHEMA.migrations, "999-later": { up: async () => undefined } },
    };

    test.for([
      ["a newer format", ({ make }) => make(later), "from a newer version of Ostrakon"],
      ["another role", ({ make }) => make(CODE_SCHEMA), "another part of Ostrakon"],
      ["another program", ({ run }) => run("create table settings (colour text)"), "tables of another program"],
    ])("of %s is refused, and left untouched", async ([, fill, words]) => {
      const database = await create();
      await fill(database);
      const before = await database.contents();
      await expectRefusal(database.flags, words);
      expect(await database.contents()).toEqual(before);
    });

    test("of an older format is migrated, and keeps what it held", async () => {
      const { make, run, location } = await create();
      await make({ ...BOX_SCHEMA, migrations: { "001-board": BOX_SCHEMA.migrations["001-board"] } });
      await run("insert into settings values ('key', 'old')");
      const store = await openStore(location);
      onTestFinished(() => store.close());
      expect(await store.setting("key", "new")).toBe("old");
      expect(await store.deposit("e", [{ credential: "cc", sealed: "aa" }])).toBe(true);
    });
  });
}

test("a file that is no database is refused, and left untouched", async () => {
  const { data, location, flags } = await SQLITE.create();
  mkdirSync(data);
  writeFileSync(location, "Minutes of the meeting");
  await expectRefusal(flags, "file is not a database");
  expect(readFileSync(location, "utf8")).toBe("Minutes of the meeting");
});

test.for([
  ["another kind", "--database", `mysql://box:${PASSWORD}@127.0.0.1/x`, "has the form postgres://"],
  ["a slash in its password", "--database", "postgres://box:1/horse@127.0.0.1/x", "%2F"],
  ["no host", "--database", `postgres://box:${PASSWORD}`, "has the form postgres://"],
  ["nothing in it", "--database", "", "has the form postgres://"],
  ["the wrong flag", "--data", `postgres://box:${PASSWORD}@127.0.0.1/x`, "--data takes a folder"],
])("a URL with %s is refused without its password", ([, flag, url, words]) =>
  expectRefusal(["--data", newPath(), flag, url], words),
);

describe.skipIf(POSTGRES.skip)("PostgreSQL", () => {
  test("that cannot be used is named with the cause, and without the password", async () => {
    const [cluster, { url }] = [await postgres(), await POSTGRES.create()];
    const expectFor = (other, words) => expectRefusal(["--data", newPath(), "--database", other], words);
    await expectFor(url.replace("correct", "wrong"), "password authentication failed");
    await expectFor(`${url}x?password=${PASSWORD}`, "does not exist");
    await expectFor(url.replace(/:\d+\//, `:${await freePort()}/`), "Nothing listens");
    await expectFor(await cluster.create("template template0 encoding 'LATIN1'"), "Create it with UTF8");
    const restart = (...settings) => cluster.crash().then(() => cluster.start(...settings));
    await restart("fsync=off");
    await expectFor(url, "fsync off").finally(() => restart());
  });

  test("that is refused leaves no connection open, so the box's process ends", async () => {
    const { url, flags } = await POSTGRES.create();
    await query(url, "create table settings (colour text)");
    expectRefused(await ostrakon(["box", "--port", "0", ...flags]), "tables of another program");
  });

  test("is migrated safely by many at once", async () => {
    const { location } = await POSTGRES.create();
    const stores = await Promise.all(range(8).map(() => openStore(location)));
    const keys = await Promise.all(stores.map((store, i) => store.setting("key", String(i))));
    await Promise.all(stores.map((store) => store.close()));
    expect(new Set(keys).size).toBe(1);
  });

  test("gives boxes that start together one key and one token, which the variable replaces", async () => {
    const { url } = await POSTGRES.create();
    const start = (data, env) => boxProcess({ flags: ["--data", data] }, { OSTRAKON_DATABASE: url, ...env });
    const folders = [newPath(), newPath()];
    const boxes = await Promise.all(folders.map((data) => start(data)));
    const keys = await Promise.all(boxes.map(async (box) => (await fetch(`${box.url}/api/box`)).json()));
    expect(keys[0].key).toMatch(/^[0-9a-f]{64}$/);
    expect(keys[1].key).toBe(keys[0].key);
    const old = tokenIn(folders[0]);
    expect(tokenIn(folders[1])).toBe(old);
    for (const box of boxes) expect([await creating(box, old), await creating(box)]).toEqual([400, 401]);

    await start(newPath(), { OSTRAKON_OPERATOR_TOKEN: "a token that has not leaked" });
    const restarted = await start(folders[0]);
    expect([await creating(restarted, "a token that has not leaked"), await creating(restarted, old)]).toEqual([
      400, 401,
    ]);
  });
});

test.for([
  ["with", ({ flags }) => boxProcess({ flags: [...flags, "--trust-proxy", "1"] }), 200],
  ["without", boxOn, 429],
])("%s --trust-proxy, X-Forwarded-For decides as it should who is one client", async ([, start, status]) => {
  const box = await start(await SQLITE.create());
  const { path, ballot, post } = await openElection(box, 1);
  const message = await ballot();
  const leaving = new AbortController();
  const unfinished = range(128).map(() =>
    fetch(`${box.url}${path}/board`, {
      method: "POST",
      headers: { "x-forwarded-for": "192.0.2.1" },
      body: new ReadableStream({ start: (body) => body.enqueue(Buffer.from("{")) }),
      duplex: "half",
      signal: leaving.signal,
    }).catch(() => undefined),
  );
  await expect.poll(() => metric(box.url, "ostrakon_box_queued_messages")).toBe(128);
  expect((await post(box, message, { "x-forwarded-for": "192.0.2.2" })).status).toBe(status);
  leaving.abort();
  await Promise.all(unfinished);
});
