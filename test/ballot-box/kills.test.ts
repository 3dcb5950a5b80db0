import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { DATABASES } from "../support/databases.js";
import { boxOn, boxProcess, openElection } from "../support/polling-place.js";
import { seededRandom } from "../support/seeded.js";

const KILLS = Number(process.env.OSTRAKON_TEST_KILLS ?? 6);
if (!Number.isInteger(KILLS) || KILLS < 2) throw new Error("OSTRAKON_TEST_KILLS takes a whole number of at least 2.");
const LANES = 2;
/** More than the boxes get through in one life. */
const STOCK = 10;
/** About what one ballot takes, so that a kill can fall into any part of it. */
const SPREAD_MS = 50n;

for (const kind of DATABASES) {
  const name = `${KILLS} kills under load lose no ballot with a receipt, on ${kind.name} with ${kind.boxes} box(es)`;
  test.skipIf(kind.skip)(name, { timeout: 120_000 + KILLS * 20_000 }, async () => {
    const random = seededRandom(`kills ${process.env.OSTRAKON_TEST_SEED ?? ""}`);
    const database = await kind.create();
    let victim = await boxProcess(database);
    const survivors = await Promise.all(range(kind.boxes - 1).map(() => boxOn(database)));
    const { ballots, post, audit, linesAt } = await openElection(victim, KILLS * STOCK);
    const [waiting, receipts] = [[], []];
    let cutOff = 0;

    for (const kill of range(KILLS)) {
      if (kill > 0) victim = await boxProcess(database);
      waiting.push(...(await ballots(STOCK - waiting.length)));
      let [killed, onReceipt] = [false, undefined];
      const underLoad = new Promise((resolve) => (onReceipt = resolve));
      async function lane(box) {
        while (!killed && waiting.length > 0) {
          const ballot = waiting.shift();
          const answer = await post(box, ballot).catch(() => undefined);
          if (answer) {
            expect(answer).toMatchObject({ status: 200 });
            receipts.push(answer.receipt);
            if (box === victim) onReceipt();
          } else {
            expect([killed, box]).toEqual([true, victim]);
            // It may be stored or not. Its voter sends it again, to whichever box answers.
            waiting.push(ballot);
            cutOff++;
          }
        }
      }
      const load = Promise.all(Array(LANES).fill(victim).map(lane));
      await Promise.race([underLoad, load]);
      // Any sooner, they could use up the ballots while the new process is still warming up.
      const loadBeside = Promise.all(survivors.map(lane));
      await setTimeout(Number(random.below(SPREAD_MS)));
      killed = true;
      await Promise.all([victim.stop("SIGKILL"), load, loadBeside]);
    }

    const successor = await boxOn(database);
    for (const ballot of waiting) receipts.push((await post(successor, ballot)).receipt);
    const { turnout } = await audit(survivors[0] ?? successor, receipts);
    const stored = (await linesAt(successor)).filter((line) => JSON.parse(line).kind === "ballot");
    expect([turnout, stored.length]).toEqual([receipts.length, receipts.length]);
    expect(cutOff).toBeGreaterThanOrEqual(KILLS / 2);
  });
}
