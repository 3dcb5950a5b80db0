import fc from "fast-check";
import { expect, test } from "vitest";
import { neededOf } from "@ostrakon/counting";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/outcome";
import { explainOutcome } from "./explanation.js";
import { outcomeOf } from "./outcome.js";

const atLeast = (numerator, denominator, of) => ({ bound: "at-least", numerator, denominator, of });
const moreThan = (numerator, denominator, of) => ({ bound: "more-than", numerator, denominator, of });
const manifest = {
  maxWeight: 1,
  voterGroups: [
    { id: "members", contests: ["c"] },
    { id: "guests", contests: ["other"] },
  ],
};

/** The members weigh 100. The guests have all voted, but not on this. */
function sentenceFor(votes, castWeight, settings) {
  const options = Object.keys(votes).map((id) => ({ id, name: { en: id }, blank: id === "blank" || undefined }));
  const contest = { id: "c", seats: 1, choose: { min: 1, max: settings.seats ?? 1 }, options, ...settings };
  const groups = [
    { group: "members", weight: 100, castWeight },
    { group: "guests", weight: 900, castWeight: 900 },
  ];
  const outcome = outcomeOf(manifest, contest, { counts: { c: votes }, groups });
  const { decision } = explainOutcome(manifest, contest, outcome, { text: (text) => text.en });
  return decision.map((sentence) => describe(en, sentence)).join(" ");
}

test.for([
  [[2, 1, 7], {}, "Accepted, with 2 votes for and 1 against."],
  [[1, 2, 0], {}, "Rejected, with 1 vote for and 2 against."],
  [[5, 5, 0], {}, "A tie, with 5 votes for and 5 against. The count does not settle it."],
  [[5, 5, 0], { majority: moreThan(1, 2, "votes") }, "missed the required majority of 6"],
  [[20, 10, 1], { majority: atLeast(2, 3, "votes") }, "Accepted"],
  [[20, 10, 0], { majority: moreThan(2, 3, "votes") }, "missed the required majority of 21"],
  [[20, 10, 1], { majority: atLeast(2, 3, "ballots") }, "missed the required majority of 21"],
  [[50, 0, 0], { majority: moreThan(1, 2, "voters") }, "missed the required majority of 51"],
  [[30, 40, 0], { majority: atLeast(1, 4, "voters") }, "Rejected, with"],
  [[20, 0, 5], { turnout: atLeast(1, 4) }, "Accepted"],
  [[20, 0, 4], { turnout: atLeast(1, 4) }, "Nothing is decided: the turnout"],
  [[0, 0, 0], { majority: atLeast(2, 3, "votes") }, "Nothing is decided: no ballot was cast."],
  [[0, 0, 3], {}, "Nothing is decided: no option got a vote."],
])("yes, no and blank %j under %j", ([[yes, no, blank], settings, sentence]) => {
  expect(sentenceFor({ yes, no, blank }, yes + no + blank, { type: "yes-no", ...settings })).toContain(sentence);
});

test.for([
  [{ a: 1, b: 2, blank: 9 }, 12, {}, "b wins."],
  [{ a: 2, b: 2, c: 1 }, 5, {}, "a and b are tied for first place. The count does not settle it."],
  [{ a: 4, b: 2, c: 2 }, 4, { seats: 2 }, "a wins. b and c are tied for the last seat. The count does not settle it."],
  [{ a: 4, b: 0, c: 0 }, 4, { seats: 3 }, "a wins. 2 seats stay open: no other option got a vote."],
  [
    { a: 4, b: 4, c: 2 },
    10,
    { majority: moreThan(1, 2, "votes") },
    "There is no winner: no option reached the required majority of 6.",
  ],
  [
    { a: 6, b: 5, c: 5, blank: 8 },
    18,
    { seats: 2, majority: moreThan(1, 2, "votes") },
    "a wins. 1 seat stays open: no other option reached the required majority of 6.",
  ],
  [{ a: 9, b: 0 }, 9, { turnout: atLeast(1, 10) }, "Nothing is decided: the turnout was below what is required."],
])("%j from a weight of %i under %j", ([votes, cast, settings, sentence]) => {
  expect(sentenceFor(votes, cast, settings)).toBe(sentence);
});

test("what is needed is the least number that reaches the share, at any weight", () => {
  const part = fc.integer({ min: 1, max: 10 ** 6 });
  fc.assert(
    fc.property(part, part, fc.bigInt(0n, 10n ** 10n), fc.boolean(), (a, b, total, strictly) => {
      const [top, bottom] = [Math.min(a, b), Math.max(a, b)];
      const reaches = (votes) => BigInt(votes) * BigInt(bottom) >= total * BigInt(top) + BigInt(strictly);
      const needed = neededOf((strictly ? moreThan : atLeast)(top, bottom), Number(total));
      expect([reaches(needed - 1), reaches(needed)]).toEqual([false, true]);
    }),
  );
});
