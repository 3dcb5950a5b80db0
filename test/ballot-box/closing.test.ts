import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { overviewOf } from "../../client/src/booth/session/overview.js";
import { metric } from "../support/command.js";
import { DATABASES, query, SQLITE } from "../support/databases.js";
import { POOLED } from "../support/pgbouncer.js";
import { boxOn, boxProcess, clientOf, openElection, receiptsIn, sharedBoxes } from "../support/polling-place.js";
import { stallNext } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";

beforeAll(closeDatabasesLazily);

const PATIENT = { timeout: 60_000, interval: 10 };
const queued = ({ url }) => metric(url, "ostrakon_box_queued_messages");

/** Gives the office's message, which has reached `box`, the chance to overtake. */
async function headStart(box, messages, saying) {
  await Promise.race([saying, expect.poll(() => queued(box), PATIENT).toBe(messages)]);
  await Promise.race([saying, setTimeout(150)]);
}

/** The office speaks to `offices`, which is the other box where there are two. */
async function openOn({ boxes, clock }, voters) {
  const place = await openElection(boxes[0], voters);
  const passClosingTime = (ms = 1000) => (clock.aheadMs = Date.parse(place.manifest.closes) - Date.now() + ms);
  return { ...place, offices: boxes[0], box: boxes.at(-1), passClosingTime };
}

/** A pooler matters only to the lock, which is the same in all of these, so it gets the first. */
const WAITS = [
  ["the stop", false, "stop", {}],
  ["the closing time and the stop", true, "stop", {}],
  ["the closing time and a change of the roll", true, "roll", { added: [], replaced: [] }],
];

for (const kind of [...DATABASES, POOLED]) {
  describe.skipIf(kind.skip)(`on ${kind.name}, with ${kind.boxes} box(es)`, () => {
    const shared = sharedBoxes(kind);

    test.for(kind === POOLED ? WAITS.slice(0, 1) : WAITS)(
      "a ballot that was taken in counts, though it waits past %s",
      async ([, isLate, message, body]) => {
        const { box, offices, office, ballots, post, audit, passClosingTime } = await openOn(shared, 2);
        const [early, late] = await ballots(2);
        const stall = stallNext(box);
        const casting = post(box, early);
        await stall.reached;
        if (isLate) passClosingTime();
        const saying = office.publish(message, body);
        await headStart(offices, box === offices ? 2 : 1, saying);
        stall.resume();
        const { receipt } = await casting;
        expect(receipt?.position).toBe((await saying).position - 1);
        expect((await post(box, late)).reason).toBe("closed");
        expect((await post(offices, early)).receipt).toEqual(receipt);
        expect((await audit(offices, [receipt])).turnout).toBe(1);
      },
    );

    test("no booth calls a ballot lost while a box is still checking it, however long after the closing time", async () => {
      const { box, offices, manifest, ballots, post, passClosingTime } = await openOn(shared, 1);
      const stall = stallNext(box);
      const casting = post(box, (await ballots(1))[0]);
      await stall.reached;
      passClosingTime(30_000);
      const isFinal = async () => overviewOf(await clientOf(offices).status(manifest.id), manifest).isFinal;
      expect(await isFinal().finally(stall.resume)).toBe(false);
      expect((await casting).receipt).toBeDefined();
      await expect.poll(isFinal).toBe(true);
    });

    // Behind a pooler, the tests above show that the lock holds, and pooler.test.ts that casts at once are stored.
    if (kind === POOLED) return;

    test("a cast that races the stop either counts or gets no receipt", async () => {
      const { box, offices, office, ballots, post, audit, count } = await openOn(shared, 8);
      const waiting = (await ballots(8)).values();
      const answers = [];
      let closing;
      async function lane(own) {
        for (const ballot of waiting) {
          if (answers.push(await post(own, ballot)) === 2) closing = office.publish("stop", {});
        }
      }
      await Promise.all([box, offices, box].map(lane));
      await closing;
      const receipts = receiptsIn(answers);
      expect(answers.filter(({ reason }) => reason === "closed")).toHaveLength(8 - receipts.length);
      await audit(box, receipts);
      expect(await count()).toEqual({ q: { q0: receipts.length, q1: 0 } });
    });
  });
}

test("a rush meets a bounded queue and Retry-After, and all that got in counts after the closing time", async () => {
  const clock = { aheadMs: 0 };
  const box = await boxOn(await SQLITE.create(), clock, { trustProxy: 1 });
  const { ballots, post, audit, passClosingTime } = await openOn({ boxes: [box], clock }, 4);
  const [few, answers] = [await ballots(4), []];
  let resume;
  const resumed = new Promise((done) => (resume = done));
  const append = box.store.append.bind(box.store);
  box.store.append = (...entry) => resumed.then(() => append(...entry));
  // A repeat takes a place in the queue like any ballot.
  const rush = (count, address) =>
    range(count).map(async (i) => answers.push(await post(box, few[i % 4], { "x-forwarded-for": address(i) })));
  const refused = (reason) => answers.filter((answer) => answer.reason === reason);

  const fromOne = rush(130, () => "192.0.2.255");
  await expect.poll(() => refused("client-busy").length, PATIENT).toBe(2);
  const fromMany = rush(400, (i) => `192.0.2.${i % 200}`);
  await expect.poll(() => refused("server-busy").length, PATIENT).toBe(16);
  expect(await queued(box)).toBe(512);
  expect(answers.map(({ status, retryAfter }) => [status, retryAfter])).toEqual([
    ...Array(2).fill([429, "1"]),
    ...Array(16).fill([503, "1"]),
  ]);
  passClosingTime();
  resume();
  await Promise.all([...fromOne, ...fromMany]);
  expect(receiptsIn(answers)).toHaveLength(512);
  expect((await audit(box, receiptsIn(answers))).turnout).toBe(4);
});

// The pooler must pass the lost connection on, and PostgreSQL must then free the lock, so this tries both.
test.skipIf(POOLED.skip)("a box that is killed with a ballot in hand does not hold up the stop", async () => {
  const database = await POOLED.create();
  const [survivor, victim] = await Promise.all([boxOn(database), boxProcess(database)]);
  const { office, ballots, post, audit } = await openElection(survivor, 12);
  const casting = Promise.allSettled((await ballots(12)).map((ballot) => post(victim, ballot)));
  const locks = () => query(database.url, "select from pg_locks where locktype = 'advisory'");
  await expect.poll(locks, { ...PATIENT, interval: 5 }).not.toEqual([]);
  process.kill(victim.pid, "SIGSTOP");
  const closing = office.publish("stop", {});
  await headStart(survivor, 1, closing);
  await victim.stop("SIGKILL");
  await closing;
  const receipts = receiptsIn((await casting).map(({ value }) => value ?? {}));
  expect((await audit(survivor, receipts)).stop).toBeDefined();
});
