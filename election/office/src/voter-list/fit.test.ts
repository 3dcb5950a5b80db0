import { Buffer } from "node:buffer";
import { expect, test } from "vitest";
import { fitToElection } from "./fit.js";
import { readVoterList } from "./read.js";

const NORTH = { id: "north", name: { en: "The North", de: "Norden" }, contests: ["board"] };
const SOUTH = { id: "south", contests: ["board"] };
const ELECTION = {
  scheme: "homomorphic",
  group: "ristretto255",
  contests: [{ id: "board" }],
  maxWeight: 5,
  languages: ["en", "de-CH"],
  voterGroups: [NORTH, SOUTH],
  credentials: [{ kind: "code" }],
};

const unpacked = (list) => ({ ...list, voters: [...list.voters], problems: [...list.problems] });

/** Each row is a group, a weight and a language. */
async function fit(rows, changes = {}) {
  const lines = ["email,group,weight,language", ...rows.map((row, i) => `m${i}@example.org,${row}`)];
  return unpacked(fitToElection(await readVoterList(Buffer.from(lines.join("\n"))), { ...ELECTION, ...changes }));
}
const times = (count, row) => Array(count).fill(row);
const problem = (line, code, params = {}) => ({ line, code, params: expect.objectContaining(params) });

test("groups are found by id or name, and misfits join the problems in order", async () => {
  const list = await fit(["NORTH,1", "west,1", "norden,5", "south,x", ",1", "the north,1", "South,6"]);
  expect(list.voters.map(({ group }) => group)).toEqual(["north", "north", "north"]);
  expect(list.problems).toEqual([
    problem(3, "unknown-group", { group: "west", names: ["north", "south"] }),
    problem(5, "bad-weight"),
    problem(6, "no-group"),
    problem(8, "weight-above-maximum", { maxWeight: 5 }),
  ]);
  expect(list.rows).toBe(7);
});

test("a name that two groups have is not guessed", async () => {
  const { problems } = await fit(["Norden,1"], { voterGroups: [NORTH, { ...NORTH, id: "far-north" }] });
  expect(problems).toEqual([problem(2, "ambiguous-group")]);
});

test("the only group takes everyone, and says so if the list has several", async () => {
  const { voters, notes } = await fit([...times(5, "a,1"), ...times(5, ",1")], { voterGroups: [SOUTH] });
  expect(voters.map(({ group }) => group)).toEqual(times(10, "south"));
  expect(notes).toEqual([{ code: "groups-ignored", params: {} }]);
});

test("weights need the homomorphic scheme, and a total that can be decrypted", async () => {
  expect((await fit(["south,2"], { scheme: "mixed", maxWeight: 1 })).problems).toEqual([
    problem(2, "weight-in-shuffled-election"),
  ]);
  expect((await fit(times(2, "south,6000000000"), { maxWeight: 1e10 })).problems).toEqual([
    problem(3, "total-weight-above-limit"),
  ]);
});

test("a language becomes one of the election's tags, or none", async () => {
  const written = ["DE", "de_ch", "de-AT", "Deutsch", "allemand", "ger", "Inglés", "", "fr", "?"];
  const { voters, notes } = await fit(written.map((language) => `south,1,${language}`));
  expect(voters.map(({ language }) => language)).toEqual([...times(6, "de-CH"), "en", "", "", ""]);
  expect(notes[0]).toMatchObject({ code: "unknown-languages", params: { names: ["fr", "?"] }, lines: [10, 11] });
});

test("a small group is warned of where its votes are counted apart", async () => {
  const rows = [...times(10, "north,1"), ...times(9, "south,1")];
  const warning = (code) => [{ code, params: expect.objectContaining({ group: "south", count: 9 }) }];
  const ownContest = { voterGroups: [NORTH, { id: "south", contests: ["board", "delegate"] }] };
  expect((await fit(rows)).notes).toEqual([]);
  expect((await fit(rows, ownContest)).notes).toEqual(warning("few-voters-in-contest"));
  expect((await fit(rows, { scheme: "mixed" })).notes).toEqual(warning("few-voters-shuffled"));
  expect((await fit([...rows, "south,1"], { ...ownContest, scheme: "mixed" })).notes).toEqual([]);
});

test("a weight that one or two voters have is warned of", async () => {
  const { notes } = await fit([...times(2, "south,4"), ...times(3, "south,2"), ...times(10, "north,1")]);
  expect(notes).toMatchObject([{ code: "rare-weights", params: { names: ["4"] }, lines: [2, 3] }]);
});

async function fitFile(file, options, changes) {
  const election = { ...ELECTION, voterGroups: [SOUTH], ...changes };
  return unpacked(fitToElection(await readVoterList(Buffer.from(file), options), election, options));
}

test.each([
  ["no such column", "id,name\na,Ada\nb,Bo", undefined],
  ["an empty column", "id,weight\na,\nb,", undefined],
  ["an unknown heading", "id,Postcode,Plots\na,8001,2\nb,8002,5", 3],
  ["no header", "a@example.org,ada\nb@example.org,bo", undefined],
  ["JSON with another key", '{"login":"a","plots":2}\n{"login":"b","plots":5}', 2],
])("in an election with weights, a list with %s is a problem, unless all are to count 1", async (_, file, column) => {
  expect((await fitFile(file)).problems).toEqual([problem(1, "missing-column", { role: "weight", column })]);
  const equal = await fitFile(file, { columns: { weight: "none" } });
  expect([equal.voters.map(({ weight }) => weight), equal.problems]).toEqual([[1, 1], []]);
  expect((await fitFile(file, {}, { maxWeight: 1 })).problems).toEqual([]);
});

test("where no column gives the groups, the problem names the one that could", async () => {
  const { problems } = await fitFile("id,weight,Town,Region\na,1,X,north\nb,1,Y,South", {}, ELECTION);
  expect(problems).toEqual([2, 3].map((line) => problem(line, "missing-column", { role: "group", column: 4 })));
});

test("where certificates are matched by address, each voter needs one of their own in ASCII", async () => {
  const file = "id,email\n1,ada@example.org\n2,\n3,ADA@example.org\n4,zoë@example.org";
  const by = (identity) => fitFile(file, {}, { maxWeight: 1, credentials: [{ kind: "certificate", identity }] });
  expect((await by("email")).problems).toEqual([
    problem(3, "certificate-needs-email"),
    problem(4, "repeated-identity", { line: 2 }),
    problem(5, "certificate-needs-ascii"),
  ]);
  expect((await by("uid")).problems).toEqual([]);
});
