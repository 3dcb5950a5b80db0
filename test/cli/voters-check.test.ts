import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";

const MEMBERS = join(root, "examples/members.csv");
const ELECTION = join(root, "examples/board-election.yaml");
const folder = scratchFolder();
afterAll(folder.remove);

const check = (...args) => ostrakonInProcess(["voters", "check", ...args]);

function saved(text) {
  const file = join(folder.path, "list.csv");
  writeFileSync(file, text);
  return file;
}

test("the example list fits the example election, and the guess is shown", async () => {
  const { status, stdout } = await check(MEMBERS, "--election", ELECTION);
  expect(status).toBe(0);
  expect(stdout).toContain("text in utf-8, delimiter comma, header in line 1");
  expect(stdout).toMatch(/Member no\. +id\n/);
  expect(stdout).toMatch(/001 +ada@example.org +Ada Example/);
  expect(stdout).toMatch(/12 rows read: 12 voters, and 0 problems\.\n\nNext: .*voters import/);
});

test("JSON has every voter and problem, and problems give status 1", async () => {
  const rows = Array.from({ length: 5001 }, (_, i) => `0${i},`);
  const { status, stdout } = await check(saved(["id,weight", ...rows, "x,-1"].join("\n")), "--json");
  const { voters, problems, notes, noteCodes } = JSON.parse(stdout);
  expect([status, voters.length, problems]).toEqual([
    1,
    5001,
    [{ line: 5003, code: "bad-weight", params: { text: "-1" }, message: expect.stringContaining('"-1"') }],
  ]);
  expect(notes[0]).toMatch(/^An empty weight counts as 1: lines 2, 3, .*4,993 more/);
  expect(noteCodes[0]).toMatchObject({ code: "empty-weights", lines: { length: 5001 } });
  expect(voters[7]).toMatchObject({ id: "07", email: "", name: "", weight: 1 });
  expect(JSON.parse((await check(saved("id,weight\nx,-1"), "--json")).stdout).voters).toEqual([]);
});

test("flags override the guess, and the election's limits apply", async () => {
  const flags = ["--delimiter", "tab", "--header", "0", "--column", "weight=2", "--column", "name=3"];
  const { status, stdout } = await check(
    saved("a@example.org\t1\t\x1b[2JAda\nb@example.org\t2"),
    ...flags,
    "--election",
    ELECTION,
  );
  expect(status).toBe(1);
  expect(stdout).toContain("list.csv:2: The weight 2 is above the election's max-weight of 1");
  expect(stdout).toContain("[2JAda");
  expect(stdout).not.toContain("\x1b");
});

test("rows that fail alike are told once", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => `m${i},${i < 59 ? 2 : "x"}`);
  const { stdout } = await check(saved(["id,weight", ...rows].join("\n")), "--election", ELECTION);
  expect(stdout.match(/^.*list\.csv:\d.*/gm)).toEqual([
    expect.stringMatching(/:2: The weight 2 .*likewise in 58 more rows/),
    expect.stringMatching(/:61: The weight "x"/),
  ]);
});

const owners = (...weights) => ["id,weight", ...weights.map((weight, i) => `m${i},${weight}`)].join("\n");
const COVERED = [...Array(120).fill(1), 2];

test.for([
  ["equal weights", "approval", [7, 7, 7], []],
  ["weights that are covered ten times over", "approval", COVERED, []],
  ["a motion with such weights", "yes-no", COVERED, []],
  ["weights that are not", "approval", COVERED.slice(1), ["roll-bars-opening"]],
  ["a motion with those", "yes-no", COVERED.slice(1), ["roll-hides-counts"]],
  ["a motion with large weights", "yes-no", [50_000, 30_001, 20_000], ["roll-too-heavy"]],
  ["totals that are always published", "approval", [1, 2, 3], [], "weighted-totals: always"],
  ["fewer voters than the minimum", "yes-no", [1, 2], ["roll-too-small"]],
])("what secrecy means for %s is said early", async ([, type, weights, codes, setting = ""]) => {
  const election = join(folder.path, "owners.yaml");
  const head = "title: Owners\ntimezone: UTC\nopens: now\ncloses: 2099-01-01 17:00\nmax-weight: 50000";
  const options = type === "approval" ? ", options: [Red, Slate]" : "";
  writeFileSync(election, `${head}\ncontests: [{ title: Roof, type: ${type}${options} }]\n${setting}`);
  const args = [saved(owners(...weights)), "--election", election];
  const { warnings, warningCodes } = JSON.parse((await check(...args, "--json")).stdout);
  expect(warningCodes).toMatchObject(codes.map((code) => ({ code, params: { names: ["roof"] } })));
  const { status, stdout } = await check(...args);
  expect([status, stdout.match(/(?<=^Warning: ).*/gm) ?? []]).toEqual([0, warnings]);
  expect(stdout.includes("voters import")).toBe(!/cannot open/.test(warnings.join()));
});

test.each([
  [() => [join(folder.path, "missing.csv")], "system-error", "no such file"],
  [() => [folder.path], "usage", "is a folder"],
  [() => [saved("")], "empty-list", "is empty"],
  [() => [MEMBERS, "--column", "age=2"], "usage", "The meanings are"],
])("an unusable file or call gives status 2 and an error (%#)", async (args, code, words) => {
  const { status, stdout, stderr } = await check(...args(), "--json");
  expect([status, JSON.parse(stdout).error.code, stderr]).toEqual([2, code, expect.stringContaining(words)]);
});
