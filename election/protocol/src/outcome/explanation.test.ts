import { expect, test } from "vitest";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/outcome";
import { explainOutcome } from "./explanation.js";
import { outcomeOf } from "./outcome.js";

const atLeast = (numerator, denominator, of) => ({ bound: "at-least", numerator, denominator, of });
const manifest = { format: 2, minimumBallots: 3, maxWeight: 1, voterGroups: [{ id: "members", contests: ["c"] }] };

function wordsFor(settings, castWeight, findings) {
  const options = ["a", "b", "c"].map((id) => ({ id, name: { en: id } }));
  const contest = { id: "c", seats: 2, choose: { min: 0, max: 2 }, options, ...settings };
  const groups = [{ group: "members", weight: 100, castWeight }];
  const outcome = outcomeOf(manifest, contest, { counts: {}, groups, ...findings });
  const { decision, basis } = explainOutcome(manifest, contest, outcome, { text: (text) => text.en });
  return [...decision, ...basis.flat()].map((sentence) => describe(en, sentence)).join(" ");
}

const [TOO_FEW, WEIGHTS] = ["too-few-ballots", "weights"].map((reason) => ({ withheld: { c: reason } }));

test.for([
  [2, {}, TOO_FEW, /^The result is withheld.*With fewer than 3 ballots.* 2 of 100 /],
  [0, {}, TOO_FEW, /^Nothing is decided: no ballot was cast\. Turnout[^.]*\.0%\)\.$/],
  [2, { turnout: atLeast(1, 4) }, TOO_FEW, /^Nothing is decided: the turnout.* withheld.*fewer than 3/],
  [50, {}, WEIGHTS, /^The result is withheld.*weights differ[^.]*\. Turnout/],
  [50, {}, { ...WEIGHTS, accepted: { c: false } }, /^Not accepted\..*weights differ.*a tie fails\. Turnout/],
  [
    50,
    { majority: atLeast(2, 3, "voters") },
    { ...WEIGHTS, accepted: { c: true } },
    /^Accepted\..*2\/3 of all eligible/,
  ],
])("a withheld contest says why (case %#)", ([castWeight, settings, findings, words]) => {
  expect(wordsFor(settings, castWeight, findings)).toMatch(words);
});

test("a seat that only a withdrawn option has votes for stays open", () => {
  const findings = { counts: { c: { a: 1, b: 5, c: 0 } }, withdrawn: [{ contest: "c", option: "b" }] };
  expect(wordsFor({}, 5, findings)).toContain(
    "a wins. 1 seat stays open: no other remaining option got a vote. b was withdrawn, and cannot win.",
  );
});
