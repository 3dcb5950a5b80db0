import fc from "fast-check";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { countRounds, pairsOf } from "@ostrakon/counting";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/outcome";
import { fieldOf, lotOrderOf } from "../tally/lot.js";
import { explainOutcome } from "./explanation.js";
import { countFilesOf } from "./export.js";
import { outcomeOf } from "./outcome.js";
import { explainRounds } from "./rounds-explanation.js";
import { summarise } from "./summary.js";

const LOT = "7".repeat(64);
const naming = { text: (text) => text.en, spelling: JSON.stringify, written: (name) => `<${name}>` };
const inWords = (sentences) => sentences.map((sentence) => describe(en, sentence)).join(" ");

/** A contest among options named by a letter each, of which `r` re-opens nominations. */
function contestOf(letters, settings) {
  const options = [...letters].map((id) => ({ id, name: { en: id.toUpperCase() }, reopen: id === "r" || undefined }));
  return { id: "c", seats: 1, choose: { min: 0, max: 1 }, options, ...settings };
}

function resultOf(contest, totals, cast, details, more) {
  const manifest = {
    languages: ["en"],
    maxWeight: 1,
    voterGroups: [{ id: "g", contests: ["c"] }],
    contests: [contest],
  };
  const counts = { c: Object.fromEntries(contest.options.map(({ id }, j) => [id, totals[j]])) };
  const findings = {
    counts,
    groups: [{ group: "g", weight: 100, castWeight: cast }],
    details: { c: details },
    ...more,
  };
  const outcome = outcomeOf(manifest, contest, findings);
  const { decision, warning, basis, notes } = explainOutcome(manifest, contest, outcome, naming);
  const names = contest.options.map(({ name }) => name.en);
  return {
    json: summarise(manifest, findings).c,
    standings: outcome.standings,
    decision: inWords(decision),
    warning: inWords(warning),
    words: inWords([...basis, ...notes].flat()),
    rounds: outcome.tabulation?.rounds && explainRounds(outcome.tabulation, names).map(inWords),
    tables: countFilesOf(manifest, contest, findings).map(({ text }) => parse(text, { bom: true })),
  };
}

/** `votes` has the number of ballots for each ranking, such as `{ ab: 2 }`. One more ballot is invalid. */
function ranked(letters, votes, settings, more = {}) {
  const contest = contestOf(letters, { type: "ranked", ...settings });
  const ballots = Object.entries(votes).map(([order, weight]) => ({
    ranks: [...order].map((id) => [letters.indexOf(id)]),
    weight,
  }));
  const weightOf = (has) => Object.entries(votes).reduce((sum, [order, weight]) => sum + (has(order) ? weight : 0), 0);
  const isSchulze = contest.method === "schulze";
  const details = isSchulze
    ? { pairs: pairsOf(letters.length, ballots) }
    : { count: countRounds(contest.method, fieldOf(contest, more.withdrawn ?? [], more.lot), ballots) };
  const totals = [...letters].map((id) => weightOf((order) => (isSchulze ? order.includes(id) : order[0] === id)));
  return resultOf(contest, totals, weightOf(() => true) + 1, { ...details, invalid: 1 }, more);
}

test("each round says who wins or leaves, and where the votes go", () => {
  const stv = ranked("abcd", { ab: 8, ac: 2, a: 2, b: 2, c: 4, dc: 1, d: 1, "": 3 }, { method: "stv", seats: 2 });
  expect(stv.rounds).toEqual([
    "A has reached the quota of 7, and wins. The surplus is passed on. B gains the most, 3.33, and 0.83 votes are exhausted.",
    "D has the fewest votes, 2, and is excluded. C gains 1, and 1 vote is exhausted.",
    "B has the fewest votes, 5.33, and is excluded. No further choice takes over, so 5.33 votes are exhausted.",
    "C wins, since no more candidates are left than seats.",
  ]);
  expect(stv.json).toStrictEqual({ verdict: "ranked", elected: ["a", "c"], tied: [] });
  expect(stv.words).toContain("Ballots that count: 20. Blank: 3. Invalid: 1.");
  expect(stv.tables[0][3].slice(0, 7)).toEqual(["b", "B", "", "lost", "2", "2.00000", "5.33328"]);
});

test("every true count is readable, and each of its rounds has something to say", () => {
  const letters = [..."abcdr"];
  const order = fc.shuffledSubarray(letters).map((some) => some.join(""));
  const votes = fc.dictionary(order, fc.integer({ min: 1, max: 4 }), { maxKeys: 6 });
  const method = fc.constantFrom("irv", "stv", "meek", "schulze");
  fc.assert(
    fc.property(votes, method, fc.integer({ min: 1, max: 6 }), fc.boolean(), (votes, method, seats, hasLot) => {
      const settings = { method, seats: method === "irv" ? 1 : seats, ties: hasLot ? "lot" : undefined };
      const more = { lot: LOT, withdrawn: [{ contest: "c", option: "d" }] };
      const { json, decision, words, rounds = [] } = ranked("abcdr", votes, settings, more);
      expect(json.verdict).toBe(/[abcr]/.test(Object.keys(votes).join()) ? "ranked" : "no-votes");
      expect([decision, words, ...rounds].join()).not.toMatch(/undefined|NaN| -\d|Nobody wins/);
      for (const id of [...json.elected, ...json.tied])
        expect(decision).toMatch(new RegExp(`\\b${id.toUpperCase()}\\b`));
    }),
  );
});

test("seats that re-opening wins stay empty", () => {
  const { json, decision } = ranked("abr", { r: 12, a: 6, b: 1 }, { method: "stv", seats: 3 });
  expect(json).toMatchObject({ elected: ["r", "r", "a"], emptySeats: 2 });
  expect(decision).toBe("A wins. R wins 2 seats, which stay empty.");
});

test("a tie in a round is reported, or settled by the lot", () => {
  const votes = { a: 3, b: 3 };
  const open = ranked("ab", votes, { method: "irv" });
  expect(open.json).toMatchObject({ elected: [], tied: ["a", "b"] });
  expect(open.decision).toContain("A tie in round 1 leaves the seat undecided between A and B.");
  expect(open.rounds[0]).toContain("The count stops here.");
  const drawn = ranked("ab", votes, { method: "irv", ties: "lot" }, { lot: LOT });
  const luckiest = "ab"[lotOrderOf(LOT, contestOf("ab"))[0]];
  expect(drawn.json).toMatchObject({ elected: [luckiest], tied: [], drawn: ["a", "b"] });
  expect(drawn.words).toContain(
    `${LOT}. It puts the level options in this order, the luckiest first: ${luckiest.toUpperCase()}`,
  );
});

test("the lot settles a plurality's tie, and only that", () => {
  const contest = contestOf("abcde", { seats: 3, ties: "lot" });
  fc.assert(
    fc.property(fc.stringMatching(/^[0-9a-f]{64}$/), (lot) => {
      const lucky = lotOrderOf(lot, contest).flatMap((j) => ("bcd".includes("abcde"[j]) ? "abcde"[j] : []));
      const { json } = resultOf(contest, [5, 3, 3, 3, 1], 15, undefined, { lot });
      expect(json).toEqual({ verdict: "ranked", elected: ["a", ...lucky.slice(0, 2)], tied: [], drawn: [..."bcd"] });
    }),
  );
  expect(resultOf(contest, [5, 4, 3, 1, 1], 14, undefined, { lot: LOT }).json).not.toHaveProperty("drawn");
});

test.for(["irv", "meek", "schulze"])("%s decides nothing without turnout or votes, nor for the withdrawn", (method) => {
  const turnout = { bound: "at-least", numerator: 1, denominator: 2 };
  const nobody = { elected: [], tied: [] };
  expect(ranked("ab", { ab: 3 }, { method, turnout }).json).toEqual({ verdict: "turnout-missed", ...nobody });
  const withdrawn = [{ contest: "c", option: "a" }];
  expect(ranked("ab", { a: 3, "": 1 }, { method }, { withdrawn }).json).toEqual({ verdict: "no-votes", ...nobody });
  expect(ranked("abc", { ab: 3, c: 2 }, { method }, { withdrawn }).decision).toBe(
    "B wins. A was withdrawn, and cannot win.",
  );
});

test.for([
  [{ abc: 3, bac: 2 }, "A beats every other option head to head, and most narrowly B, by 3 to 2."],
  [{ abc: 4, bca: 3, cab: 2 }, "A loses to C by 4 to 5, but has the chain of wins A > B > C. Its weakest win has 6 "],
  [{ abc: 1, bca: 1, cab: 1 }, "A, B and C are level"],
])("Schulze's winner of %j is explained", ([votes, words]) => {
  expect(ranked("abc", votes, { method: "schulze" }).words).toContain(words);
});

test("scores are decided by total or by majority grade", () => {
  const grades = ["Poor", "Fair", "Good"].map((en) => ({ en }));
  const given = [
    [2, 0, 3],
    [0, 2, 3],
    [0, 3, 2],
  ];
  const by = (method) => resultOf(contestOf("abc", { type: "score", method, grades }), [6, 8, 7], 6, { grades: given });
  expect(by("total").tables[0].map(([id]) => id)).toEqual(["option", "b", "c", "a"]);
  const judged = by("majority-judgment");
  expect(judged.json.elected).toEqual(["b"]);
  expect(judged.words).toContain('Blank: 1. B and A both have the majority grade "Good".');
  expect(judged.tables[0][2]).toEqual(["a", "A", "", "lost", "6", "Good", "2", "0", "3"]);
});

const spelt = (spellings) => Object.entries(spellings).map(([text, votes]) => ({ text, votes }));
const merged = (who, spellings) => ({
  ...who,
  votes: Object.values(spellings).reduce((a, b) => a + b),
  spellings: spelt(spellings),
});

/** A has 5 votes, and 9 names are written in. */
const writtenIn = (candidates, ruledOut = {}, settings = {}) =>
  resultOf(contestOf("ab", { writeIns: 1, ...settings }), [5, 0], 14, {
    writeIns: { votes: 9, opened: candidates && { candidates, void: spelt(ruledOut), unlisted: 0 } },
  });

test.for([
  ["left alone", [merged({ name: "a" }, { a: 9 })], {}, ["write-in:a"], undefined],
  ["tidied", [merged({ name: "Jo" }, { jo: 6, "J.": 3 })], {}, ["write-in:Jo"], undefined],
  ["merged into a winner", [merged({ name: "Jo" }, { Jo: 4, jo: 4 })], { x: 1 }, ["write-in:Jo"], ["a"]],
  ["renamed", [merged({ name: "Mo" }, { Jo: 8, Mo: 1 })], {}, ["write-in:Mo"], ["write-in:Jo"]],
  ["ruled out", [], { Jo: 9 }, ["a"], ["write-in:Jo"]],
  ["given to an option", [merged({ option: "b" }, { Bee: 4, B: 4 })], { x: 1 }, ["b"], ["a"]],
])("spellings that are %s", ([, candidates, ruledOut, elected, without]) => {
  const { json, warning } = writtenIn(candidates, ruledOut);
  expect([json.elected, json.withoutMerge?.elected]).toEqual([elected, without]);
  expect(warning.includes("The office changed this outcome")).toBe(without !== undefined);
});

test("written names stay in a majority's base, unopened or void", () => {
  const majority = { bound: "more-than", numerator: 1, denominator: 2, of: "votes" };
  for (const { decision } of [writtenIn(undefined, {}, { majority }), writtenIn([], { x: 9 }, { majority })])
    expect(decision).toBe("There is no winner: no option reached the required majority of 8.");
  expect(writtenIn(undefined).words).toContain("9 names were written in. They could not change the outcome");
});

test("a written name stays one cell of text", () => {
  const names = ["=1+1", 'x",y', "x;=1", "__proto__", "\u202e@x"];
  const [counts, spellings] = writtenIn(names.map((name) => merged({ name }, { [name]: 1 }))).tables;
  const cells = ["'=1+1", 'x",y', "x;=1", "__proto__", "'@x"];
  expect(counts.slice(2, 7).map((row) => row[1])).toEqual(cells);
  expect(spellings.slice(1).map(([text]) => text)).toEqual(cells);
});

test("details that are missing or do not fit the contest give no outcome", () => {
  const count = countRounds("irv", { options: 2, seats: 1, withdrawn: [] }, [{ ranks: [[0]], weight: 1 }]);
  const grades = [{ en: "0" }, { en: "1" }];
  for (const [settings, details] of [
    [{ method: "irv" }, undefined],
    [{ method: "irv" }, { count: { ...count, elected: [2] } }],
    [{ method: "irv" }, { count: { ...count, rounds: [{ ...count.rounds[0], totals: ["1e3", "0"] }] } }],
    [{ method: "schulze" }, { pairs: [[0, 1]] }],
    [
      { method: "majority-judgment", grades },
      {
        grades: [
          [0, 1],
          [1, 1],
        ],
      },
    ],
    [{ writeIns: 1 }, { writeIns: { votes: 1, opened: { candidates: [null], void: [], unlisted: 0 } } }],
    [{ ties: "lot" }, undefined],
  ])
    expect(resultOf(contestOf("ab", settings), [1, 0], 1, details)).toMatchObject({
      json: { verdict: "unreadable", elected: [] },
      tables: [],
    });
});

test("first choices pass over a withdrawn option, so that they add up to the ballots that count", () => {
  const withdrawn = [{ contest: "c", option: "c" }];
  const { standings } = ranked("abc", { a: 3, b: 1, cb: 1, c: 2 }, { method: "irv" }, { withdrawn });
  expect(standings.map(({ votes }) => votes)).toEqual([3, 2, 0]);
});

test("a lot among stragglers is not said to have chosen the winner", () => {
  const { decision, rounds } = ranked("abc", { a: 2, b: 1, ca: 1 }, { method: "irv", ties: "lot" }, { lot: LOT });
  expect(decision).toBe("A wins. On the way, the lot settled a tie in round 1.");
  expect(rounds[0]).toMatch(/^B and C are level, so the lot decides\. [BC] is excluded, with 1 vote\./);
});
