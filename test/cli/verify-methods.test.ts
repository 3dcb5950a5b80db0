/** What `ostrakon verify` says and writes of ranked and score contests and of write-ins. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";
import { linesOfBoard, startMemoryStage } from "../support/election.js";
import { countEveryMethod, WRITTEN } from "../support/every-method.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const folder = scratchFolder();
const stage = await startMemoryStage("verify methods");
afterAll(() => stage.stop().then(folder.remove));

const at = (...names) => join(folder.path, ...names);
const verify = (record, ...flags) => ostrakonInProcess(["verify", at(record), ...flags]);
const tableIn = (...names) => parse(readFileSync(at(...names)), { bom: true });

let json;
beforeAll(async () => {
  const { simulated, merge } = await countEveryMethod(stage);
  const save = async (name) => writeFileSync(at(name), (await linesOfBoard(stage, simulated)).join("\n"));
  await save("waiting.txt");
  await merge();
  await save("record.txt");
  const flags = ["--json", "--counts", at("out"), "--blt", at("out"), "--csv", at("votes.csv")];
  json = JSON.parse((await verify("record.txt", ...flags)).stdout);
});

test("a record that waits for the office's merge says so", async () => {
  const { status, stdout } = await verify("waiting.txt");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/waits for the election's office.*"welfare"/)]);
  const verdict = JSON.parse((await verify("waiting.txt", "--json")).stdout);
  expect(verdict).toMatchObject({ reason: "incomplete", awaitsMerge: ["welfare"] });
});

test("the outcomes are given as JSON and in words", async () => {
  const won = (...elected) => ({ verdict: "ranked", elected, tied: [] });
  const written = `write-in:${WRITTEN}`;
  expect(json.outcomes).toEqual({
    council: won("council0", "council1"),
    motto: won("motto0"),
    charity: won("charity0"),
    venue: won("venue0"),
    welfare: { ...won(written), withoutMerge: { elected: [], tied: ["welfare0", written] } },
  });
  const { stdout } = await verify("record.txt");
  for (const said of [
    "Round 1: council 0 has reached the quota of 3, and wins.",
    "Ballots that count: 6. Blank, or only for withdrawn options: 1.",
    json.lot,
    "There is a cycle: motto 0 loses to motto 2 by 3 to 4",
    `${JSON.stringify(WRITTEN)} (written in) wins.\n  NOTE: The office changed this outcome`,
    '"welfare 0" (written in)\n',
    '"__proto__" (1)',
  ])
    expect(stdout).toContain(said);
});

test("every contest's counts are written as CSV, and the shuffled votes with their ranks", () => {
  const names =
    "1-council.blt 1-council.csv 2-motto.csv 3-charity.csv 4-venue.csv 5-welfare.csv 5-welfare.spellings.csv";
  expect(readdirSync(at("out")).sort()).toEqual(names.split(" "));
  expect(tableIn("out", "2-motto.csv")[1]).toEqual(["motto0", "motto 0", "", "won", "7", "", "5", "3"]);
  expect(tableIn("out", "5-welfare.csv")[1]).toEqual([`write-in:${WRITTEN}`, `'${WRITTEN}`, "", "won", "3"]);
  const [header, ...votes] = tableIn("votes.csv");
  expect(header).toHaveLength(3 + 5 + 1);
  expect(votes.map((row) => row.slice(3, 8).join(""))).toContain("23010");
});

test("an exported BLT file recounts to the same rounds", async () => {
  const { stdout } = await ostrakonInProcess(["count", at("out", "1-council.blt"), "--method", "stv", "--json"]);
  const { elected, rounds } = JSON.parse(stdout);
  expect(elected).toEqual(["council 0", "council 1"]);
  const totals = (round) => [0, 1, 2, 4].map((j) => round.totals[j] ?? round.totals[`council ${j}`]);
  expect(rounds.map(totals)).toEqual(json.details.council.count.rounds.map(totals));
});

test("an export that cannot be made is refused with its reason", async () => {
  expect(await verify("record.txt", "--counts", at("record.txt"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--counts names a folder"),
  });
  const summed = join(root, "test/formats/1/homomorphic/record");
  expect(await ostrakonInProcess(["verify", summed, "--blt", at("old"), "--counts", at("old")])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Wrote .*\.csv\n[^]*--blt has nothing to write/),
  });
});
