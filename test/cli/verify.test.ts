/** What `ostrakon verify` says of withheld results and of the office's deeds. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { receiptFile } from "@ostrakon/protocol/verification";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";
import { contestOf, exampleDraft, linesOfBoard, plainRoll, startMemoryStage } from "../support/election.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { simulate } from "../support/simulation.js";
import { quickDraft, smallDraft } from "../support/voters.js";

beforeAll(takeAllShortcuts);

const folder = scratchFolder();
const stage = await startMemoryStage("verify");
afterAll(() => stage.stop().then(folder.remove));

const ALONE = { guardians: { count: 1, quorum: 1 } };
const CSV = join(folder.path, "votes.csv");
const [statutes, board] = exampleDraft().contests;

/** Saves the record and the receipt, and gives the command's answers in words and in JSON. */
async function verify(simulated, receipt, ...flags) {
  const [record, saved] = ["record.txt", "receipt.json"].map((name) => join(folder.path, name));
  writeFileSync(record, (await linesOfBoard(stage, simulated)).join("\n"));
  writeFileSync(saved, receiptFile(receipt, ""));
  const run = (...more) => ostrakonInProcess(["verify", record, "--receipt", saved, ...more]);
  const { status, stdout } = await run("--json");
  return { status, json: JSON.parse(stdout), words: await run(...flags) };
}

test("a motion gives only its outcome, and a contest with one ballot nothing", async () => {
  const contests = [{ ...statutes, type: "yes-no" }, board];
  const voterGroups = [
    { id: "owners", contests: ["statutes"] },
    { id: "tenants", contests: ["board"] },
  ];
  const roll = [...[3, 1, 1].map((weight) => ({ weight, group: "owners" })), { weight: 1, group: "tenants" }];
  const draft = quickDraft("homomorphic", { ...ALONE, contests, voterGroups, maxWeight: 3, minimumBallots: 3 });
  const simulated = await simulate(stage, draft, roll);
  const { voters } = simulated;
  for (const [i, answer] of ["yes", "no", "no"].entries()) await simulated.vote(voters[i], { statutes: [answer] });
  const receipt = await simulated.vote(voters[3], { board: ["ada"] });
  await simulated.count([1]);

  const { status, json, words } = await verify(simulated, receipt);
  expect([status, json.counts, json.withheld, json.outcomes]).toEqual([
    0,
    {},
    { statutes: "weights", board: "too-few-ballots" },
    { statutes: { verdict: "accepted", elected: ["yes"], tied: [] } },
  ]);
  expect(words.stdout).toMatch(/statutes\?\n {2}Accepted\. The numbers of votes were never decrypted\./);
  expect(words.stdout).toMatch(/board\?\n {2}The result is withheld.*\n {2}With fewer than 3 ballots/);
  expect(words.stdout).not.toContain("Ada Example");
});

test("a withdrawn option does not win, an annulled receipt says so, and the CSV has a row for each vote", async () => {
  const contests = [contestOf("a", 2, 1, 1), contestOf("b", 2, 0, 1)];
  const draft = quickDraft("mixed", { ...ALONE, contests, voterGroups: [{ id: "all", contests: ["a", "b"] }] });
  const simulated = await simulate(stage, draft, plainRoll(3));
  const { voters } = simulated;
  await simulated.vote(voters[0], { a: ["a0"], b: [] });
  await simulated.vote(voters[1], { a: ["a1"], b: ["b1"] });
  const receipt = await simulated.vote(voters[2], { a: ["a0"], b: ["b0"] });
  await simulated.office.withdraw("a", "a0");
  await simulated.office.removeVoter(voters[2].id);

  const early = await verify(simulated, receipt);
  expect([early.status, early.json.reason]).toEqual([1, "incomplete"]);
  expect(early.words.stdout).toContain("2 of 2 voters voted");

  await simulated.count([1]);
  const { status, json, words } = await verify(simulated, receipt, "--csv", CSV);
  expect([status, json]).toMatchObject([
    0,
    {
      counts: { a: { a0: 1, a1: 1 }, b: { b0: 0, b1: 1 } },
      outcomes: { a: { elected: ["a1"], tied: [] } },
      withdrawn: [{ contest: "a", option: "a0" }],
      receipts: [{ standing: "annulled", annulledAt: receipt.position + 2 }],
    },
  ]);
  for (const said of ["a 0  (withdrawn)", "a 1 wins. a 0 was withdrawn", "annulled, and do not count: 1."])
    expect(words.stdout).toContain(said);
  expect(words.stdout).toMatch(/receipt.json: The ballot was annulled.*\n.*\n.*annulled by entry \d+/);
  const [header, ...rows] = readFileSync(CSV, "utf8").trimEnd().split("\r\n");
  expect(header).toBe("\ufeffvote,contest,valid,a/a0,a/a1,b/b0,b/b1,plaintexts");
  expect(rows.map((row) => row.replace(/^\d+,/, "")).sort()).toEqual([
    "a,yes,0,1,,,",
    "a,yes,1,0,,,",
    "b,yes,,,0,0,",
    "b,yes,,,0,1,",
  ]);
});

test("a cancelled election has a valid record, and neither a result nor votes to list", async () => {
  const simulated = await simulate(stage, smallDraft("mixed"), plainRoll(2));
  const receipt = await simulated.vote(simulated.voters[0], { board: ["ada"] });
  await simulated.office.cancel({ reason: "The wrong list" });
  const { status, json, words } = await verify(simulated, receipt, "--csv", CSV);
  expect([status, json]).toMatchObject([0, { valid: true, cancelled: true, receipts: [{ standing: "cancelled" }] }]);
  expect([json.counts, json.withheld, json.outcomes]).toEqual([{}, {}, {}]);
  expect(words.stdout).toContain("The election was CANCELLED, so it has no result.");
  expect(words.stdout).toContain("The reason: The wrong list");
  expect(words.stdout).not.toContain("may still change");
  expect(words).toMatchObject({ status: 2, stderr: expect.stringContaining("the election was cancelled") });
});

test("a record of format 1 keeps its fields and its CSV, and gains the outcomes", async () => {
  const stored = (name) => join(root, "test/formats/1/mixed", name);
  const flags = ["--json", "--receipt", stored("receipt.json"), "--csv", CSV];
  const { stdout } = await ostrakonInProcess(["verify", stored("record"), ...flags]);
  const { withheld, withdrawn, outcomes, receipts, ...released } = JSON.parse(stdout);
  expect({ ...released, receipts: undefined }).toEqual({
    ...JSON.parse(readFileSync(stored("verdict.json"), "utf8")),
    receipts: undefined,
  });
  expect([withheld, withdrawn, receipts[0].standing]).toEqual([{}, [], "counts"]);
  expect(Object.keys(outcomes).sort()).toEqual(Object.keys(released.counts));
  const [header, ...rows] = readFileSync(CSV, "utf8").trimEnd().split("\r\n");
  expect(header).toMatch(/^\ufeffballot,voter group,valid,/);
  expect(rows).toEqual(Array(released.turnout).fill(expect.stringMatching(/^\d,all,yes(,[01])+,$/)));
});
