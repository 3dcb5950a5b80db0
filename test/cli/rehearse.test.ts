import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { readBuild } from "@ostrakon/observer";
import { readElectionFile } from "@ostrakon/office";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { castRandomBallots, drawRoll } from "@ostrakon/simulation";
import { demoDrafts } from "../../cli/dist/demo/drafts.js";
import { expectedResultOf } from "../../cli/dist/trial/expected-result.js";
import { bytesOfEntry, bytesOfOutcomeRow, listEntries } from "../../cli/dist/reports/estimate.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { seededRandom } from "../support/seeded.js";
import { simulate } from "../support/simulation.js";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";
import { EXAMPLE, linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";

beforeAll(takeAllShortcuts);

const folder = scratchFolder();
const stage = await startMemoryStage("rehearsals", { codes: true });
afterAll(() => stage.stop().then(folder.remove));

const GROUPS = `
languages: [en, de]
voter-groups:
  - { id: members, contests: [statutes, board] }
  - { id: guests, name: { en: Guests, de: Gäste }, contests: [board] }
`;
const TWO_OF_THREE = "count: 3, quorum: 2";

function electionFile(name, addition, guardians = "count: 1, quorum: 1") {
  const file = join(folder.path, `${name}.yaml`);
  const example = readFileSync(EXAMPLE, "utf8").replace("min: 0", "min: 1");
  writeFileSync(file, example.replace("count: 3, quorum: 2", guardians) + addition);
  return file;
}

const meeting = readFileSync(join(root, "examples/association-meeting.yaml"), "utf8");
const oneGroup = meeting.replace(/voter-groups:\n.*\n.*\n/, "");
const unweighted = oneGroup.replace("max-weight: 20", "group: ffdhe2048").replace("weighted-totals: always", "");

async function expectSizeAsEstimated(file, voters, bytes) {
  const { stdout } = await ostrakonInProcess(["election", "check", file, "--json", "--voters", String(voters)]);
  expect(Math.abs(JSON.parse(stdout).estimate.recordBytes / bytes - 1)).toBeLessThan(0.05);
}

test("the command rehearses every kind of contest with return codes, and leaves a record of the estimated size", async () => {
  const [file, out, ballots] = [join(folder.path, "meeting.yaml"), join(folder.path, "meeting"), 4];
  writeFileSync(file, `${unweighted}guardians: 1 of 1\nscheme: return-codes`);
  // Its servers are real processes. The tests of an install also run the command in a process of its own.
  const rehearsal = await ostrakonInProcess(["rehearse", file, "--ballots", String(ballots), "--out", out]);
  expect(rehearsal).toMatchObject({ status: 0, stdout: expect.stringContaining("Required: at least 2/3") });
  const { status, stdout } = await ostrakonInProcess(["verify", join(out, "record"), "--json"]);
  const counts = JSON.parse(readFileSync(join(out, "expected.json"), "utf8"));
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { valid: true, counts, turnout: ballots }]);
  expect(readFileSync(join(out, "sample-sheets.html"), "utf8")).toContain("Confirmation code");
  // The estimate does not count the one more ballot that a rehearsal leaves unconfirmed.
  const lines = readFileSync(join(out, "record/board.jsonl"), "utf8").trimEnd().split("\n");
  const unconfirmed = lines.findLastIndex((line) => JSON.parse(line).kind === "ballot");
  await expectSizeAsEstimated(file, ballots, Buffer.byteLength(lines.toSpliced(unconfirmed, 1).join("\n")));
});

async function rehearse(name, text, ballots) {
  const [file, out] = [join(folder.path, `${name}.yaml`), join(folder.path, name)];
  writeFileSync(file, `${text}\nguardians: 1 of 1\ngroup: electionguard3072`);
  const { status, stdout } = await ostrakonInProcess(["rehearse", file, "--ballots", String(ballots), "--out", out]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("The result matches")]);
  const verdict = JSON.parse((await ostrakonInProcess(["verify", join(out, "record"), "--json"])).stdout);
  expect(verdict.counts).toEqual(JSON.parse(readFileSync(join(out, "expected.json"), "utf8")));
  return { stdout, verdict };
}

test("a rehearsal opens whatever the cue and the weights, and withholds a contest with too few ballots", async () => {
  const text = meeting.replace("weighted-totals: always", "").replace("2027-03-01 09:00", "on cue");
  const { stdout, verdict } = await rehearse("cue", text.replace("2027-03-08", "2099-03-08"), 3);
  expect(verdict.withheld).toEqual({ statutes: "too-few-ballots", board: "too-few-ballots" });
  expect(Object.keys(verdict.counts)).toEqual(["venue"]);
  expect(stdout).toContain("rehearse with --ballots 6 or more");
});

const MOTION = oneGroup.replace("weighted-totals: always", "").replace(/ {2}- id: board[^]*/, "");

test("a motion with unequal weights is expected to give only its outcome, at the estimated size", async () => {
  const draft = { ...readElectionFile(Buffer.from(`${MOTION}guardians: 1 of 1`)).draft, group: "electionguard3072" };
  const simulated = await simulate(stage, draft, drawRoll(seededRandom("motion"), draft, 5));
  const cast = [];
  const counts = await castRandomBallots(stage.context, simulated, 4, (_done, _total, ballot) => cast.push(ballot));
  await simulated.count([1]);
  const status = await stage.box.status(simulated.manifest.id);
  const expected = expectedResultOf(simulated, cast, { counts, groups: status.groups });
  expect(expected).toEqual({ counts: {}, withheld: { statutes: "weights" }, accepted: status.accepted, details: {} });
  expect(status.accepted.statutes).toBeTypeOf("boolean");

  const bodies = (await linesOfBoard(stage, simulated)).map((line) => JSON.parse(line).body);
  const [{ blinded, rows }, { factors }] = bodies.slice(-3);
  const bytes = JSON.stringify([blinded, rows, factors]).length / rows.length;
  expect(Math.abs(bytesOfOutcomeRow(simulated.manifest) / bytes - 1)).toBeLessThan(0.05);
});

/** These elections are counted with however few ballots. */
const draftIn = (file) => ({ ...readElectionFile(readFileSync(file)).draft, minimumBallots: 1 });

/** What the command does, against servers in memory. Resolves to the counts and the record's lines. */
async function rehearseInMemory(draft, ballots) {
  const { context } = stage;
  const simulated = await simulate(stage, draft, drawRoll(context.random, draft, Math.max(1, ballots)));
  // The estimate counts the list of pages too.
  await simulated.publish("pages", { files: readBuild(join(root, "client/dist")).list });
  const counts = await castRandomBallots(context, simulated, ballots);
  const published = ballots > 0 ? counts : {};
  expect(await simulated.count(range(draft.guardians.quorum).map((i) => i + 1))).toEqual(published);
  const lines = await linesOfBoard(stage, simulated);
  expect(await verifyRecord(context.engine, sourceOf(lines))).toMatchObject({
    valid: true,
    counts: published,
    turnout: ballots,
  });
  return { counts, lines };
}

test.for([
  ["the default group", "", 2],
  ["no ballots", "group: electionguard3072", 0],
  ["weights and groups", `group: electionguard3072${GROUPS}max-weight: 500`, 4],
  ["weights on the curve", "max-weight: 500", 2, TWO_OF_THREE],
  ["exp-servers", "exp-servers: [https://a.example, https://b.example]", 2],
  ["a safe-prime group", "group: ffdhe2048", 2],
  ["mixed", "scheme: mixed", 2],
  ["mixed and no ballots", "scheme: mixed\ngroup: ffdhe2048", 0],
  ["return codes, groups and full exponents", `scheme: return-codes\ngroup: ffdhe2048\nexponents: full${GROUPS}`, 2],
])("an election with %s verifies to what the voters chose", async ([name, addition, ballots, guardians]) => {
  const file = electionFile(name, addition, guardians);
  // Only voter groups need a second contest.
  if (!addition.includes(GROUPS))
    writeFileSync(file, readFileSync(file, "utf8").replace(/ {2}- id: statutes\n.*\n.*\n/, ""));
  const { counts } = await rehearseInMemory(draftIn(file), ballots);
  expect(Object.values(counts.board).reduce((a, b) => a + b)).toBeGreaterThanOrEqual(ballots);
});

test.for([
  ["homomorphic", `${oneGroup}group: electionguard3072`, 4],
  ["mixed", `${unweighted}guardians: 2 of 2`, 6],
  ["return-codes", `${unweighted}guardians: 1 of 1`, 3],
])(
  "under %s, every kind of contest is counted, and the record is as large as estimated",
  async ([scheme, text, voters]) => {
    const file = join(folder.path, `meeting under ${scheme}.yaml`);
    writeFileSync(file, `${text}\nscheme: ${scheme}`);
    const { lines } = await rehearseInMemory(draftIn(file), voters);
    await expectSizeAsEstimated(file, voters, Buffer.byteLength(lines.join("\n")));

    const entries = lines.map((line) => ({ ...JSON.parse(line), bytes: Buffer.byteLength(line) }));
    const manifest = entries[0].body;
    const estimated = Object.entries(listEntries(manifest, voters)).filter(([, [count]]) => count > 0);
    expect(estimated.map(([kind]) => kind).sort()).toEqual([...new Set(entries.map(({ kind }) => kind))].sort());
    // The list of pages changes with every build.
    for (const [kind, [count, cost]] of estimated.filter(([each]) => each !== "pages")) {
      const own = entries.filter((entry) => entry.kind === kind);
      const mean = own.reduce((sum, { bytes }) => sum + bytes, 0) / own.length;
      const error = Math.abs(bytesOfEntry(manifest, cost) / mean - 1);
      expect.soft([own.length, error], kind).toEqual([count, expect.closeTo(0, 1)]);
    }
  },
);

const union = readFileSync(join(root, "examples/student-union.yaml"), "utf8").replace("3, quorum: 2", "1, quorum: 1");

test("a rehearsal of rankings, scores and write-ins compares their details, and is as large as estimated", async () => {
  const file = join(folder.path, "union.yaml");
  // Without a listed candidate, any name matters.
  writeFileSync(file, union.replace("options: [Ida Example]", "blank: true"));
  const draft = draftIn(file);
  const context = { ...stage.context, random: seededRandom("union") };
  const simulated = await simulate(stage, draft, drawRoll(context.random, draft, 8));
  await simulated.publish("pages", { files: readBuild(join(root, "client/dist")).list });
  const cast = [];
  const chosen = await castRandomBallots(context, simulated, 8, (_done, _total, ballot) => cast.push(ballot));
  await simulated.count([1]);
  const { counts, withheld, accepted, details, groups, lot } = await stage.box.status(simulated.manifest.id);
  const expectedOf = (ballots) => expectedResultOf(simulated, ballots, { counts: chosen, groups, lot });
  expect(expectedOf(cast)).toEqual({ counts, withheld, accepted, details });
  expect(details.welfare.writeIns).toHaveProperty("opened");
  const doubled = expectedOf([...cast, ...cast]).details;
  for (const id of ["president", "council", "campaign", "charity", "welfare"])
    expect(doubled[id], id).not.toEqual(details[id]);
  await expectSizeAsEstimated(file, 8, Buffer.byteLength((await linesOfBoard(stage, simulated)).join("\n")));
});

test.for(demoDrafts([]).slice(1))("the demo's $title.en is counted", async (draft) => {
  // The browser's test of the demo counts in the default group, with two of three guardians.
  const cheaper = { group: draft.group.replace("4096", "3072"), guardians: { count: 1, quorum: 1 } };
  const { counts } = await rehearseInMemory({ ...draft, ...cheaper }, 1);
  expect(Object.values(counts).flatMap(Object.values)).toContain(1);
});

test("an unusable call exits with 2 and names the cause, without a stack", async () => {
  mkdirSync(join(folder.path, "real/record"), { recursive: true });
  const rest = ["--ballots", "1", "--out", join(folder.path, "real")];
  for (const [args, cause] of [
    [["verify", join(folder.path, "nothing")], "no such file"],
    [["rehearse", electionFile("typo", "sheme: mixed"), ...rest], "typo.yaml:19: sheme"],
    [
      ["rehearse", electionFile("curve", "scheme: mixed\ngroup: p256"), ...rest],
      "curve.yaml:20: group: mixed needs a safe-prime",
    ],
    [
      ["rehearse", electionFile("weights", "scheme: mixed\nmax-weight: 2"), ...rest],
      "weights.yaml:20: max-weight: mixed cannot",
    ],
    [["rehearse", electionFile("short", "exponents: short"), ...rest], "short.yaml:19: exponents: Only mixed"],
    [["rehearse", EXAMPLE, ...rest], "not from a rehearsal"],
    [["rehearse", EXAMPLE, "--ballots", "many", "--out", "x"], "whole number"],
    [["exp-server", "--tls-cert", EXAMPLE], "go together"],
    [["box", "--data", EXAMPLE], "a file is in the way"],
    [["frobnicate"], "unknown command"],
  ]) {
    const result = await ostrakonInProcess(args);
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
    expect(result.stderr).not.toContain("    at ");
  }
});
