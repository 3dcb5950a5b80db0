import { readFileSync } from "node:fs";
import { countRounds } from "@ostrakon/counting";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { timesRoundedUp } from "../../election/counting/dist/rounds/meek-flow.js";
import { ballotsOf, elections, lettersOf, sample, seatsOf, sorted, upTo } from "./elections.js";

const count = (method, options, seats, weights, more = {}) =>
  countRounds(method, { options, seats, withdrawn: [], ...more }, ballotsOf(weights));
const unitsOf = (decimal) => BigInt(decimal.replace(".", ""));

describe.for([
  ["irv", 1n],
  ["stv", 10n ** 5n],
  ["meek", 10n ** 9n],
])("%s", ([method, one]) => {
  test("no vote is made, and while ballots have further choices none is lost but by rounding", () => {
    for (const { field, ballots, lot } of sample(elections(method, { weight: 50 }), 150)) {
      const whole = ballots.map(({ ranks, weight }) => ({ weight, ranks: [...ranks, ...lot.map((each) => [each])] }));
      const { valid, rounds } = countRounds(method, { ...field, lot }, whole);
      expect(valid).toBe(ballots.reduce((sum, { weight }) => sum + weight, 0));
      for (const [index, { totals, exhausted }] of rounds.entries()) {
        expect([...totals, exhausted].reduce((sum, votes) => sum + unitsOf(votes), 0n)).toBe(BigInt(valid) * one);
        expect(unitsOf(exhausted)).toBeGreaterThanOrEqual(0n);
        expect(unitsOf(exhausted)).toBeLessThanOrEqual(method === "stv" ? BigInt(valid * index) : 0n);
      }
    }
  });

  test("the seats are filled, by options that have not withdrawn, and only reopen wins twice", () => {
    for (const { field, ballots, lot } of sample(elections(method), 150)) {
      const { elected, rounds, valid } = countRounds(method, { ...field, lot }, ballots);
      expect(rounds.flatMap((round) => [...round.elected, ...round.remaining])).toEqual(elected);
      const canReopen = field.reopen !== undefined && !field.withdrawn.includes(field.reopen);
      const running = canReopen ? Infinity : field.options - field.withdrawn.length;
      expect(elected.length).toBe(valid === 0 ? 0 : Math.min(field.seats, running));
      for (const option of upTo(field.options))
        if (field.withdrawn.includes(option)) expect(elected).not.toContain(option);
        else if (option !== field.reopen) expect(seatsOf(elected, option)).toBeLessThan(2);
    }
  });

  test("voters with k Droop quotas who put the same options first elect k of them", () => {
    let owed = 0;
    for (const { field, ballots, lot } of sample(elections(method, { weight: 100, isPlain: true }), 200)) {
      const { elected, valid } = countRounds(method, { ...field, lot }, ballots);
      const quota = Math.floor(valid / (field.seats + 1)) + 1;
      const solid = new Map();
      for (const { ranks, weight } of ballots)
        for (const length of upTo(ranks.length)) {
          const key = sorted(ranks.slice(0, length + 1).flat()).join();
          solid.set(key, (solid.get(key) ?? 0) + weight);
        }
      for (const [key, weight] of solid) {
        const options = key.split(",").map(Number);
        const due = Math.min(options.length, Math.floor(weight / quota));
        expect(elected.filter((option) => options.includes(option)).length).toBeGreaterThanOrEqual(due);
        if (due > 0 && due < options.length) owed++;
      }
    }
    expect(owed).toBeGreaterThan(100);
  });

  test("the order and the grouping of the ballots change no byte, and a withdrawn option might never have stood", () => {
    for (const { field, ballots } of sample(elections(method, { hasEqualRanks: true }), 100)) {
      const isRunning = (option) => !field.withdrawn.includes(option);
      const singles = ballots
        .toReversed()
        .flatMap(({ ranks, weight }) =>
          Array(weight).fill({ weight: 1, ranks: ranks.map((rank) => rank.filter(isRunning).reverse()) }),
        );
      expect(JSON.stringify(countRounds(method, field, singles))).toBe(
        JSON.stringify(countRounds(method, field, ballots)),
      );
    }
  });

  test("without votes there is no round and no winner", () => {
    const nobody = { elected: [], tied: [], rounds: [] };
    expect(count(method, 1, 1, {})).toEqual({ ...nobody, valid: 0 });
    expect(count(method, 2, 1, { A: 4 }, { withdrawn: [0] })).toEqual({ ...nobody, valid: 0 });
    expect(count(method, 2, 1, { "A=B": 4 })).toEqual({ ...nobody, valid: 4 });
  });

  test("ten billion ballots are counted to the last one, and more are refused", () => {
    const { rounds, elected } = count(method, 3, 1, { A: 4_999_999_999, B: 3_000_000_000, "C B": 2_000_000_001 });
    expect([elected, unitsOf(rounds.at(-1).totals[1])]).toEqual([[1], 5_000_000_001n * one]);
    expect(() => count(method, 2, 1, { A: 10 ** 10, B: 1 })).toThrow("At most 10000000000 ballots");
  });

  test("a ballot ends for good where its vote reaches two equal options, and goes on where only one is left", () => {
    const { rounds } = count(method, 4, 1, { A: 20, B: 19, "C A=D": 6, "D=B": 5, "D C": 4, "C A=B": 1 });
    expect(rounds.at(-1).totals.map(Number)).toEqual([26, 19, 0, 0]);
  });
});

test("an instant run-off excludes together all that cannot catch up, and needs more than half of what is left", () => {
  const { rounds } = count("irv", 5, 1, { A: 10, B: 9, "C B": 4, D: 2, "E A": 1 });
  expect(rounds.map(({ quota, excluded, elected }) => [quota, lettersOf(excluded), lettersOf(elected)])).toEqual([
    ["14", "CDE", ""],
    ["13", "", "B"],
  ]);
  expect(() => count("irv", 3, 2, { A: 1 })).toThrow("fills one seat");
});

test("the Scottish rules round each ballot's value down, and transfer the largest surplus first", () => {
  const { rounds } = count("stv", 5, 3, { "A C": 9, "B D": 7, C: 1, D: 3, E: 3 });
  expect(rounds.slice(0, 3).map(({ totals, exhausted, surplus }) => [totals.join(" "), exhausted, surplus])).toEqual([
    ["9.00000 7.00000 1.00000 3.00000 3.00000", "0.00000", [0]],
    ["6.00000 7.00000 3.99997 3.00000 3.00000", "0.00003", [1]],
    ["6.00000 6.00000 3.99997 3.99995 3.00000", "0.00008", []],
  ]);
});

test("the count in the specification is the one that its ballots give", () => {
  const [, json] = /```json([^`]*)```/.exec(readFileSync(new URL("../../docs/methods.md", import.meta.url), "utf8"));
  expect(count("stv", 3, 1, { A: 2, B: 1, "C A": 1 })).toStrictEqual(JSON.parse(json));
});

test("Meek's product in doubles is that in BigInt", () => {
  const factor = fc.oneof(fc.nat(10 ** 9), fc.noBias(fc.nat(10 ** 9)), fc.constantFrom(99_999, 10 ** 5, 10 ** 9));
  const differing = sample(fc.tuple(factor, factor), 5000).filter(
    ([a, b]) => BigInt(timesRoundedUp(a, b)) !== (BigInt(a) * BigInt(b) + 999_999_999n) / 10n ** 9n,
  );
  expect(differing).toEqual([]);
});

describe.for(["stv", "meek"])("reopen, which is C, under %s", (method) => {
  test.for([
    ["takes a seat for each quota", 3, { A: 10, B: 10, C: 80 }, "CCC"],
    ["leaves a seat to a quarter of the voters", 3, { A: 30, B: 5, C: 65 }, "CCA"],
    ["stops an unopposed candidate", 2, { A: 70, B: 1, C: 29 }, "AC"],
    ["does not let one vote win for want of rivals", 3, { A: 74, B: 1, C: 25 }, "ACC"],
    ["gets only the seat that nobody else can fill", 3, { A: 60, B: 35, C: 5 }, "ABC"],
    ["gets a surplus before the last seats are filled", 3, { "A C": 95, B: 5 }, "ACC"],
    ["loses to candidates with more support", 2, { "A B": 80, C: 20 }, "AB"],
  ])("%s", ([, seats, weights, winners]) => {
    expect(lettersOf(count(method, 3, seats, weights, { reopen: 2 }).elected)).toBe(winners);
  });

  test("loses no tie to an option that no voter prefers to it", () => {
    const { elected } = count(method, 6, 3, { "A C B": 4 }, { reopen: 2, lot: [5, 4, 3, 1, 0, 2] });
    expect(lettersOf(elected)).toBe("ACC");
  });

  test("once excluded, keeps its seat's quota and passes the rest on", () => {
    const { elected, rounds } = count(method, 3, 2, { A: 30, B: 27, "C B": 41 }, { reopen: 2 });
    expect(lettersOf(elected)).toBe("CB");
    expect(rounds.flatMap(({ excluded }) => excluded)).toEqual([2]);
    expect(Number(rounds.at(-1).totals[2])).toBeCloseTo(Number(rounds.at(-1).quota), 4);
  });
});
