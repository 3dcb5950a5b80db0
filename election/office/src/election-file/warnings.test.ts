import { expect, test } from "vitest";
import { readElectionFile } from "./read.js";
import { findWarnings } from "./warnings.js";
import { starterFile } from "./starter.js";

const NOW = new Date("2027-02-08T23:30:00Z");
const starter = starterFile("homomorphic", "Europe/Zurich", NOW);
const draftOf = (text) => readElectionFile(Buffer.from(text), undefined, NOW).draft;

test.for(["homomorphic", "mixed", "return-codes"])("the starter file for %s has nothing to warn of", async (scheme) => {
  const draft = draftOf(starterFile(scheme, "Europe/Zurich", NOW));
  expect(draft).toMatchObject({ scheme, opens: "2027-03-02T08:00:00.000Z", guardians: { count: 3, quorum: 2 } });
  expect(await findWarnings(draft, NOW)).toEqual([]);
});

test("exp-servers are warned of beside a curve only", async () => {
  const outsourced = `${starter}exp-servers: [https://a.example, https://b.example]\n`;
  expect(await findWarnings(draftOf(outsourced), NOW)).toEqual([]);
  expect(await findWarnings(draftOf(`${outsourced}group: p256`), NOW)).toEqual([
    { code: "exp-servers-on-curve", params: { group: "p256" } },
  ]);
});

test("the starter file's commented settings work, and it needs no known zone", () => {
  const text = starterFile("homomorphic", "Etc/Unknown", NOW).replace(/^# (?=[a-z-]+:( [^a-z]| secr|$)| {2}-)/gm, "");
  expect(draftOf(text)).toMatchObject({
    timezone: "UTC",
    maxWeight: 10,
    languages: ["en", "de"],
    voterGroups: [{}, {}],
  });
});

test.for([
  ["quorum: 2", "quorum: 3", "all-guardians-needed", { count: 3 }],
  ["{ count: 3, quorum: 2 }", "1", "single-guardian"],
  ["17:00", "24:00", "closes-at-midnight", { clearer: "2027-03-09 23:59" }],
  ["17:00", "12:00", "closes-at-noon"],
  ["2027-03-02", "2027-02-01", "opens-in-the-past"],
  [/2027-03/g, "2026-03", "closes-in-the-past"],
  ["2027-03-09", "2027-03-02", "short-voting-period", { count: 8, unit: "hour" }],
  [
    "# languages",
    "languages",
    "missing-translations",
    { language: "de", names: ["title", "statutes > title", "board > title"], more: 2 },
  ],
  [/opens: .*\ncloses: .*/, "opens: now\ncloses: 2027-02-09 01:00", "short-voting-period", { count: 30 }],
  ["# minimum-ballots: 3", "minimum-ballots: 2", "two-ballots-shown"],
  ["# minimum-ballots: 3", "minimum-ballots: 1\nmax-weight: 5", "lone-ballot-shown", { isWeighted: true }],
  ["# weighted-totals: covered", "weighted-totals: always", "totals-without-weights"],
  ["# weighted-totals: covered", "weighted-totals: always\nmax-weight: 5", "totals-may-show-votes"],
  ["seats: 2", "", "choices-differ-from-seats", { seats: 1, max: 2, isAbove: true }],
  ["min: 1", "min: 0", "empty-beside-blank"],
  ["majority: 2/3", "majority: 66.7%", "nearly-two-thirds"],
  ["majority: 2/3", "majority: 1/3", "majority-below-half"],
  ["type: approval", "type: approval\n    majority: absolute", "majority-counts-empty-ballots"],
  ["blank: true\n    options", "blank: None of the above\n    options", "blank-named-as-choice"],
  ["- Bo Example", "- { id: other, name: Ada Example }", "same-option-names", { name: "Ada Example" }],
])("warns of %s changed to %s", async ([old, changed, code, params = {}]) => {
  expect(await findWarnings(draftOf(starter.replace(old, changed)), NOW)).toMatchObject([{ code, params }]);
});

test("weights are warned of for each kind of contest", async () => {
  expect(await findWarnings(draftOf(starter.replace("# max-weight", "max-weight")), NOW)).toEqual([
    { code: "weights-may-bar-opening", params: { names: ["board", "venue"], more: 0 } },
    { code: "weights-may-hide-counts", params: { names: ["statutes"], more: 0 } },
  ]);
});

test.for(["opens: now\ncloses: 2027-03-09 17:00", "opens: on cue\ncloses: 2027-02-09 01:00"])(
  "%j has nothing to warn of",
  async (times) => {
    const draft = draftOf(starter.replace(/opens: .*\ncloses: .*/, times));
    expect(await findWarnings(draft, new Date(NOW.getTime() + 59_000))).toEqual([]);
  },
);

test.for(["Abstain", "Blank ballot", "Enthaltung", "Vote blanc", "Abstención"])(
  "a blank may be called %s",
  async (name) => {
    expect(await findWarnings(draftOf(starter.replaceAll("blank: true", `blank: ${name}`)), NOW)).toEqual([]);
  },
);
