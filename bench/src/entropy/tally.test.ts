import { expect, test } from "vitest";
import { ENTROPY_SOURCES } from "@ostrakon/prng";
import { startTally } from "./tally.js";

const event = (source, bits) => ({ source: ENTROPY_SOURCES.indexOf(source), data: new Uint8Array(32), bits });

test("the time is that of the event that brings the 256th bit, without getRandomValues, and then stands", () => {
  let now = 5000;
  const count = startTally(() => now);
  count(event("getRandomValues", 256));
  expect(count(event("mousemove", 255))).toMatchObject({ bitsFromEvents: 255, ready: undefined });
  now += 700;
  const { ready } = count(event("keydown", 1));
  expect(ready).toEqual({ afterMs: 700, firstBytes: expect.stringMatching(/^[0-9a-f]{32}$/) });
  now += 700;
  expect(count(event("keydown", 1))).toMatchObject({ bitsFromEvents: 257, ready });
});
