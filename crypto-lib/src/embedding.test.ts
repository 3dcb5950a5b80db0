import { bytesToHex } from "@noble/hashes/utils.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { capacityOf, embed, extractVartime } from "./embedding.js";
import { groups } from "./groups/named.js";
import { jacobiVartime } from "./jacobi.js";

const bytesFor = (group) => fc.uint8Array({ minLength: capacityOf(group), maxLength: capacityOf(group) });

describe.each(["ristretto255", "p256", "ffdhe2048"])("in %s", (name) => {
  const group = groups[name];

  test("any bytes give a member, which gives them back", () => {
    const examples = [0, 255].map((byte) => [new Uint8Array(capacityOf(group)).fill(byte)]);
    const property = fc.property(bytesFor(group), (bytes) => {
      const element = group.decodeUnchecked(group.encode(embed(group, bytes)));
      if (group.kind === "modular") expect(jacobiVartime(element, group.p)).toBe(1);
      expect(extractVartime(group, element)).toEqual(bytes);
    });
    fc.assert(property, { seed: 18, numRuns: 40, examples });
  });

  test("too few or too many bytes are refused", () => {
    for (const length of [0, capacityOf(group) - 1, capacityOf(group) + 1])
      expect(() => embed(group, new Uint8Array(length))).toThrow("do not fill");
  });
});

test.each([
  ["ristretto255", (i, hex, last) => `${bytesToHex(Uint8Array.of(i))}${hex}${last}`],
  ["p256", (i, hex, last) => `02${bytesToHex(Uint8Array.of(i))}${hex}${last}`],
  ["p256", (i, hex, last) => `0${2 + (i & 1)}${bytesToHex(Uint8Array.of(i >> 1))}${hex}${last}`],
])("of all the points on %s that have the same bytes, one holds them", (name, write) => {
  const group = groups[name];
  const bytes = Uint8Array.from({ length: 30 }, (_, i) => 7 * i);
  const points = ["00", "01"]
    .flatMap((last) => Array.from({ length: 256 }, (_, i) => group.decodeUnchecked(write(i, bytesToHex(bytes), last))))
    .filter(Boolean);
  expect(points.length).toBeGreaterThan(30);
  const holding = points.filter((point) => extractVartime(group, point));
  expect(holding.map(group.encode)).toEqual([group.encode(embed(group, bytes))]);
});

test("a number that is no square, or the square of one with another first byte, holds nothing", () => {
  const group = groups.ffdhe2048;
  const square = embed(group, new Uint8Array(capacityOf(group)).fill(9));
  for (const element of [1n, 4n, square + 1n, 4n * square, group.p - 1n])
    expect(extractVartime(group, element)).toBeUndefined();
});

test("ElectionGuard's groups hold no bytes", () => {
  expect(() => embed(groups.electionguard4096, Uint8Array.of(1))).toThrow("do not fill");
});
