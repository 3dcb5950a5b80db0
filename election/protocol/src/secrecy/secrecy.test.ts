import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { outcomeOf } from "../outcome/outcome.js";
import { outcomeRowsOf } from "./outcome-rows.js";
import { areCovered } from "./weights.js";
import { disclosuresOf, findEndangeredContests } from "./withholding.js";

const options = (...ids) => ids.map((id) => ({ id }));
const motion = (rules = {}) => ({
  ...{ id: "m", type: "yes-no", seats: 1, choose: { min: 0, max: 1 }, options: options("yes", "no") },
  ...rules,
});
const seat = { id: "s", seats: 1, choose: { min: 0, max: 1 }, options: options("a", "b") };
const rulesFor = (contests, changes = {}) => ({
  ...{ contests, voterGroups: [{ id: "all", contests: contests.map(({ id }) => id) }] },
  ...{ minimumBallots: 3, weightedTotals: "covered", ...changes },
});
const voters = (weights, group = "all") => weights.map((weight) => ({ group, weight }));
const times = (count, weight) => Array(count).fill(weight);

const share = fc
  .tuple(fc.constantFrom("at-least", "more-than"), fc.integer({ min: 1, max: 7 }), fc.integer({ min: 0, max: 6 }))
  .map(([bound, numerator, rest]) => ({ bound, numerator, denominator: numerator + rest }))
  .filter(({ bound, numerator, denominator }) => bound === "at-least" || numerator < denominator);
const majority = fc.tuple(share, fc.constantFrom("votes", "ballots", "voters")).map(([own, of]) => ({ ...own, of }));

test("for every rule and every way of voting, one row is zero if the open count accepts, and none otherwise", () => {
  const seen = new Set();
  const rules = fc.record({ majority, turnout: share }, { requiredKeys: [] });
  const sizes = [fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 3 }), fc.nat(9)];
  const property = fc.property(rules, fc.nat(1), ...sizes, (own, min, total, unit, absent) => {
    const contest = motion({ ...own, choose: { min, max: 1 } });
    const groups = [{ group: "all", weight: total * unit + absent, castWeight: total * unit }];
    const rows = outcomeRowsOf(contest, new Map([[unit, total]]), groups[0].weight, 1000);
    for (const y of range(total + 1)) {
      for (const n of min === 1 ? [total - y] : range(total - y + 1)) {
        const [yes, no] = [y * unit, n * unit];
        const { verdict } = outcomeOf(rulesFor([contest]), contest, { counts: { m: { yes, no } }, groups });
        const zeros = rows.filter((row) => row.yes * BigInt(yes) + row.no * BigInt(no) === row.value);
        if (zeros.length !== Number(verdict === "accepted")) return false;
        seen.add(verdict);
      }
    }
    return true;
  });
  fc.assert(property, { numRuns: 1500, seed: 2 });
  expect([...seen].sort()).toEqual(["accepted", "no-votes", "rejected", "tied", "turnout-missed"]);
});

test.for([
  ["a simple majority", {}, 1000],
  ["two thirds of the votes", { majority: { bound: "at-least", numerator: 2, denominator: 3, of: "votes" } }, 1000],
  ["most of the voters", { majority: { bound: "more-than", numerator: 1, denominator: 2, of: "voters" } }, 500],
  ["a simple majority with no abstention", { choose: { min: 1, max: 1 } }, 500],
])("%s of 1,000 shares takes few rows", ([, rules, most]) => {
  const weights = new Map([1, 999].map((weight) => [weight, 1]));
  expect(outcomeRowsOf(motion(rules), weights, 1000, 50_000).length).toBeLessThanOrEqual(1.34 * most);
  expect(outcomeRowsOf(motion(rules), weights, 1000, 499)).toBeUndefined();
});

test.for([
  [{ 7: 3 }, true],
  [{ 7: 2 }, false],
  [{ 1: 12, 2: 1 }, true],
  [{ 1: 11, 2: 1 }, false],
  [{ 1: 3, 100: 3 }, true],
  [{ 2: 1000, 3: 2 }, false],
  [{ 5: 27, 15: 1, 10: 2 }, true],
])("with a minimum of 3, that %j are covered is %s", ([counts, expected]) => {
  const weights = new Map(Object.entries(counts).map(([weight, count]) => [Number(weight), count]));
  expect(areCovered({}, weights, 3)).toBe(expected);
});

test("each contest counts the ballots of all the groups that have it", () => {
  const voterGroups = [
    { id: "all", contests: ["m", "s"] },
    { id: "guests", contests: ["m"] },
  ];
  const roll = [...voters([1, 1]), ...voters([1], "guests")];
  expect(disclosuresOf(rulesFor([motion(), seat], { voterGroups }), roll, roll)).toMatchObject([
    { ballots: 3 },
    { ballots: 2, withheld: "too-few-ballots" },
  ]);
});

test("uncovered weights leave a motion its outcome and another contest nothing, unless totals are always shown", () => {
  const roll = voters([1, 2, 4, 8]);
  const [first, second] = disclosuresOf(rulesFor([motion(), seat]), roll, roll);
  expect([first.withheld, first.outcomeRows.length, second.withheld, second.outcomeRows]).toEqual([
    "weights",
    15,
    "weights",
    undefined,
  ]);
  const always = disclosuresOf(rulesFor([motion(), seat], { weightedTotals: "always" }), roll, roll);
  expect(always.map(({ withheld }) => withheld)).toEqual([undefined, undefined]);
});

test.for([
  ["equal weights", [9, 9], []],
  ["weights that are covered ten times over", [...times(120, 1), 2], []],
  ["weights that are covered only nine times over", [...times(119, 1), 2], ["s"]],
  ["50,000 shares", [1, 49_999], ["s"]],
  ["50,001 shares", [1, 50_000], ["m", "s"]],
  ["large shares with a common divisor", [1e6, 2e6], ["s"]],
])("a roll of %s endangers %j", ([, weights, ids]) => {
  expect(findEndangeredContests(rulesFor([motion(), seat]), voters(weights)).map(({ id }) => id)).toEqual(ids);
});

test("a count stands for that many voters, and a weight whose voters are all taken away needs no cover", () => {
  const endangered = (...counts) =>
    findEndangeredContests(
      rulesFor([seat]),
      counts.map(([weight, count]) => ({ group: "all", weight, count })),
    ).length;
  expect(endangered([1, 120], [2, 1])).toBe(0);
  expect(endangered([1, 120], [2, 1], [1, -1])).toBe(1);
  expect(endangered([1, 5], [2, 1], [2, -1])).toBe(0);
});

test("many motions share one limit on their rows", () => {
  const endangered = (count) =>
    findEndangeredContests(rulesFor(range(count).map((i) => motion({ id: `m${i}` }))), voters([1, 9999]));
  expect([25, 26].map((count) => endangered(count).length)).toEqual([0, 26]);
});
