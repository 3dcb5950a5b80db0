import { expect, test } from "vitest";
import { FortunaAccumulator } from "@ostrakon/prng";
import { randu } from "../../scripts/dieharder/generators.js";
import { seededRandom } from "../support/seeded.js";
import { failedChecks } from "./statistics.js";

const SIZE = 2 ** 21;
const STRIDE = 1024;

const joined = (piece) => Buffer.concat(Array.from({ length: SIZE / STRIDE }, (_, i) => piece(i)));
const long = seededRandom("long").bytes(SIZE);

function fromEventsAlone(index) {
  const accumulator = new FortunaAccumulator(() => 0);
  accumulator.addEvent({ source: 4, data: Buffer.from(String(index).padStart(32)), bits: 256 });
  return accumulator.bytes(STRIDE);
}

function inRequests() {
  const random = seededRandom("requests");
  return joined(() => random.bytes(STRIDE));
}

test.each([
  ["one long request", () => long],
  ["many requests", inRequests],
  ["fresh instances with nearly equal seeds", () => joined((i) => seededRandom(String(i)).bytes(STRIDE))],
  ["fresh accumulators with nearly equal events", () => joined(fromEventsAlone)],
])("Fortuna passes over %s", (_, make) => {
  expect(failedChecks(make(), STRIDE)).toEqual([]);
});

/** Good bytes, with one in a hundred replaced. */
const flawed = (change) => long.map((byte, i) => (i % 100 === 99 ? change(byte, i) : byte));

test.each([
  ["triples", "RANDU", () => randu(1)(SIZE)],
  ["across", "instances that share a seed", () => joined((i) => seededRandom(String(i >> 1)).bytes(STRIDE))],
  ["monobit", "a bit that sometimes sticks", () => flawed((byte) => byte | 0x11)],
  ["runs", "a bit that sometimes copies its neighbour", () => flawed((byte) => (byte & 0xee) | ((byte >> 1) & 0x11))],
  ["bytes", "a value that never comes", () => long.map((byte) => (byte === 0x55 ? 0xaa : byte))],
  ["serial", "a byte that sometimes repeats", () => flawed((_, i) => long[i - 1])],
])("the %s check catches %s", (check, _, make) => {
  expect(failedChecks(make(), STRIDE)).toContain(check);
});
