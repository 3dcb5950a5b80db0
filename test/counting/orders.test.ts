import { orderByMajorityJudgment, orderBySchulze, orderByTotals, pairsOf } from "@ostrakon/counting";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ballotsOf, elections, lettersOf, overAll, permutations, sample, seatingOf, upTo } from "./elections.js";

const fieldOf = (options, seats, more = {}) => ({ options, seats, withdrawn: [], ...more });
const rankings = (more) => elections("schulze", { most: 5, hasEqualRanks: true, ...more });

test("a pair counts the ballots that rank one option higher, with the unranked last", () => {
  for (const { field, ballots } of sample(rankings(), 100)) {
    const placeIn = (ranks, option) => [...ranks, [option]].findIndex((rank) => rank.includes(option));
    const preferring = (i, j) =>
      ballots.reduce((sum, { ranks, weight }) => sum + (placeIn(ranks, i) < placeIn(ranks, j) ? weight : 0), 0);
    const all = upTo(field.options);
    const repeating = ballots.map(({ ranks, weight }) => ({ weight, ranks: [...ranks, ...ranks] })).reverse();
    expect(pairsOf(field.options, repeating)).toEqual(all.map((i) => all.map((j) => preferring(i, j))));
  }
});

test("Schulze's strengths are those of the best of all paths, and a Condorcet winner comes first", () => {
  let [winners, cycles] = [0, 0];
  for (const { field, ballots } of sample(rankings({ most: 6, weight: 3, hasEqualRanks: false, isPlain: true }), 300)) {
    const all = upTo(field.options);
    const pairs = pairsOf(field.options, ballots);
    const link = (i, j) => (pairs[i][j] > pairs[j][i] ? pairs[i][j] : 0);
    const best = (from, to, open) =>
      Math.max(
        link(from, to),
        ...open.map((via) =>
          Math.min(
            link(from, via),
            best(
              via,
              to,
              open.filter((other) => other !== via),
            ),
          ),
        ),
      );
    const { strengths, elected, places } = orderBySchulze(field, pairs);
    expect(strengths).toEqual(
      all.map((i) =>
        all.map((j) =>
          i === j
            ? 0
            : best(
                i,
                j,
                all.filter((k) => k !== i && k !== j),
              ),
        ),
      ),
    );
    if (all.some((i) => all.some((j) => strengths[i][j] > 0 && strengths[j][i] > 0))) cycles++;
    const winner = all.find((i) => all.every((j) => i === j || link(i, j) > 0));
    if (winner === undefined) continue;
    winners++;
    expect([elected[0], places[0]]).toEqual([winner, [winner]]);
  }
  expect(Math.min(winners, cycles)).toBeGreaterThan(10);
});

test("under Schulze the elected win by all lots, the tied by some, and each place beats all later ones", () => {
  let partial = 0;
  for (const { field, ballots } of sample(rankings({ weight: 1 }), 100)) {
    const pairs = pairsOf(field.options, ballots);
    const order = orderBySchulze(field, pairs);
    const beats = (a, b) => order.strengths[a][b] > order.strengths[b][a];
    const drawn = permutations(upTo(field.options)).map((lot) => orderBySchulze({ ...field, lot }, pairs));
    expect(seatingOf(order)).toEqual(
      overAll(
        field.options,
        drawn.map(({ elected }) => elected),
      ),
    );
    expect(drawn[0]).toMatchObject({ tied: [], drawn: order.tied, places: order.places });
    for (const [at, place] of order.places.entries())
      expect(
        place.every((a) =>
          order.places
            .slice(at + 1)
            .flat()
            .every((b) => beats(a, b)),
        ),
      ).toBe(true);
    if (order.places.some((place) => place.some((a) => place.some((b) => beats(a, b))))) partial++;
  }
  expect(partial).toBeGreaterThan(3);
});

test("an option that is level with two others is tied only for what it could take", () => {
  const pairs = pairsOf(3, ballotsOf({ "A B C": 1, "C A B": 1 }));
  expect(orderBySchulze(fieldOf(3, 1), pairs)).toMatchObject({ elected: [], tied: [0, 2] });
  expect(orderBySchulze(fieldOf(3, 2), pairs)).toMatchObject({ elected: [0], tied: [1, 2] });
});

test("no path leads through a withdrawn option", () => {
  const pairs = pairsOf(3, ballotsOf({ "A B C": 4, "B C A": 3, "C A B": 2 }));
  expect(orderBySchulze(fieldOf(3, 1), pairs).elected).toEqual([0]);
  expect(orderBySchulze(fieldOf(3, 1, { withdrawn: [1] }), pairs)).toMatchObject({ elected: [2], places: [[2], [0]] });
});

test("nobody wins without votes, but ballots that rank all equally make a tie", () => {
  const nobody = { elected: [], tied: [] };
  const field = fieldOf(2, 1, { lot: [0, 1] });
  expect(orderBySchulze(field, pairsOf(2, []))).toMatchObject(nobody);
  expect(orderByTotals(field, [0, 0])).toMatchObject(nobody);
  expect(
    orderByMajorityJudgment(field, [
      [0, 0],
      [0, 0],
    ]),
  ).toMatchObject(nobody);
  expect(orderBySchulze(fieldOf(2, 1), pairsOf(2, ballotsOf({ "A=B": 3 })), [3, 3]).tied).toEqual([0, 1]);
});

test.for([
  [[9, 5, 7, 3], {}, "ACB", ""],
  [[9, 5, 5, 5], {}, "A", "BCD"],
  [[9, 5, 5, 5], { lot: [3, 0, 1, 2] }, "ADB", ""],
  [[9, 0, 0, 3], {}, "AD", ""],
  [[9, 5, 7, 3], { reopen: 2 }, "ACC", ""],
  [[9, 7, 7, 3], { reopen: 2 }, "AC", "BC"],
  [[9, 5, 7, 3], { reopen: 3 }, "ACB", ""],
  [[9, 5, 7, 3], { reopen: 2, withdrawn: [2] }, "ABD", ""],
])("totals of %j for three seats with %j elect %s", ([totals, more, elected, tied]) => {
  const order = orderByTotals(fieldOf(4, 3, more), totals);
  expect([lettersOf(order.elected), lettersOf(order.tied)]).toEqual([elected, tied]);
});

/** Balinski and Laraki's definition: the majority grade, then that of the other grades, and so on. */
function majorityValue(grades) {
  const rest = grades.toSorted();
  return grades.map(() => rest.splice(Math.floor((rest.length - 1) / 2), 1)[0]).join("");
}

test("majority judgment orders by the majority value", () => {
  const ballots = fc.array(fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }), {
    minLength: 1,
    maxLength: 12,
    size: "max",
  });
  for (const drawn of sample(fc.noBias(ballots), 500)) {
    const grades = upTo(5).map((option) => drawn.map((ballot) => ballot[option]));
    const values = grades.map(majorityValue);
    const histograms = grades.map((own) => upTo(4).map((grade) => own.filter((given) => given === grade).length));
    const { places, medians } = orderByMajorityJudgment(fieldOf(5, 1), histograms);
    const falling = [...new Set(values)].sort().reverse();
    expect(places).toEqual(falling.map((value) => upTo(5).filter((option) => values[option] === value)));
    expect(medians).toEqual(values.map((value) => Number(value[0])));
  }
});

test("one grade among ten billion decides a majority judgment", () => {
  const grades = [
    [1, 10 ** 10 - 2, 1],
    [0, 10 ** 10, 0],
    [0, 10 ** 10 - 1, 1],
  ];
  expect(orderByMajorityJudgment(fieldOf(3, 1), grades).places).toEqual([[2], [1], [0]]);
  expect(() =>
    orderByMajorityJudgment(fieldOf(2, 1), [
      [1, 1],
      [1, 2],
    ]),
  ).toThrow("unequally many grades");
});
