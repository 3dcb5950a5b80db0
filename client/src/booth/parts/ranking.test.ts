import fc from "fast-check";
import { expect, test } from "vitest";
import { answerOf, moveDown, moveTo, moveUp, toggleEqual, without } from "./ranking.js";

/** "a bc" is a first, and b and c second. */
const read = (text) => text.split(" ").map((rank) => [...rank]);

test.each([
  [moveUp, "a b c", "c", "a c b"],
  [moveUp, "a b c", "a", "a b c"],
  [moveUp, "ab c", "c", "c ab"],
  [moveUp, "a bc", "c", "a c b"],
  [moveDown, "a b c", "a", "b a c"],
  [moveDown, "a b c", "c", "a b c"],
  [moveDown, "ab c", "a", "b a c"],
  [toggleEqual, "a b c", "b", "ab c"],
  [toggleEqual, "a bc", "b", "abc"],
  [toggleEqual, "abc d", "b", "a bc d"],
  [toggleEqual, "ab c", "a", "ab c"],
  [without, "a b c", "b", "a c"],
  [without, "ab c", "a", "b c"],
])("%o of %s at %s gives %s", (change, before, id, after) => {
  expect(change(read(before), id)).toEqual(read(after));
});

test("a move keeps the others in their order, and makes no equal ranks", () => {
  const ids = [..."abcdef"];
  const moves = fc.array(fc.tuple(fc.constantFrom(moveUp, moveDown, moveTo), fc.constantFrom(...ids), fc.nat(7)));
  const holds = fc.property(moves, (script) => {
    let ranks = ids.map((id) => [id]);
    for (const [move, id, rank] of script) {
      const next = move(ranks, id, rank);
      expect(without(next, id)).toEqual(without(ranks, id));
      ranks = next;
    }
    expect(answerOf(ranks).toSorted()).toEqual(ids);
  });
  fc.assert(holds, { seed: 1, numRuns: 50 });
});
