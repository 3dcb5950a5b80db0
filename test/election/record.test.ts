import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { canonicalJson, digestOf, signMessage, verifyRecord } from "@ostrakon/protocol";
import { ostrakon } from "../support/command.js";
import { exampleDraft, linesOfBoard, plainRoll, sourceOf, StagedElection, startStage } from "../support/election.js";
import { boxKeyOf, changes, rechain } from "../support/forgery.js";

const stage = await startStage("record");
afterAll(() => stage.stop());
const staged = await StagedElection.open(stage, exampleDraft({ group: "electionguard3072" }), plainRoll(3));
await staged.vote(staged.voters[0], { statutes: ["yes"], board: ["ada", "bo"] });
await staged.vote(staged.voters[1], { board: ["ada"] });
await staged.count([1, 2]);
const lines = await linesOfBoard(stage, staged);
const entries = () => lines.map((line) => JSON.parse(line));
const positionOf = (kind) => entries().findIndex((entry) => entry.kind === kind);
const verdictOn = (record) => verifyRecord(stage.context.engine, sourceOf(record));

test("changing any one value is caught at its entry", async () => {
  let tried = 0;
  for (const [position, entry] of entries().entries()) {
    for (const changed of changes(entry)) {
      expect(await verdictOn(lines.with(position, canonicalJson(changed)))).toMatchObject({
        valid: false,
        entry: position,
      });
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(400);
}, 300_000);

test("the command accepts the record, and names a changed entry with status 1", async () => {
  const file = join(stage.folder, "board.jsonl");
  writeFileSync(file, `\ufeff${lines.join("\r\n")}`);
  const valid = await ostrakon(["verify", stage.folder, "--json"]);
  expect(valid.status).toBe(0);
  expect(JSON.parse(valid.stdout).counts).toEqual({ statutes: { yes: 1, no: 0 }, board: { ada: 2, bo: 1, cy: 0 } });

  writeFileSync(file, lines.join("\n").replace('"ada":2', '"ada":3'));
  const changed = await ostrakon(["verify", file]);
  expect(changed).toMatchObject({ status: 1, stdout: expect.stringContaining(`Entry ${lines.length - 1} (result)`) });
});

test.for([
  ["cut off between entries", lines.slice(0, -1), lines.length - 1, "incomplete"],
  ["cut off within an entry", lines.with(-1, lines.at(-1).slice(0, 99)), lines.length - 1, "malformed"],
  ["with an entry left out", lines.toSpliced(5, 1), 5, "broken-chain"],
  ["with a key given twice", lines.with(3, lines[3].replace("{", '{"kind":"open",')), 3, "malformed"],
  ["of a later format", lines.with(0, lines[0].replace('"format":1', '"format":2')), 0, "unknown-format"],
  ["that is empty", [], 0, "incomplete"],
])("a record %s is invalid", async ([, record, entry, reason]) => {
  expect(await verdictOn(record)).toMatchObject({ valid: false, entry, reason });
});

describe("a dishonest box, which redoes the chain with its own key", () => {
  const boxKey = boxKeyOf(stage);
  const rechained = (forge) => rechain(lines, boxKey, forge);

  const [roll, ballot, attestation] = ["roll", "ballot", "attestation"].map(positionOf);
  const resigned = (entry) => Object.assign(entry, signMessage(staged.election, boxKey, entry.kind, entry.body));

  test("gets the same record if it changes nothing", () => expect(digestOf(rechained(() => 0))).toBe(digestOf(lines)));

  test.for([
    ["drops a ballot", (all) => all.splice(ballot, 1), attestation - 1, "mismatch"],
    ["repeats a ballot", (all) => all.splice(ballot, 0, all[ballot]), ballot + 1, "superseded"],
    ["alters a ballot", (all) => all[ballot].body.content[0].options.reverse(), ballot, "bad-signature"],
    [
      "moves a ballot past the close",
      (all) => all.splice(attestation, 0, { ...all[ballot], time: all[attestation].time }),
      attestation,
      "closed",
    ],
    ["drops a voter", (all) => all[roll].body.added.pop() && resigned(all[roll]), roll, "bad-signature"],
    ["renames a candidate", (all) => (all[0].body.contests[1].options[0].name.en = "Eve"), 0, "bad-signature"],
    [
      "states a wrong count",
      (all) => all.at(-1).body.counts.board.cy++ + resigned(all.at(-1)),
      lines.length - 1,
      "wrong-result",
    ],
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
    let readings = 0;
    const source = (from) => sourceOf(readings++ === 0 ? lines : lines.with(ballot, lines[ballot + 1]))(from);
    expect(await verifyRecord(stage.context.engine, source)).toMatchObject({ valid: false, reason: "broken-chain" });
  });
});
