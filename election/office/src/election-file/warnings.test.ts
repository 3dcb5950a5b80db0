import { expect, test } from "vitest";
import { readElectionFile } from "./read.js";
import { warningsOf } from "./warnings.js";
import { starterFile } from "./starter.js";

const NOW = new Date("2027-02-08T23:30:00Z");
const starter = starterFile("homomorphic", "Europe/Zurich", NOW);
const draftOf = (text) => readElectionFile(Buffer.from(text)).draft;

test.for(["homomorphic", "mixed", "return-codes"])("the starter file for %s has nothing to warn of", (scheme) => {
  const draft = draftOf(starterFile(scheme, "Europe/Zurich", NOW));
  expect(draft).toMatchObject({ scheme, opens: "2027-03-02T08:00:00.000Z", guardians: { count: 3, quorum: 2 } });
  expect(warningsOf(draft, NOW)).toEqual([]);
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
  ["quorum: 2", "quorum: 3", "All 3 guardians"],
  ["{ count: 3, quorum: 2 }", "1", "A single guardian"],
  ["17:00", "24:00", "2027-03-09 23:59 is clearer"],
  ["17:00", "12:00", "noon"],
  ["2027-03-02", "2027-02-01", "The opening time has passed"],
  [/2027-03/g, "2026-03", "The closing time has passed"],
  ["2027-03-09", "2027-03-02", "only 8 hours"],
  ["# languages", "languages", 'no text in de for the title of the election, the title of "statutes"'],
  ["seats: 2", "", "has 1 seat, but a voter may choose up to 2"],
  ["min: 1", "min: 0", "can also be left empty"],
  ["majority: 2/3", "majority: 66.7%", "write 2/3"],
  ["majority: 2/3", "majority: 1/3", "below half"],
  ["type: approval", "type: approval\n    majority: absolute", "counts empty ballots"],
  ["blank: true\n    options", "blank: None of the above\n    options", "list it under options"],
  ["- Bo Example", "- { id: other, name: Ada Example }", 'two options named "Ada Example"'],
])("warns of %s changed to %s", ([old, changed, warning]) => {
  expect(warningsOf(draftOf(starter.replace(old, changed)), NOW)).toEqual([expect.stringContaining(warning)]);
});

test.for(["Abstain", "Blank ballot", "Enthaltung", "Vote blanc", "Abstención"])("a blank may be called %s", (name) => {
  expect(warningsOf(draftOf(starter.replaceAll("blank: true", `blank: ${name}`)), NOW)).toEqual([]);
});
