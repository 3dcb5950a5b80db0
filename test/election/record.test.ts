import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { signMessage } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { changes, rechain } from "../support/forgery.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("record");
const scratch = scratchFolder();
afterAll(() => stage.stop().then(scratch.remove));
const draft = smallDraft("homomorphic", { guardians: { count: 2, quorum: 2 } });
const simulated = await simulate(stage, draft, plainRoll(3));
await simulated.vote(simulated.voters[0], { board: ["ada", "bo"] });
await simulated.vote(simulated.voters[1], { board: ["ada"] });
await simulated.count([1, 2]);
const lines = await linesOfBoard(stage, simulated);
const entries = () => lines.map((line) => JSON.parse(line));
const positionOf = (kind) => entries().findIndex((entry) => entry.kind === kind);
const verdictOn = (record) => verifyRecord(stage.context.engine, sourceOf(record));

test("changing any one value of any kind of entry is caught at its entry", async () => {
  expect(await verdictOn(lines)).toMatchObject({ valid: true });
  let tried = 0;
  for (const [position, entry] of entries().entries()) {
    if (position !== positionOf(entry.kind)) continue;
    for (const changed of changes(entry)) {
      expect(await verdictOn(lines.with(position, canonicalJson(changed)))).toMatchObject({
        valid: false,
        entry: position,
      });
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(200);
});

test("the command accepts the record, and names a changed entry with status 1", async () => {
  const file = join(scratch.path, "board.jsonl");
  writeFileSync(file, `\ufeff${lines.join("\r\n")}`);
  const valid = await ostrakonInProcess(["verify", scratch.path, "--json"]);
  expect(valid.status).toBe(0);
  expect(JSON.parse(valid.stdout).counts).toEqual({ board: { ada: 2, bo: 1 } });

  writeFileSync(file, lines.join("\n").replace('"ada":2', '"ada":3'));
  const { status, stdout } = await ostrakonInProcess(["verify", file, "--json"]);
  const entry = lines.length - 1;
  const message = expect.stringContaining(`Entry ${entry} (result): `);
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    { valid: false, entry, kind: "result", reason: "bad-signature", message },
  ]);
});

test.for([
  ["cut off between entries", lines.slice(0, -1), lines.length - 1, "incomplete"],
  ["cut off within an entry", lines.with(-1, lines.at(-1).slice(0, 99)), lines.length - 1, "cut-off"],
  ["with a broken entry in the middle", lines.with(3, lines[3].slice(0, 99)), 3, "malformed"],
  ["with an entry left out", lines.toSpliced(5, 1), 5, "broken-chain"],
  ["with a key given twice", lines.with(3, lines[3].replace("{", '{"kind":"open",')), 3, "malformed"],
  ["of a later format", lines.with(0, lines[0].replace('"format":2', '"format":3')), 0, "unknown-format"],
  ["that is empty", [], 0, "incomplete"],
])("a record %s is invalid", async ([, record, entry, reason]) => {
  expect(await verdictOn(record)).toMatchObject({ valid: false, entry, reason });
});

test("a roll that has its office's signature is not blamed on a forger", async () => {
  const roll = positionOf("roll");
  const later = canonicalJson({ ...entries()[roll], time: "2999-01-01T00:00:00.000Z" });
  expect(await verdictOn(lines.with(roll, later))).toMatchObject({ entry: roll, reason: "bad-signature" });
});

describe("a dishonest box, which redoes the chain with its own key", () => {
  const { boxKey } = stage;
  const rechained = (forge) => rechain(lines, boxKey, forge);

  const [roll, ballot] = ["roll", "ballot"].map(positionOf);
  const resigned = (entry) => Object.assign(entry, signMessage(simulated.election, boxKey, entry.kind, entry.body));

  test("gets the same record if it changes nothing", () => expect(digestOf(rechained(() => 0))).toBe(digestOf(lines)));

  test.for([
    ["drops a voter", (all) => all[roll].body.added.pop() && resigned(all[roll]), roll, "roll-changed"],
    [
      "adds an option's count",
      (all) => (all.at(-1).body.counts.board.eve = 9) + resigned(all.at(-1)),
      lines.length - 1,
      "wrong-result",
    ],
  ])("is caught if it %s", async ([, forge, entry, reason]) => {
    expect(await verdictOn(rechained(forge))).toMatchObject({ valid: false, entry, reason });
  });

  test("is caught if it shows other ballots for summing than for checking", async () => {
    let shown = lines;
    async function* source(from) {
      for (const line of shown.slice(from)) {
        if (line === lines[ballot + 1]) shown = lines.with(ballot, line);
        yield line;
      }
    }
    expect(await verifyRecord(stage.context.engine, source)).toMatchObject({
      valid: false,
      reason: "broken-chain",
      problem: { code: "rule-broken", params: { detail: expect.stringContaining("changed after it was first read") } },
    });
  });

  test("cannot have a guardian blamed for a ballot that it garbles for summing", async () => {
    let shown = lines;
    async function* source(from) {
      for (const line of shown.slice(from)) {
        if (line === lines[ballot + 1]) shown = lines.with(ballot, "{");
        yield line;
      }
    }
    const verdict = await verifyRecord(stage.context.engine, source);
    expect(verdict.problem.params.detail).not.toContain("guardian");
    expect(verdict).toMatchObject({ valid: false, reason: "broken-chain" });
  });
});
