import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { DATABASES } from "../support/databases.js";
import { boxProcess, openElection } from "../support/polling-place.js";
import { seededRandom } from "../support/seeded.js";

const KILLS = Number(process.env.OSTRAKON_TEST_KILLS ?? 6);
if (!Number.isInteger(KILLS) || KILLS < 2) throw new Error("OSTRAKON_TEST_KILLS takes a whole number of at least 2.");
const LANES = 2;
/** More than the boxes get through in one life. */
const STOCK = 12;
/** About what one ballot takes, so that a kill can fall into any part of it. */
const SPREAD_MS = 50n;

for (const kind of DATABASES) {
  const name = `${KILLS} kills under load lose no ballot with a receipt, on ${kind.name} with ${kind.boxes} box(es)`;
  test.skipIf(kind.skip)(name, { timeout: 120_000 + KILLS * 20_000 }, async () => {
    const random = seededRandom(`kills ${process.env.OSTRAKON_TEST_SEED ?? ""}`);
    const database = await kind.create();
    const boxes = await Promise.all(range(kind.boxes).map(() => boxProcess(database)));
    const { ballots, post, audit } = await openElection(boxes[0], (KILLS + 1) * STOCK);
    const [waiting, receipts] = [await ballots(STOCK), []];
    let cutOff = 0;

    for (const kill of range(KILLS)) {
      const victim = boxes[kill % boxes.length];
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
      const others = boxes.filter((box) => box !== victim);
      const load = Promise.all([...Array(LANES).fill(victim), ...others].map(lane));
      await Promise.race([underLoad, load]);
      await setTimeout(Number(random.below(SPREAD_MS)));
      killed = true;
      await Promise.all([victim.stop("SIGKILL"), load]);
      const [restarted, more] = await Promise.all([boxProcess(database), ballots(STOCK - waiting.length)]);
      boxes[kill % boxes.length] = restarted;
      waiting.push(...more);
    }

    for (const ballot of waiting) receipts.push((await post(boxes.at(-1), ballot)).receipt);
    const { turnout, identifiers } = await audit(boxes[0], receipts);
    expect([turnout, identifiers.size]).toEqual([receipts.length, receipts.length]);
    expect(cutOff).toBeGreaterThanOrEqual(KILLS / 2);
  });
}
