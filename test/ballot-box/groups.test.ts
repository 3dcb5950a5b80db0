/** Ballots that share a commit, and each way in which that can go wrong. */
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkRecord, checkStore, restoreRecord } from "@ostrakon/ballot-box";
import { newSigningKey, prepareBallot, receiptOf } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { Outage } from "@ostrakon/server-kit/database";
import { CommitQueue } from "../../election/ballot-box/dist/commit-queue.js";
import { MAX_COMMIT } from "../../election/ballot-box/dist/storage/store.js";
import { DATABASES, SQLITE } from "../support/databases.js";
import { sourceOf } from "../support/election.js";
import { boxOn, clientOf, MEMORY, openElection, receiptsIn, sharedBoxes, stallNext } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";
import { openSqlite } from "../support/sqlite.js";

beforeAll(closeDatabasesLazily);
afterEach(() => vi.restoreAllMocks());

const CHEAPEST = { group: "ristretto255" };
const UNAVAILABLE = { status: 503, reason: "storage-unavailable" };
const row = (position, messageId) => ({ position, messageId, line: "", receipt: "" });

/**
 * Sends the messages while the box is busy with another ballot, so that they wait, in this order, for one commit. That
 * is left to `commit`, which gets the function that stores it. Gives the answers, and the size of each commit.
 */
async function sendTogether(box, { ballot, post }, messages, commit = (store) => store()) {
  const added = vi.spyOn(CommitQueue.prototype, "add");
  const stall = stallNext(box);
  const ahead = post(box, await ballot());
  await stall.reached;
  const answers = [];
  for (const message of messages) {
    answers.push(post(box, message));
    await vi.waitFor(() => expect(added).toHaveBeenCalledTimes(1 + answers.length), { timeout: 20_000, interval: 2 });
  }
  const [append, sizes] = [box.store.append.bind(box.store), []];
  const spy = vi.spyOn(box.store, "append").mockImplementation((id, ...rows) => {
    const store = () => append(id, ...rows);
    return sizes.push(rows.length) === 2 ? commit(store, rows) : store();
  });
  stall.resume();
  await ahead;
  return Promise.all(answers)
    .then((all) => ({ answers: all, sizes: sizes.slice(1) }))
    .finally(() => spy.mockRestore());
}

for (const kind of [MEMORY, ...DATABASES]) {
  describe.skipIf(kind.skip)(`a group on ${kind.name}`, () => {
    const shared = sharedBoxes({ ...kind, boxes: 2 });
    async function open(voters, changes) {
      const [box, other] = shared.boxes;
      return { box, other, place: await openElection(box, voters, { ...CHEAPEST, ...changes }) };
    }

    test("is seen by nobody until it is on disk, and a voter's second ballot waits for the next", async () => {
      const { box, other, place } = await open(4);
      const [client, { id }, key] = [clientOf(box), place.manifest, place.nextVoter()];
      const [first, rival] = [await place.ballot(key), await place.ballot(key)];
      const [second, third] = await place.ballots(2);
      let seen;
      const { answers, sizes } = await sendTogether(box, place, [first, rival, second, third], async (store, rows) => {
        seen = {
          turnout: (await client.status(id)).turnout,
          tracker: (await client.voter(id, key.public)).tracker,
          ballot: await client.ballot(id, first.body.tracker),
          linesBeyond: (await place.linesAt(box)).length - rows[0].position,
        };
        return store();
      });
      expect(seen).toEqual({ turnout: 1, tracker: null, ballot: undefined, linesBeyond: 0 });
      expect(sizes).toEqual([3]);
      expect(answers.map(({ reason }) => reason)).toEqual([undefined, "superseded", undefined, undefined]);
      expect((await place.audit(other, receiptsIn(answers))).turnout).toBe(4);
      await checkStore(box.store);
    });

    test.for([
      ["fails", false],
      ["is stored, and whose answer is lost", true],
    ])("whose commit %s gets no receipt, and leaves the board as the store has it", async ([, isStored]) => {
      const { box, other, place } = await open(4);
      const [next, ...ballots] = await place.ballots(3);
      const { answers } = await sendTogether(box, place, ballots, async (store) => {
        if (isStored) await store();
        throw new Outage("unavailable", "The connection broke.");
      });
      expect(answers).toMatchObject([UNAVAILABLE, UNAVAILABLE]);
      const { receipt } = await place.post(box, next);
      expect((await clientOf(box).status(place.manifest.id)).turnout).toBe(isStored ? 4 : 2);
      const again = receiptsIn([await place.post(box, ballots[0]), await place.post(box, ballots[1])]);
      expect(again.map(({ position }) => position - receipt.position)).toEqual(isStored ? [-2, -1] : [1, 2]);
      expect((await place.audit(other, [receipt, ...again])).turnout).toBe(4);
    });

    test("that another box overtakes is ruled again, ballot by ballot, behind that box's entries", async () => {
      const { box, other, place } = await open(5);
      const key = place.nextVoter();
      const [loser, winner] = [await place.ballot(key), await place.ballot(key)];
      const [copied, ...rest] = await place.ballots(3);
      let elsewhere;
      const { answers, sizes } = await sendTogether(box, place, [rest[0], loser, copied, rest[1]], async (store) => {
        elsewhere = [await place.post(other, winner), await place.post(other, copied)];
        return store();
      });
      // Boxes in memory share one store, whose commits are then all counted.
      expect([sizes[0], sizes.at(-1)]).toEqual([4, 2]);
      expect(answers.slice(1, 3)).toEqual([expect.objectContaining({ reason: "superseded" }), elsewhere[1]]);
      expect((await place.audit(box, receiptsIn([...answers, ...elsewhere]))).turnout).toBe(5);
    });

    test("is stored whole or not at all", async () => {
      const { store } = await boxOn(await kind.create());
      expect(await store.append("e", row(0, "a"), row(3, "d"))).toBe(true);
      for (const last of [row(3, "other"), row(4, "a")])
        expect(await store.append("e", row(1, "b"), row(2, "c"), last)).toBe(false);
      expect([await store.entry("e", 1), await store.entry("e", 2)]).toEqual([undefined, undefined]);
    });

    test("may hold a ballot that builds on what only another box has seen", async () => {
      const voterGroups = ["all", "others"].map((id) => ({ id, contests: ["q"] }));
      const { box, other, place } = await open(1, { voterGroups });
      const { office, context, election, manifest, post, audit } = place;
      const [moved, added] = [place.nextVoter(), newSigningKey(context.random)];
      const enrol = (key, group, removed) =>
        office.publish("roll", {
          added: [{ credential: { kind: "code", key: key.public }, weight: 1, group }],
          replaced: [],
          removed,
        });
      await clientOf(other).status(manifest.id);
      await enrol(added, "all");
      const answers = [await post(other, await place.ballot(added))];
      await enrol(moved, "others", [1]);
      const prepared = await prepareBallot(context, election, { key: moved, group: "others" });
      answers.push(await post(other, await prepared.seal({ q: ["q0"] }, null)));
      expect((await audit(box, receiptsIn(answers))).turnout).toBe(2);
    });
  });
}

test("a ballot is stored in canonical JSON under its usual id, however it is spelled", async () => {
  const box = await boxOn(await SQLITE.create());
  const { ballots, manifest, path, post } = await openElection(box, 2, CHEAPEST);
  const spellings = [
    (json) => JSON.stringify(json, null, 2),
    (json) => JSON.stringify(json).replace("ballot", "\\u0062allot"),
  ];
  for (const [i, ballot] of (await ballots(2)).entries()) {
    const answer = await fetch(`${box.url}${path}/board`, { method: "POST", body: spellings[i](ballot) });
    const receipt = await answer.json();
    const { position, digest, tracker, ...chained } = receipt;
    expect(await box.store.entry(manifest.id, position)).toEqual({
      position,
      messageId: digestOf([ballot.kind, digest, ballot.signature]),
      line: canonicalJson({ ...chained, position, body: ballot.body }),
      receipt: canonicalJson(receipt),
    });
    expect([digest, tracker]).toEqual([digestOf(ballot.body), ballot.body.tracker]);
    expect((await post(box, ballot)).receipt).toEqual(receipt);
  }
});

test("a commit that waits for SQLite's lock does not block the box's thread", async () => {
  const database = await SQLITE.create();
  const box = await boxOn(database);
  const holder = openSqlite(database.location);
  onTestFinished(() => holder.close());
  holder.run("begin immediate", []);
  const storing = box.store.append("e", row(0, "a"));
  expect((await fetch(`${box.url}/api/box`)).status).toBe(200);
  holder.run("rollback", []);
  expect(await storing).toBe(true);
});

test("a record of more than one commit is restored around the entries that a box has", async () => {
  const [box, { store }] = [await boxOn(await MEMORY.create()), await MEMORY.create()];
  const { office, manifest, linesAt } = await openElection(box, 1, CHEAPEST);
  for (let i = 0; i < MAX_COMMIT.entries; i++) await office.publish("roll", { added: [], replaced: [] });
  const lines = await linesAt(box);
  const [whole, damaged] = await Promise.all([1, 5].map((position) => box.store.entry(manifest.id, position)));
  await store.replaceSetting("key", await box.store.readSetting("key"));
  await store.append(manifest.id, whole, { ...damaged, line: damaged.line.replace("body", "bodx") });
  const record = await checkRecord(sourceOf(lines));
  expect(await restoreRecord(store, record)).toEqual({ appended: lines.length - 2, mended: 1 });
  expect(await restoreRecord(store, record)).toEqual({ appended: 0, mended: 0 });
  await checkStore(store);
  const last = await store.entry(manifest.id, lines.length - 1);
  expect(JSON.parse(last.receipt)).toEqual(receiptOf(JSON.parse(lines.at(-1))));
});

test("a box whose clock is far behind another's last entry refuses its very next ballot", async () => {
  const [database, clock] = [await MEMORY.create(), { aheadMs: 0 }];
  const [box, slow] = [await boxOn(database, clock), await boxOn(database)];
  const place = await openElection(box, 2, CHEAPEST);
  await clientOf(slow).status(place.manifest.id);
  clock.aheadMs = 3_600_000;
  expect(await place.post(box, await place.ballot())).toHaveProperty("receipt");
  expect(await place.post(slow, await place.ballot())).toMatchObject({ status: 503, reason: "clock-wrong" });
});

test("a repeat in another spelling gets the receipt of the copy that came before the closing time", async () => {
  const clock = { aheadMs: 0 };
  const box = await boxOn(await MEMORY.create(), clock);
  const place = await openElection(box, 1, CHEAPEST);
  const { kind, body, signature } = await place.ballot();
  const { reached, resume } = stallNext(box);
  const first = place.post(box, { kind, body, signature });
  await reached;
  clock.aheadMs = 31 * 24 * 3_600_000;
  const repeat = place.post(box, { signature, body, kind });
  await Promise.race([repeat, new Promise((resolve) => setTimeout(resolve, 200))]);
  resume();
  expect(await first).toHaveProperty("receipt");
  expect(await repeat).toEqual(await first);
});
