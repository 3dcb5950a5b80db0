import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { hex } from "../support/electionguard-1/arithmetic.js";
import { jsonOf, saveRecord } from "../support/electionguard-1/files.js";
import { withValue } from "../support/json-trees.js";
import { sampleManifest } from "../support/electionguard-1/manifest.js";
import { COUNTS, writeRecord } from "../support/electionguard-1/record.js";
import { vectorsFolder } from "../support/vectors.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const scratch = scratchFolder();
beforeAll(computeWithoutWorkers);
afterAll(scratch.remove);
const honest = writeRecord();
const saved = (record, ...path) => saveRecord(record, join(scratch.path, ...path));

async function verify(folder) {
  const { status, stdout } = await ostrakonInProcess(["verify", folder, "--json"]);
  return { status, stdout, verdict: JSON.parse(stdout) };
}

test.skipIf(!vectorsFolder)("the record that electionguard 1.4.0 wrote is valid", async () => {
  const { status, verdict } = await verify(join(vectorsFolder, "electionguard/record-1.4.0"));
  expect(status).toBe(0);
  expect(verdict.counts).toEqual({ c0: { "c0-s0": 2, "c0-s1": 1 }, c1: { "c1-s0": 2, "c1-s1": 1, "c1-s2": 2 } });
  expect(verdict).toMatchObject({ ballots: { cast: 3, spoiled: 1 }, guardians: { present: 2 }, warnings: [] });
});

test("a record as people save it gives the same result", async () => {
  const style = { indent: 2, number: (value) => `0000${hex(value).toLowerCase()}` };
  const files = Object.entries(honest).flatMap(([path, json]) => [
    [path, `\ufeff${jsonOf(json, style).replaceAll("\n", "\r\n")}\r\n`],
    [path.replace(/[^/]+$/, "._$&"), Buffer.from([0, 5, 22, 7])],
    [path.replace(/[^/]+$/, ".DS_Store"), Buffer.from([0, 0, 0, 1])],
    [path.replace(/[^/]+$/, "Thumbs.db"), Buffer.from([0xd0, 0xcf])],
  ]);
  saved(Object.fromEntries(files), "unpacked", "election record");
  saved({ "guardians/._a.json": "", "submitted_ballots/._a.json": "" }, "unpacked", "__MACOSX");
  const { status, verdict } = await verify(join(scratch.path, "unpacked"));
  expect(status).toBe(0);
  expect(verdict).toMatchObject({ valid: true, format: "electionguard-1", warnings: [] });
  expect(verdict.counts).toEqual(COUNTS);
  expect(verdict.caveats.join()).toMatch(/ambiguous.*names are left out.*bound to its ballot/);
});

test("an invalid record exits with 1, and names the file, the step and the cause", async () => {
  const path = ["tally.json", "contests", "mayor", "selections", "bo", "tally"];
  expect(await ostrakonInProcess(["verify", saved(withValue(honest, path, 3), "invalid")])).toMatchObject({
    status: 1,
    stdout:
      "The ElectionGuard 1.x record is NOT valid. " +
      'tally.json, step 10: In contest "mayor", option "bo": The value is not that of a tally of 3.\n',
  });
});

test("a huge file is refused unread", async () => {
  const folder = saved(honest, "huge");
  truncateSync(join(folder, "manifest.json"), 2 ** 33);
  expect(await verify(folder)).toMatchObject({ status: 1, verdict: { file: "manifest.json", reason: "too-large" } });
});

test.skipIf(process.platform === "win32")("a pipe in a file's place is not waited for", async () => {
  const folder = saved(honest, "pipe");
  rmSync(join(folder, "context.json"));
  execFileSync("mkfifo", [join(folder, "context.json")]);
  expect(await verify(folder)).toMatchObject({ status: 1, verdict: { file: "context.json", reason: "missing-file" } });
});

test("a path with no record, or with several, exits with 2", async () => {
  mkdirSync(join(scratch.path, "empty"));
  expect(await ostrakonInProcess(["verify", join(scratch.path, "empty")])).toMatchObject({ status: 2, stdout: "" });
  for (const name of ["one", "two"]) saved(honest, "several", name);
  const { status, stderr } = await ostrakonInProcess(["verify", join(scratch.path, "several")]);
  expect(status).toBe(2);
  expect(stderr).toContain("Name one of them: one, two.");
});

test("a record's texts stay text, and forge no output", async () => {
  const name = `\x1b[2J\x9b\u202e\u2028\r\n${" ".repeat(30)}99 votes`;
  const manifest = sampleManifest({ mayor: "__proto__", ada: "__proto__", name });
  const ballots = [{ id: "a", style: "town", chosen: ["__proto__"], state: 1 }];
  const record = writeRecord({ manifest, ballots, coordinates: { ["__proto__"]: 1, g2: 2, constructor: 3 } });
  const folder = saved({ ...record, "guardians/\x9b\u202e.txt": "" }, "hostile");
  const { verdict, stdout } = await verify(folder);
  const text = await ostrakonInProcess(["verify", folder]);
  expect(JSON.stringify(verdict.counts)).toContain('{"__proto__":{"__proto__":1,"bo":0},');
  expect(verdict.title).toBe(name);
  expect(text.stdout).toMatch(/^ {7}1 {2}"__proto__"/m);
  expect(text.stdout).toMatch(/Warnings:[^]*\.txt[^]*cannot show:[^]*ambiguous/);
  expect(text.stdout).not.toMatch(/ {2}99 votes/);
  expect((stdout + text.stdout).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
});
