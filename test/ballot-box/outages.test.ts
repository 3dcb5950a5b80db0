import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { databaseRelay } from "../support/database-relay.js";
import { PASSWORD, POSTGRES, postgres, query, SQLITE } from "../support/databases.js";
import { boxOn, boxProcess, openElection, receiptsIn } from "../support/polling-place.js";

const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0 || Boolean(process.env.CI);
const statusOf = async ({ url }, path) => (await fetch(url + path)).status;
const FULL = { status: 507, reason: "storage-full", detail: expect.stringContaining("disk is full"), retryAfter: "10" };
const UNAVAILABLE = { status: 503, reason: "storage-unavailable", retryAfter: "2" };

/** `fill` and `free` take the room away and give it back. */
async function expectToOutlastFullDisk(box, fill, free) {
  const { ballots, post, audit } = await openElection(box, 3);
  const [before, ...during] = await ballots(3);
  const answers = [await post(box, before)];
  await fill();
  for (const ballot of during) expect(await post(box, ballot)).toMatchObject(FULL);
  expect(await post(box, before)).toEqual(answers[0]);
  expect((await audit(box, receiptsIn(answers))).turnout).toBe(1);
  expect(box.log()).toContain("disk is full");
  await free();
  for (const ballot of during) answers.push(await post(box, ballot));
  expect((await audit(box, receiptsIn(answers))).turnout).toBe(3);
}

test.skipIf(!hasPrlimit)("a SQLite file that cannot grow gives an error and no receipt, until it can", async () => {
  const database = await SQLITE.create();
  const box = await boxProcess(database);
  const limit = (bytes) => execFileSync("prlimit", ["--pid", String(box.pid), `--fsize=${bytes}:`]);
  // There is room for a part of the next commit.
  const fill = () => limit(statSync(`${database.location}-wal`).size + 5000);
  await expectToOutlastFullDisk(box, fill, () => limit("unlimited"));
});

/** `start` is `boxProcess` where the process's end is part of the test. */
async function boxBehindRelay(start = boxOn) {
  const { data, url } = await POSTGRES.create();
  const relay = await databaseRelay(url);
  return {
    relay,
    box: await start({ data, location: { url: relay.url }, flags: ["--data", data, "--database", relay.url] }),
  };
}

/** When all connections go silent, no ballot loses its receipt, and the box can still stop. */
async function expectToOutlastSilence() {
  const { relay, box } = await boxBehindRelay(boxProcess);
  const { ballots, post, audit } = await openElection(box, 8);
  const all = await ballots(8);
  const cast = (some) => Promise.all(some.map((ballot) => post(box, ballot)));
  const before = await cast(all.slice(0, 6));
  relay.silence();
  const receipts = receiptsIn([...before, ...(await cast(all.slice(6)))]);
  expect(receipts).toHaveLength(8);
  expect((await audit(box, receipts)).turnout).toBe(8);
  relay.silence();
  expect(await box.stop()).toBe(0);
}

/** When a connection goes silent between an entry and its commit, the next ballot gets that position. */
async function expectToOutlastLostCommit() {
  const { relay, box } = await boxBehindRelay();
  const { ballots, post, audit } = await openElection(box, 2);
  const [cut, next] = await ballots(2);
  relay.atNextEntry("silent-before-commit");
  expect(await post(box, cut)).toMatchObject(UNAVAILABLE);
  const receipts = receiptsIn([await post(box, next), await post(box, cut)]);
  expect(receipts[1].position).toBe(receipts[0].position + 1);
  expect((await audit(box, receipts)).turnout).toBe(2);
  expect(box.log()).toContain("silent for 5 seconds");
}

describe.skipIf(POSTGRES.skip)("PostgreSQL", () => {
  test("that reports a full disk gives an error and no receipt, until it has room", async () => {
    const database = await POSTGRES.create();
    const refusing = `
      create function full_disk() returns trigger language plpgsql as 'begin raise disk_full; end';
      create trigger full_disk before insert on entries execute function full_disk()`;
    const [fill, free] = [refusing, "drop trigger full_disk on entries"].map((text) => () => query(database.url, text));
    await expectToOutlastFullDisk(await boxOn(database), fill, free);
  });

  test("that crashes with synchronous_commit off loses no ballot, and the box carries on", async () => {
    const box = await boxProcess(await POSTGRES.create());
    const { ballots, post, audit } = await openElection(box, 3);
    const [first, second, third] = await ballots(3);
    const answers = [await post(box, first), await post(box, second)];
    await (await postgres()).crash();
    const whileDown = [await post(box, third), await statusOf(box, "/readyz"), await statusOf(box, "/healthz")];
    await (await postgres()).start();
    expect(whileDown).toMatchObject([UNAVAILABLE, 503, 200]);
    expect(await statusOf(box, "/readyz")).toBe(200);
    answers.push(await post(box, third));
    expect((await audit(box, receiptsIn(answers))).turnout).toBe(3);
    expect(box.log()).toContain("Nothing listens");
    expect(box.log()).not.toContain(PASSWORD);
    expect(await box.stop()).toBe(0);
  });

  test("whose answer to a commit is lost leaves one entry, and the repeat gets its receipt", async () => {
    const { relay, box } = await boxBehindRelay();
    const { ballots, post, audit } = await openElection(box, 2);
    const [lost, next] = await ballots(2);
    relay.atNextEntry("answer-lost");
    expect(await post(box, lost)).toMatchObject(UNAVAILABLE);
    const receipts = receiptsIn([await post(box, next), await post(box, lost)]);
    expect(receipts[1].position).toBe(receipts[0].position - 1);
    expect((await audit(box, receipts)).turnout).toBe(2);
  });

  // Both wait for real time-outs, the server's among them, so they share the wait.
  test("that goes silent costs no ballot its receipt, and blocks no position", async () => {
    await Promise.all([expectToOutlastSilence(), expectToOutlastLostCommit()]);
  });

  test("that has gone back to an older state gets no entry after the gap", async () => {
    const database = await POSTGRES.create();
    const box = await boxOn(database);
    const { ballots, post } = await openElection(box, 2);
    const [first, second] = await ballots(2);
    await query(database.url, `delete from entries where position = ${(await post(box, first)).receipt.position}`);
    expect(await post(box, second)).toMatchObject(UNAVAILABLE);
    await expect.poll(box.log).toContain("Bring the lost ones back");
  });
});
