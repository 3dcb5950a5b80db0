import { countRounds, countRoundsInSteps } from "@ostrakon/counting";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runningIn } from "../../election/counting/dist/field.js";
import { distinctRankings } from "../../election/counting/dist/rankings.js";
import { countWithBudget } from "../../election/counting/dist/rounds/count.js";
import { startInstantRunoff } from "../../election/counting/dist/rounds/instant-runoff.js";
import { startMeek } from "../../election/counting/dist/rounds/meek.js";
import { papersOf } from "../../election/counting/dist/rounds/papers.js";
import { startScottish } from "../../election/counting/dist/rounds/scottish.js";
import { BUDGET, tieSearch } from "../../election/counting/dist/rounds/tie-search.js";
import { finish } from "../../election/counting/dist/steps.js";
import {
  ballotsOf,
  elections,
  overAll,
  permutations,
  sample,
  seatingOf,
  seatsOf,
  shuffled,
  upTo,
} from "./elections.js";

const START = { irv: startInstantRunoff, stv: startScottish, meek: startMeek };
const firstStage = (method, field, ballots) =>
  finish(
    START[method](field, runningIn(field), papersOf(finish(distinctRankings(field.options, ballots, field.withdrawn)))),
  );
/** The winners after each way of settling each tie, with nothing merged and nothing skipped. */
const everyOutcome = (stage) =>
  stage.move ? stage.move.ways.flatMap((way) => everyOutcome(finish(stage.next(way, false)))) : [stage.winners];
const tiesOf = ({ rounds }) => rounds.flatMap(({ tie }) => tie ?? []);

describe.for(["irv", "stv", "meek"])("%s", (method) => {
  test("without a lot, the elected win in every way of settling ties, and the tied in some", () => {
    const seen = new Set();
    for (const { field, ballots } of sample(elections(method, { weight: 2, hasEqualRanks: true }), 300)) {
      const result = countRounds(method, field, ballots);
      if (result.rounds.length === 0) continue;
      expect(seatingOf(result)).toEqual(overAll(field.options, everyOutcome(firstStage(method, field, ballots))));
      expect(result.rounds.at(-1).tie?.by === "unsettled").toBe(result.tied.length > 0);
      for (const { by } of tiesOf(result)) seen.add(by);
    }
    expect([...seen].sort()).toEqual([...(method === "meek" ? [] : ["earlier-round"]), "no-effect", "unsettled"]);
  });

  test("with no budget at all, the bounds alone are sound", () => {
    let proven = 0;
    for (const { field, ballots } of sample(elections(method, { weight: 2, hasEqualRanks: true }), 150)) {
      const [exact, bounded] = [Infinity, 0].map((budget) => finish(countWithBudget(method, field, ballots, budget)));
      for (const option of upTo(field.options)) {
        expect(seatsOf(bounded.elected, option)).toBeLessThanOrEqual(seatsOf(exact.elected, option));
        if (bounded.tied.includes(option)) continue;
        expect([seatsOf(exact.elected, option), exact.tied.includes(option)]).toEqual([
          seatsOf(bounded.elected, option),
          false,
        ]);
      }
      const isDrawn = ({ tie, totals }) => tie?.by === "no-effect" && Number(totals[tie.options[0]]) > 0;
      if (bounded.rounds.some(isDrawn)) proven++;
    }
    expect(proven).toBeGreaterThan(0);
  });

  test("the elected win by all lots, and the tied by some", () => {
    for (const { field, ballots } of sample(elections(method, { most: 4, weight: 2 }), 80)) {
      const outcomes = permutations(upTo(field.options)).map(
        (lot) => countRounds(method, { ...field, lot }, ballots).elected,
      );
      expect(seatingOf(countRounds(method, field, ballots))).toEqual(overAll(field.options, outcomes));
    }
  });

  test("past its budget, a count promises no seat that some lot denies, and denies none that some lot gives", () => {
    let [decided, cautious] = [0, 0];
    // A few strong options and stragglers with a vote each let the wide search exclude whole groups.
    const strong = fc.array(fc.record({ order: shuffled(upTo(8)), weight: fc.integer({ min: 2, max: 9 }) }), {
      minLength: 3,
      maxLength: 3,
    });
    const tails = fc.array(shuffled(upTo(8)), { minLength: 5, maxLength: 5 });
    const drawn = fc.noBias(
      fc.tuple(
        strong,
        tails,
        fc.integer({ min: 1, max: method === "irv" ? 1 : 3 }),
        fc.nat(12),
        fc.integer({ min: 1, max: 4 }),
      ),
    );
    for (const [heads, orders, seats, reopen, length] of sample(drawn, 100)) {
      const ballots = [...heads, ...orders.map((order) => ({ order, weight: 1 }))].map(({ order, weight }, first) => ({
        weight,
        ranks: [first, ...order.slice(0, length)].map((option) => [option]),
      }));
      const field = { options: 8, seats, withdrawn: [], reopen: reopen < 8 ? reopen : undefined };
      const exact = finish(tieSearch(field, Infinity, false).from(firstStage(method, field, ballots)));
      const wide = finish(tieSearch(field, Infinity, true).from(firstStage(method, field, ballots)));
      const { elected, tied } = finish(countWithBudget(method, field, ballots, (length % 2) * 50_000));
      for (const option of upTo(8)) {
        expect(Math.max(wide.least[option], seatsOf(elected, option))).toBeLessThanOrEqual(exact.least[option]);
        expect(wide.most[option]).toBeGreaterThanOrEqual(exact.most[option]);
        if (!tied.includes(option)) expect(seatsOf(elected, option)).toBe(exact.most[option]);
      }
      if (tied.length === 0) decided++;
      else if (exact.least.join() === exact.most.join()) cautious++;
    }
    expect(Math.min(decided, cautious)).toBeGreaterThan(0);
  });

  test("sixty stragglers with one vote or none do not stop a count that they cannot change", () => {
    const seats = method === "irv" ? 1 : 2;
    const ballots = [
      ...[30, 27, 20, 10].map((weight, option) => ({ weight, ranks: [[option]] })),
      ...upTo(40).map((at) => ({ weight: 1, ranks: [[4 + at], [4 + ((at + 7) % 40)], [at % 4]] })),
    ];
    const result = countRounds(method, { options: 64, seats, withdrawn: [] }, ballots);
    expect(seatingOf(result)).toEqual({ elected: upTo(seats), tied: [] });
    expect(tiesOf(result).map(({ by }) => by)).toContain("no-effect");
  });

  test("the rounds go on to the tie that matters, where a lot favours the luckiest", () => {
    const field = { options: 6, seats: 1, withdrawn: [] };
    const ballots = ballotsOf({ A: 2, B: 2, C: 1, D: 1 });
    const result = countRounds(method, field, ballots);
    expect([result.elected, result.tied]).toEqual([[], [0, 1]]);
    expect(result.rounds.at(-1)).toMatchObject({ excluded: [], tie: { options: [0, 1], by: "unsettled" } });
    const drawn = countRounds(method, { ...field, lot: [5, 1, 0, 2, 3, 4] }, ballots);
    expect([drawn.elected, tiesOf(drawn).at(-1)]).toEqual([[1], { options: [0, 1], by: "lot" }]);
    expect(() => countRounds(method, { ...field, lot: [0, 1] }, ballots)).toThrow("The lot leaves out an option");
  });
});

test("a count in steps does a bounded amount of work, in small pieces, when every option is level with every other", () => {
  const ballots = upTo(100).map((first) => ({
    weight: 1,
    ranks: upTo(100).map((at) => [(first + at * (1 + (first % 7))) % 100]),
  }));
  const amounts = [...countRoundsInSteps("meek", { options: 100, seats: 80, withdrawn: [] }, ballots)];
  expect(Math.max(...amounts)).toBeLessThan(500_000);
  const work = amounts.reduce((sum, amount) => sum + amount);
  expect(work / BUDGET).toBeGreaterThan(1);
  expect(work / BUDGET).toBeLessThan(2.5);
});

test.for(["irv", "stv"])("under %s a tie for last goes to the latest round in which they differed", (method) => {
  // B and C have 5 and 6, then 8 and 6, and then 8 each.
  const ballots = ballotsOf({ A: 14, B: 5, C: 6, "D B": 3, "E C": 2, E: 2 });
  const { rounds } = countRounds(method, { options: 5, seats: 1, withdrawn: [], lot: [2, 0, 1, 3, 4] }, ballots);
  expect(rounds.find(({ tie }) => tie)).toMatchObject({ excluded: [2], tie: { options: [1, 2], by: "earlier-round" } });
});

test("of equal surpluses, that of the option which led before goes first, and otherwise that of the luckiest", () => {
  const field = { options: 6, seats: 3, withdrawn: [], lot: [0, 1, 2, 3, 4, 5] };
  const led = countRounds("stv", field, ballotsOf({ A: 9, B: 10, C: 9, D: 8, "E A": 3, "E B": 2, "F C": 1 }));
  expect(led.rounds[2]).toMatchObject({ surplus: [1], tie: { options: [0, 1], by: "earlier-round" } });
  const level = countRounds("stv", { ...field, lot: [1, 0, 2, 3, 4, 5] }, ballotsOf({ A: 9, B: 9, C: 2, D: 1 }));
  expect(level.rounds[0]).toMatchObject({ surplus: [1], tie: { options: [0, 1], by: "lot" } });
});
