import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { votingLink } from "@ostrakon/protocol";
import { fetchOverview } from "./fetch-overview.js";

const manifest = { id: "0a", opens: "2027-03-01" };
const status = { manifest, phase: "open", now: "2027-03-02", closes: "2027-03-08" };
const busy = (code, seconds) =>
  Response.json({ reason: "client-busy" }, { status: code, headers: seconds && { "retry-after": seconds } });

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers().unstubAllGlobals());

/** What the booth finds, and the second of each request. */
async function lookWith(answer) {
  const asked = [];
  vi.stubGlobal("fetch", async () => answer(asked.push(Date.now() / 1000) - 1));
  const [found] = await Promise.all([
    fetchOverview(votingLink("https://box.example", manifest.id, "f".repeat(64))),
    vi.runAllTimersAsync(),
  ]);
  return { found, asked };
}

test("a busy box is asked again when it says, and at the latest after 15 seconds", async () => {
  const answers = [busy(429, "7"), busy(503), busy(429, "3600"), Response.json(status)];
  expect(await lookWith((nth) => answers[nth])).toEqual({
    found: expect.objectContaining({
      manifest,
      closes: "2027-03-08",
      voting: "open",
      opensInMs: -86_400_000,
      isFinal: false,
    }),
    asked: [0, 7, 9, 24],
  });
});

test("a box that stays busy is given up", async () => {
  expect(await lookWith(() => busy(429, "1"))).toEqual({
    found: { problem: "unreachable" },
    asked: [0, 1, 2, 3, 4, 5],
  });
});

test("a box whose database is down is not taken for a bad connection", async () => {
  expect((await lookWith(() => busy(503, "2"))).found).toEqual({ problem: "box-down" });
});

test("any other answer is final", async () => {
  expect(await lookWith(() => Response.json({ reason: "unknown-election" }, { status: 404 }))).toEqual({
    found: { problem: "unknown-election" },
    asked: [0],
  });
});
