import { bytesToHex } from "@noble/hashes/utils.js";
import { expect, test } from "vitest";
import { seededRandom } from "../../test/support/seeded.js";
import { createRandom } from "@ostrakon/prng";
import { inBulk } from "./bulk-random.js";
import { range } from "./lists.js";

test("hands out no byte twice and none that it has overwritten, and leaves none behind", () => {
  const [source, requests] = [seededRandom("bulk"), []];
  const spied = { bytes: (count) => requests[requests.push(source.bytes(count)) - 1] };
  const lengths = [...range(200).map(() => 33), 5000, 32];
  const [random, draws] = inBulk(spied, (own) => [own, lengths.map((count) => own.bytes(count))]);
  expect(draws.map(({ length }) => length)).toEqual(lengths);
  expect(requests).toHaveLength(6);
  expect(requests.every((bytes) => bytes.every((byte) => byte === 0))).toBe(true);
  const words = [new Uint8Array(8), ...draws, random.bytes(32)].flatMap((bytes) => bytesToHex(bytes).match(/.{16}/g));
  expect(new Set(words).size).toBe(words.length);
});

test("bytes that were handed out stay, also from a source that gives Buffers", () => {
  const source = createRandom({ bytes: (count) => Buffer.alloc(count, 7) });
  expect([...inBulk(source, (random) => random.bytes(3))]).toEqual([7, 7, 7]);
});
