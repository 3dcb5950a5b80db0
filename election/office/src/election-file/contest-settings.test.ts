import { describe, expect, test } from "vitest";
import { readElectionFile } from "./read.js";

const HEAD = "title: T\ntimezone: UTC\nopens: 2040-03-01 09:00\ncloses: 2040-03-05 17:00\n";
/** The contest's settings begin in line 8, and the election's follow them. */
const read = (settings, more = "", options = "[A, B, C]") =>
  readElectionFile(
    Buffer.from(
      `${HEAD}contests:\n  - title: X\n    options: ${options}\n    ${settings.replaceAll("; ", "\n    ")}\n${more}`,
    ),
  );
const contestOf = (...file) => read(...file).draft.contests[0];
const gradesOf = (settings) => contestOf(settings).grades.map(({ en }) => en);
const codesOf = (list) => list.map(({ code }) => code);

test.for([
  ["type: ranked", { method: "irv", choose: { min: 0, max: 3 } }],
  ["type: Ranked choice; seats: 2", { type: "ranked", method: "stv", choose: { min: 0, max: 3 } }],
  ["type: ranked; method: Instant run-off voting", { method: "irv" }],
  ["type: ranked; method: Condorcet", { method: "schulze" }],
  ["method: scottish-stv", { type: "ranked", method: "stv" }],
  ["type: Meek's method", { type: "ranked", method: "meek" }],
  ["type: ranked; ranks: 2", { choose: { min: 0, max: 2 } }],
  ["type: ranked; choose: at least 2; blank: yes", { choose: { min: 2, max: 3 }, blank: true }],
  ["type: ranked; blank: true", { choose: { min: 1, max: 3 }, blank: true }],
  [
    "type: score; blank: true; write-ins: false",
    { method: "total", choose: { min: 0, max: 3 }, grades: { length: 6 } },
  ],
  ["type: score; method: Majority Judgement", { method: "majority-judgment", grades: { 5: { en: "Excellent" } } }],
  ["write-ins: true", { writeIns: 1, choose: { max: 1 } }],
  ["Write_ins: yes; seats: 4", { writeIns: 3, choose: { max: 4 } }],
  ["write-ins: 1; seats: 2", { writeIns: 1 }],
  ["type: approval; write-ins: true", { writeIns: 3, choose: { max: 6 } }],
  ["ties: By lot", { ties: "lot" }],
])("reads %s", ([settings, expected]) => {
  const contest = contestOf(settings);
  expect({ ...contest, grades: { ...contest.grades, length: contest.grades?.length } }).toMatchObject(expected);
});

test.for([
  ["type: rankde; ranks: 2", 8, "type", "misspelt-keyword"],
  ["type: ranked; method: schultze", 9, "method", "misspelt-keyword"],
  ["type: ranked; ranks: all", 9, "ranks", "all-is-unclear"],
  ["type: ranked; places: 2", 9, "places", "misspelt-setting"],
  ["type: score; method: stv", 9, "method", "not-one-of"],
  ["type: ranked; method: irv; seats: 2", 10, "seats", "irv-with-seats"],
  ["type: ranked; ranks: 4", 9, "ranks", "more-choices-than-options"],
  ["type: ranked; ranks: 2; choose: 2", 10, "choose", "ranks-and-choose"],
  ["type: ranked; write-ins: true", 9, "write-ins", "write-ins-need-choices"],
  ["type: ranked; majority: 2/3", 9, "majority", "majority-beside-method"],
  ["type: ranked; blank: None of the above", 9, "blank", "blank-without-name"],
  ["type: ranked; reopen: true; none-of-the-above: true", 10, "none-of-the-above", "reopen-twice"],
  ["type: ranked; ron: true", 9, "ron", "misspelt-setting"],
  ["type: score; choose: 2", 9, "choose", "choose-in-score"],
  ["type: score; grades: 1-5", 9, "grades", "grades-not-from-zero"],
  ["type: score; grades: [0 stars, 5 stars]", 9, "grades", "grades-not-from-zero"],
  ["type: score; grades: 0-100", 9, "grades", "bad-grades"],
  ["type: score; grades: 5", 9, "grades", "bad-grades"],
  ["ranks: 2", 8, "ranks", "only-for-types"],
  ["reopen: true", 8, "reopen", "reopen-needs-ranks"],
  ["write-ins: 2", 8, "write-ins", "more-names-than-choices"],
  ["write-ins: some", 8, "write-ins", "bad-write-ins"],
  ["write-ins: true; ties: lot", 9, "ties", "lot-with-write-ins"],
  ["ties: chair", 8, "ties", "not-one-of"],
  ["type: ranked\nmax-weight: 2", 8, "type", "weights-in-shuffled-contest"],
  ["write-ins: true\nscheme: return-codes", 8, "write-ins", "not-with-return-codes"],
])("refuses %j", ([settings, line, key, code]) => {
  expect(read(settings).problems).toMatchObject([{ line, path: ["contests", 0, key], code }]);
});

test("the election's lot goes to each contest that can have one, and does not refuse it", () => {
  const ties = ["type: score", "ties: report", "write-ins: true"].map((own) => contestOf(own, "ties: lot").ties);
  expect(ties).toEqual(["lot", undefined, undefined]);
});

test("write-ins need no candidate", () => {
  expect(read("write-ins: true", "", "[]").problems).toMatchObject([{ code: "write-ins-alone" }]);
  expect(contestOf("write-ins: true; blank: true", "", "").options).toMatchObject([{ blank: true }]);
});

test.for([
  ["type: ranked", "ffdhe3072"],
  ["write-ins: true", "ffdhe3072"],
  ["type: schulze", "electionguard4096"],
  ["type: score", "electionguard4096"],
])("with exp-servers, %s gets the group %s", ([settings, group]) => {
  expect(read(settings).draft.group).toBe("ristretto255");
  expect(read(settings, "exp-servers: [https://a.example, https://b.example]").draft.group).toBe(group);
});

describe("an option that leaves its seats empty", () => {
  test("is built in, in the election's languages", () => {
    expect(contestOf("type: ranked; Re-open: true", "languages: [en, fr]")).toMatchObject({
      choose: { max: 4 },
      options: [{}, {}, {}, { id: "reopen", name: { fr: "Rouvrir les candidatures" }, reopen: true }],
    });
  });

  test.for(["RON", "R.O.N.", "Reopen Nominations (RON)", "None of the Above", "NOTA", "{ name: Z, reopen: true }"])(
    "is recognised in %s",
    (option) => {
      expect(contestOf("type: stv", "", `[A, ${option}]`).options.map(({ reopen }) => reopen)).toEqual([
        undefined,
        true,
      ]);
    },
  );

  test("may be a person", () => {
    const { draft, warnings } = read("type: stv", "", "[Ron, Ronald, { name: RON, id: r, reopen: false }]");
    expect(draft.contests[0].options.filter(({ reopen }) => reopen)).toEqual([]);
    expect(warnings).toMatchObject([{ code: "reopen-or-person", params: { name: "Ron" } }]);
  });
});

test.for([
  ["[Poor, So-so, Good]", "Good", []],
  ["[Excellent, Good, So-so, Reject]", "Excellent", []],
  ["Très bien, Passable, à rejeter", "Très bien", []],
  ["[1 Sehr gut, 2 Gut, 3 Mangelhaft]", "1 Sehr gut", []],
  ["10 to 0", "10", []],
  ["-2 to 2", "2", []],
  ["1 to 6", "6", ["grades-order-guessed"]],
  ["[A, B, C]", "A", ["grades-order-guessed"]],
  ["[Cold, Warm]", "Warm", ["grades-order-guessed"]],
  ["{ best-first: [Cold, Warm] }", "Cold", []],
  ["{ worst-first: [Good, Bad] }", "Bad", ["grades-order-odd"]],
])("of the grades %s, the best is %s", ([grades, best, warnings]) => {
  const settings = `type: majority judgment; grades: ${grades}`;
  expect([gradesOf(settings).at(-1), codesOf(read(settings).warnings)]).toEqual([best, warnings]);
});

test("an abstention among ranked options gets a warning, since it could win", () => {
  expect(codesOf(read("type: ranked", "", "[A, B, Abstain]").warnings)).toContain("abstention-can-win");
});
