import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readElectionFile } from "./election-file.js";

const example = readFileSync(new URL("../../../examples/board-election.yaml", import.meta.url), "utf8");
const read = (text, encoding = "utf8") => readElectionFile(Buffer.from(text, encoding));

test("fills in the defaults, and reads times in the file's zone", () => {
  expect(read(example).draft).toMatchObject({
    languages: ["en"],
    title: { en: "Board election 2027" },
    opens: "2027-03-01T08:00:00.000Z",
    scheme: "homomorphic",
    group: "electionguard4096",
    voterGroups: [{ id: "all", contests: ["statutes", "board"] }],
    contests: [
      { seats: 1, choose: { min: 0, max: 1 }, options: [{ id: "yes", name: { en: "Yes" } }, { id: "no" }] },
      { seats: 2 },
    ],
  });
});

test("ids and names that look like other things stay text", () => {
  const { draft } = read(example.replace("id: ada, name: Ada Example", "id: 007, name: null"));
  expect(draft.contests[1].options[0]).toEqual({ id: "007", name: { en: "null" } });
});

test("a file gives the same election however it is saved", () => {
  const text = example.replace("Ada Example", "Zoë O’Neil");
  const saved = [
    read(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    read(text.replaceAll("\n", " \r")),
    read(`\ufeff${text}`, "utf16le"),
    read(text.replaceAll("title: ", "title:\u00a0").replace("2027-03-01", "2027/03/01")),
    read(text.replace("’", "\x92"), "latin1"),
    read(text.normalize("NFD").replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length))),
  ];
  expect(read(text).draft.contests[1].options[0].name.en).toBe("Zoë O’Neil");
  for (const result of saved) expect(result).toEqual(read(text));
});

test.for([
  ["2027-03-01 09:00", "2027-10-31 02:30+01:00", "2027-10-31T01:30:00.000Z"],
  ["2027-03-01 09:00", "2027-07-01T24:00", "2027-07-01T22:00:00.000Z"],
  ["2027-03-01 09:00", "2027-7-1 9:05:00Z", "2027-07-01T09:05:00.000Z"],
])("reads a time, case %#", ([old, time, instant]) => {
  expect(read(example.replace(old, time).replace("2027-03-08", "2028-03-08")).draft.opens).toBe(instant);
});

test.for([
  ["2027-03-08 17:00", "2027-03-28 02:30", 4, "skip"],
  ["2027-03-08 17:00", "2027-10-31 02:30", 4, "twice"],
  ["2027-03-08 17:00", "2027-02-30 10:00", 4, "no such date"],
  ["2027-03-08 17:00", "08/03/2027 5pm", 4, "like 2027-03-01 09:00"],
  ["2027-03-08 17:00", "2027-01-08 17:00", 4, "must close after it opens"],
  ["Europe/Zurich", "Zurich", 2, "not a time zone"],
  ["quorum: 2", "quorum: 1", 5, "more than half"],
  ["quorum: 2", "quorum: two", 5, "whole number"],
  ["contact:", "contakt:", 6, "no such setting"],
  ["contact: secretary@example.org", "exp-servers: [http://a.example, https://b.example]", 6, "HTTPS"],
  ["contact: secretary@example.org", "group: modp", 6, "ristretto255"],
  [
    "contact: secretary@example.org",
    "voter-groups: [{ id: a, contests: [board, statutes, bord] }]",
    6,
    'no contest "bord"',
  ],
  ["    title: Who should sit on the board?\n", "", 11, "title: This is missing"],
  ["seats: 2", "seets: 2", 11, "seets"],
  ["max: 2", "max: 4", 14, "only 3 options"],
  ["id: cy", "id: Bo", 18, '"Bo" is used twice'],
  ["name: Bo Example", "name: { de: Bo, en: Bo }", 17, "de is not among"],
  ["    seats: 2", "    seats: 2\n    seats: 3", 14, "unique"],
])("names the line and the cause of a mistake: %s to %s", ([old, mistake, line, cause]) => {
  expect(read(example.replace(old, mistake)).problems).toEqual([{ line, message: expect.stringContaining(cause) }]);
});

test("any damage gives an election or problems, never an exception", () => {
  const junk = fc.constantFrom(
    "",
    "[",
    "{",
    ": ",
    "\n",
    "&a ",
    "*a",
    "- ",
    "? ",
    "\t",
    "!!set ",
    "__proto__: {}\n",
    "<<: ",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(example.length), fc.nat(40), junk), { maxLength: 3 }), (cuts) => {
      const result = read(
        cuts.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), example),
      );
      expect(result.draft ?? result.problems[0].line).toBeTruthy();
    }),
    { numRuns: 400 },
  );
  for (const text of ["", "[".repeat(100_000), "a: &a [*a]", "x".repeat(3 * 2 ** 20)])
    expect(read(text).problems[0].line).toBe(1);
});
