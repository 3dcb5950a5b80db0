/** The planner's decisions, on a simulated clock, so that they do not depend on the machine that runs the test. */
import { afterEach, expect, test, vi } from "vitest";
import { seededRandom } from "../../../test/support/seeded.js";
import { toBatch } from "../engine/batch.js";
import { groups } from "../groups/named.js";
import { range } from "../lists.js";
import { slicePowers } from "../pool/slices.js";
import { Planner } from "./planner.js";
import { gridFor } from "./split.js";

afterEach(() => vi.restoreAllMocks());

const group = groups.ffdhe3072;
const random = seededRandom("planner");
const jobs = range(100).map(() => ({ base: random.below(group.p), exponent: random.below(group.q) }));
const batch = toBatch(group, jobs, {});

/** A device that needs `localMs` for the batch, and servers that need `serverMs` for each job. */
function world({ localMs, serverMs = 5, roundTripMs = 50, down = false, consent = true, busyMs = 0 }) {
  let [now, underWay] = [0, 0];
  const sent = [];
  const costOf = (work) => slicePowers(work, 1).remainingCost;
  const exp = async (_, own, options) =>
    void (now += ((now < busyMs ? 4 : 1) * localMs * costOf(toBatch(group, own, options))) / costOf(batch));
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url, { body }) => {
    const { modexps } = JSON.parse(body);
    sent.push(body);
    if (down) throw new TypeError("fetch failed");
    if (url.includes("a.example")) {
      // Requests that are under way together share a round trip.
      now += (underWay++ === 0 ? roundTripMs : 0) + (modexps.length > 1 ? modexps.length * serverMs : 0);
      await Promise.resolve();
      underWay--;
    }
    return Response.json({ modexps: modexps.map(() => ({ r: "1" })) });
  });
  const servers = ["https://a.example", "https://b.example"];
  const exchange = {
    context: { engine: { threads: 1, exp }, random },
    grid: gridFor(group, batch, 2),
    servers,
    decoys: 0,
    timeoutMs: 1000,
  };
  const planner = new Planner();
  return {
    sent,
    planner,
    wait: (ms) => (now += ms),
    decide: () => planner.decide(exchange, batch, async () => consent),
  };
}

test.for([
  [{ localMs: 1990 }, "device-fast-enough", false],
  [{ localMs: 1500, busyMs: 200 }, "device-fast-enough", false],
  [{ localMs: 2010, serverMs: 1 }, "servers-faster", true],
  [{ localMs: 20_000, serverMs: 30 }, "servers-faster", true],
  [{ localMs: 20_000, serverMs: 90 }, "servers-too-slow", true],
  [{ localMs: 3000, roundTripMs: 900 }, "servers-too-slow", true],
  // One round trip would be quick enough, but the batch takes five.
  [{ localMs: 4000, serverMs: 1, roundTripMs: 400 }, "servers-too-slow", true],
  [{ localMs: 20_000, down: true }, "servers-faulty", true],
  [{ localMs: 20_000, consent: false }, "declined", false],
])("%j: %s", async ([conditions, reason, asks]) => {
  const { decide, sent } = world(conditions);
  const decision = await decide();
  expect([decision.reason, sent.length > 0]).toEqual([reason, asks]);
  expect(decision.predicted.localMs).toBeCloseTo(conditions.localMs);
});

test("measuring spends nothing of the batch, and is remembered for a minute", async () => {
  const { decide, sent, wait } = world({ localMs: 20_000 });
  await decide();
  const numbers = jobs
    .flatMap(({ base, exponent }) => [base, exponent, exponent >> 1n])
    .map((n) => n.toString(16).slice(0, 32));
  expect(numbers.filter((digits) => sent.some((body) => body.includes(digits)))).toEqual([]);
  const { length } = sent;
  await decide();
  expect(sent).toHaveLength(length);
  wait(61_000);
  await decide();
  expect(sent).toHaveLength(2 * length);
});

test("after a fault the servers are left alone for a minute", async () => {
  const { decide, planner, wait } = world({ localMs: 20_000 });
  planner.noteFault();
  expect((await decide()).reason).toBe("servers-faulty");
  wait(61_000);
  expect((await decide()).reason).toBe("servers-faster");
});
