import { expect, test } from "vitest";
import { COUNTING_METHODS } from "./methods.js";

const { plurality, motion } = COUNTING_METHODS;
const inWords = ({ places }) => places.map(({ option, outcome }) => `${option} ${outcome}`).join(", ");

test.for([
  [[1, 5, 3], 2, "1 won, 2 won, 0 lost", 0],
  [[4, 2, 2], 2, "0 won, 1 tied, 2 tied", 0],
  [[2, 2, 1], 2, "0 won, 1 won, 2 lost", 0],
  [[3, 0, 0], 2, "0 won, 1 lost, 2 lost", 1],
  [[0, 0], 1, "0 lost, 1 lost", 1],
])("plurality of %j for %i seats: %s", ([totals, seats, places, openSeats]) => {
  const decision = plurality({ totals, seats, needed: 1, isDecisive: true });
  expect([inWords(decision), decision.openSeats]).toEqual([places, openSeats]);
});

test.for([
  [[3, 2], 1, "accepted", "0 won, 1 lost"],
  [[2, 3], 1, "rejected", "0 lost, 1 won"],
  [[2, 2], 1, "tied", "0 tied, 1 tied"],
  [[3, 2], 4, "rejected", "0 lost, 1 lost"],
])("a motion with %j that needs %i is %s", ([totals, needed, verdict, places]) => {
  const decision = motion({ totals, seats: 1, needed, isDecisive: true });
  expect([decision.verdict, inWords(decision)]).toEqual([verdict, places]);
});

test.for([plurality, motion])("nothing wins a count that is not decisive", (count) => {
  for (const totals of [
    [5, 1],
    [1, 5],
    [3, 3],
  ])
    expect(count({ totals, seats: 1, needed: 1, isDecisive: false }).places.map(({ outcome }) => outcome)).toEqual([
      "lost",
      "lost",
    ]);
});
