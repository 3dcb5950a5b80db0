import fc from "fast-check";
import { expect, test } from "vitest";
import { groups } from "@ostrakon/crypto-lib";
import { contestOf } from "../../../../../../test/support/election.js";
import { marksOf } from "../../../choices.js";
import { byPlaintext, decodeChoices, fillSlots } from "../../../schemes/mixed/layout.js";
import { layoutOf } from "./layout.js";

const layoutFor = (...contests) => layoutOf({ group: "ffdhe2048", contests });

const voted = (id) =>
  fc.tuple(fc.integer({ min: 1, max: 330 }), fc.nat(), fc.nat()).chain(([size, a, b]) => {
    const max = size - (a % size);
    const contest = contestOf(id, size, b % (max + 1), max);
    const ids = contest.options.map((option) => option.id);
    return fc.record({
      contest: fc.constant(contest),
      chosen: fc.subarray(ids, { minLength: contest.choose.min, maxLength: max }),
    });
  });

test("any vote comes back from its plaintexts, however many it needs", () => {
  const widths = new Set();
  fc.assert(
    fc.property(fc.noBias(fc.tuple(voted("a"), voted("constructor"), voted("c"))), (votes) => {
      const contests = votes.map(({ contest }) => contest);
      const choices = Object.fromEntries(votes.map(({ contest, chosen }) => [contest.id, chosen]));
      const layout = layoutFor(...contests);
      widths.add(layout.plaintexts);
      expect(decodeChoices(layout, byPlaintext(layout, fillSlots(layout, marksOf(contests, choices))))).toEqual(
        choices,
      );
    }),
  );
  expect([...widths]).toEqual(expect.arrayContaining([1, 2, 3]));
});

test("the paper's test election fits one plaintext of 2048 bits", () => {
  const contests = [
    contestOf("p", 10, 0, 1),
    contestOf("a", 50, 0, 5),
    contestOf("q", 10, 0, 1),
    contestOf("b", 400, 0, 41),
  ];
  expect(layoutFor(...contests).plaintexts).toBe(1);
});

test("only a full set of different primes from the right contests is a vote", () => {
  const layout = layoutFor(contestOf("a", 3, 1, 2), contestOf("b", 2, 0, 1));
  const [[a0, a1, a2, blankA], [b0, b1, blankB]] = layout.contests.map(({ primes }) => primes);
  expect(decodeChoices(layout, [a2 * blankA * blankB])).toEqual({ a: ["a2"], b: [] });
  const { p } = groups.ffdhe2048;
  for (const invalid of [
    1n,
    a0 * a1,
    a0 * a0 * b0,
    a0 * a1 * a2,
    a0 * a1 * b0 * b1,
    blankA ** 2n * b0,
    a0 * a1 * b0 * 7919n,
    p - 1n,
  ]) {
    expect(decodeChoices(layout, [invalid])).toBeUndefined();
  }
  expect(decodeChoices({ ...layout, contests: layout.contests.slice(1) }, [a0 * b0])).toBeUndefined();
});

test("no prime counts twice by standing in two plaintexts", () => {
  const layout = layoutFor(contestOf("a", 300, 0, 200));
  const primes = layout.contests[0].primes.slice(0, 200);
  expect(decodeChoices(layout, byPlaintext(layout, primes)).a).toHaveLength(200);
  expect(decodeChoices(layout, byPlaintext(layout, primes.with(-1, primes[0])))).toBeUndefined();
});
