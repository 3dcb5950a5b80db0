import { describe, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { answerOf } from "../choices.js";
import { cellsOf } from "./cells.js";

const contestOf = (size, settings) => ({
  id: "c",
  seats: 1,
  choose: { min: 0, max: size },
  options: range(size).map((i) => ({ id: `o${i}` })),
  ...settings,
});

/** Every list whose item i is from 0 to `most[i]`. */
const allLists = (most) =>
  most.reduce((lists, own) => lists.flatMap((list) => range(own + 1).map((value) => [...list, value])), [[]]);

/** The cells that the constraints allow, and those that valid answers give. `most` bounds the marks that are tried. */
function compare(contest, most, complete = (marks) => marks) {
  const cells = cellsOf(contest);
  const holds = (own) =>
    cells.constraints.every(({ terms, values }) =>
      values.includes(terms.reduce((sum, [cell, times]) => sum + times * own[cell], 0)),
    );
  const honest = allLists(most)
    .map(complete)
    .filter((marks) => answerOf(contest, marks))
    .map((marks) => cells.valuesOf(marks).join(""));
  const allowed = allLists(cells.most)
    .filter(holds)
    .map((own) => own.join(""));
  expect(allowed.sort()).toEqual([...new Set(honest)].sort());
  return allowed.length;
}

describe("the constraints allow the cells of every valid answer, and no others", () => {
  const schulze = { type: "ranked", method: "schulze" };

  // Twice the number of weak orders, since the last rank may be left out.
  test.for([
    [1, 2],
    [2, 6],
    [3, 26],
    [4, 150],
  ])("in a ranking of %i options, which has %i", ([size, count]) => {
    expect(compare(contestOf(size, schulze), Array(size).fill(size))).toBe(count);
  });

  test.for([
    [{ choose: { min: 1, max: 1 } }, 3],
    [{ choose: { min: 2, max: 2 }, blank: true }, 10],
    [{ choose: { min: 3, max: 3 } }, 13],
  ])("in a ranking of three with %j", ([limits, count]) => {
    expect(compare(contestOf(3, { ...schulze, ...limits }), [3, 3, 3])).toBe(count);
  });

  test.for([
    ["total", 27],
    ["majority-judgment", 28],
  ])("under %s", ([method, count]) => {
    expect(compare(contestOf(3, { type: "score", method, grades: [{}, {}, {}] }), [4, 4, 4])).toBe(count);
  });

  test("with two write-ins and a blank", () => {
    const contest = contestOf(3, { writeIns: 2, choose: { min: 1, max: 2 } });
    contest.options[2].blank = true;
    const withNames = (marks) => [
      ...marks,
      ...range(180).map((i) => (i % 90 === 0 && i / 90 < marks[3] ? 65 + i / 90 : 0)),
    ];
    expect(compare(contest, [1, 1, 1, 3], withNames)).toBe(8);
  });
});
