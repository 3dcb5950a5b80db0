import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { credentialOf, fingerprintOf, newVotingCode } from "@ostrakon/protocol";
import { auditRecord, checkReceipt, readReceipt, receiptFile, verifyRecord } from "@ostrakon/protocol/verification";
import { boxLedger } from "@ostrakon/transport";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { lastHashAt } from "../support/signer.js";
import { simulate } from "../support/simulation.js";
import { changes, rewind } from "../support/forgery.js";
import { SCHEMES, sealed, smallDraft, voteAgain } from "../support/voters.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const stage = await startMemoryStage("receipts", { codes: true });
const scratch = scratchFolder();
beforeAll(computeWithoutWorkers);
afterAll(() => stage.stop().then(scratch.remove));
const { engine, random } = stage.context;
const ADA = { board: ["ada"] };

function saved(name, content) {
  writeFileSync(join(scratch.path, name), content);
  return join(scratch.path, name);
}
const savedReceipt = (name, receipt) => saved(name, receiptFile(receipt, stage.url));

/** What the record says of the receipts, once the box has been seen to say the same. */
async function standings({ election }, receipts) {
  const { fates } = await auditRecord(engine, stage.box.board(election.manifest.id), { receipts });
  const ledger = boxLedger(stage.box, election);
  expect(await Promise.all(receipts.map((receipt) => checkReceipt(ledger, receipt)))).toEqual(fates);
  return fates.map(({ standing }) => standing);
}

test.for(SCHEMES)("in a %s election, a receipt exposes a box whose database was rewound", async (scheme) => {
  const simulated = await simulate(stage, smallDraft(scheme), plainRoll(3));
  const { election, voters } = simulated;
  const kept = await simulated.vote(voters[0], ADA);
  const lost = await simulated.vote(voters[1], { board: ["bo"] });
  await rewind(stage, simulated, kept.position + 1);
  await simulated.vote(voters[2], ADA);
  if (scheme === "return-codes") {
    // The code service has seen the lost confirmation, so only an office that waives its list can close this board.
    await expect(simulated.count([1])).rejects.toThrow();
    await simulated.publish("waiver", {});
  }
  await simulated.count([1]);

  const record = await linesOfBoard(stage, simulated);
  expect(await verifyRecord(engine, sourceOf(record))).toMatchObject({
    valid: true,
    counts: { board: { ada: 2, bo: 0 } },
  });
  expect(await standings(simulated, [kept, lost])).toEqual(["counts", "missing"]);
  // The command does the same for every scheme.
  if (scheme !== "homomorphic") return;
  const receipts = ["--receipt", savedReceipt("kept.json", kept), "--receipt", savedReceipt("lost.json", lost)];
  const file = saved("rewound.jsonl", record.join("\n"));
  const { status, stdout } = await ostrakonInProcess([
    "verify",
    file,
    ...receipts,
    "--fingerprint",
    fingerprintOf(election),
  ]);
  expect(status).toBe(1);
  expect(stdout).toContain("The record is NOT valid.");
  expect(stdout).toContain("kept.json: The ballot counts.");
  expect(stdout).toContain("lost.json: The vote is MISSING");
});

test("a ballot that the box put back in another place still exposes it", async () => {
  const simulated = await simulate(stage, smallDraft("homomorphic"), plainRoll(2));
  const { election, voters } = simulated;
  const lost = await simulated.vote(voters[0], ADA);
  const ballot = await sealed(stage, simulated, voters[1], ADA);
  const { receipt } = await stage.box.send(election.manifest, ballot);
  await rewind(stage, simulated, lost.position);
  await stage.box.send(election.manifest, ballot);
  expect(await standings(simulated, [lost, receipt])).toEqual(["missing", "rewritten"]);
});

test("with return codes, a ballot counts once it is confirmed, and a dropped confirmation is missed", async () => {
  const simulated = await simulate(stage, smallDraft("return-codes"), plainRoll(2));
  const sent = await simulated.send(simulated.voters[0], ADA);
  const confirmed = await simulated.vote(simulated.voters[1], ADA);
  expect(await standings(simulated, [sent, confirmed])).toEqual(["unconfirmed", "counts"]);
  await rewind(stage, simulated, confirmed.position);
  await simulated.publish("stop", {});
  await simulated.publish("waiver", {});
  await simulated.publish("close", { previous: await lastHashAt(stage.box, simulated.manifest) });
  expect(await standings(simulated, [sent, confirmed])).toEqual(["unconfirmed", "missing"]);
  expect(await stage.box.status(simulated.manifest.id)).toMatchObject({ turnout: 0, unconfirmed: 2 });
});

describe("in an honest election", async () => {
  const elsewhere = await simulate(stage, smallDraft("homomorphic"), plainRoll(1));
  const foreign = await elsewhere.vote(elsewhere.voters[0], ADA);
  const simulated = await simulate(
    stage,
    smallDraft("homomorphic", { guardians: { count: 3, quorum: 2 } }),
    plainRoll(1),
  );
  const { election, sign, publish, voters } = simulated;
  const earlier = await simulated.vote(voters[0], ADA);
  const later = await voteAgain(stage, simulated, voters[0], { board: ["bo"] }, earlier);
  await sign((signer) => signer.enrol(election, [{ code: newVotingCode(random), weight: 1, group: "all" }]));
  const credential = { kind: "code", key: credentialOf(election.manifest.id, newVotingCode(random)).public };
  await publish("roll", { added: [], replaced: [{ voter: 1, credential }] });
  await publish("extension", { closes: simulated.manifest.team.expires });
  await simulated.count([1, 3]);
  const lines = await linesOfBoard(stage, simulated);
  const record = saved("honest.jsonl", lines.join("\n"));
  const [earlierFile, laterFile] = [savedReceipt("earlier.json", earlier), savedReceipt("later.json", later)];

  test("no change to a receipt, and no receipt from another election, can accuse the box", async () => {
    const altered = [...changes(later), { ...foreign, election: election.manifest.id }].filter(
      ({ election: id }) => id === election.manifest.id,
    );
    expect(altered).toHaveLength(9);
    expect(await standings(simulated, [foreign, ...altered])).toEqual([
      "other-election",
      ...altered.map(() => "forged"),
    ]);
  });

  const text = receiptFile(later, stage.url);
  test.for([
    ["with a byte order mark and CRLF", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["indented anew", Buffer.from(JSON.stringify(JSON.parse(text), undefined, "\t"))],
    ["as the box answered", Buffer.from(JSON.stringify(later))],
  ])("a receipt %s is the same receipt", async ([, bytes]) => expect(await readReceipt([bytes])).toEqual(later));

  test("the command tells each receipt's fate, and what the office did", async () => {
    const typed = fingerprintOf(election).toUpperCase().replace(/.{8}/g, "$& ");
    const { status, stdout } = await ostrakonInProcess([
      "verify",
      record,
      "--receipt",
      earlierFile,
      "--receipt",
      laterFile,
      "--fingerprint",
      typed,
    ]);
    expect(status).toBe(0);
    for (const words of [
      "The record is valid",
      "earlier.json: The ballot was replaced by a later one.",
      "later.json: The ballot counts.",
      "Its fingerprint is the one that you gave",
      "Opened the election, with 1 voter on the roll.",
      "Added 1 voter.",
      "Replaced the voting code of 1 voter. That voter had voted already.",
      "Extended voting to ",
      "Ended the voting early.",
    ])
      expect(stdout).toContain(words);
  });

  test("a forged receipt fails the call, and leaves the record valid", async () => {
    const forged = savedReceipt("forged.json", { ...later, position: 1 });
    const { status, stdout } = await ostrakonInProcess(["verify", record, "--json", "--receipt", forged]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      valid: true,
      counts: { board: { bo: 1 } },
      receipts: [{ file: forged, standing: "forged" }],
    });
  });

  test("another election's fingerprint fails the record", async () => {
    const { status, stdout } = await ostrakonInProcess([
      "verify",
      record,
      "--json",
      "--fingerprint",
      fingerprintOf(elsewhere.election),
    ]);
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, valid: false, reason: "wrong-election" });
  });

  test("a record from before the close is checked as far as it goes, and accuses nobody", async () => {
    const early = saved("early.jsonl", lines.slice(0, later.position).join("\n"));
    const { status, stdout } = await ostrakonInProcess([
      "verify",
      early,
      "--receipt",
      earlierFile,
      "--receipt",
      laterFile,
    ]);
    expect(status).toBe(1);
    expect(stdout).toContain("The record is NOT complete");
    expect(stdout).toMatch(/earlier.json: The ballot counts.\n.*\n.*may still change/);
    expect(stdout).toContain("later.json: The record ends before this receipt's entry.");
    expect(stdout).not.toContain("is valid");
  });

  test.for([
    ["a text", ["--receipt", saved("note.txt", "my receipt")], "is not a receipt. It is not JSON"],
    ["a huge file", ["--receipt", saved("huge.json", " ".repeat(2 ** 20))], "far larger than a receipt"],
    ["half a fingerprint", ["--fingerprint", "abc"], "--fingerprint takes 64"],
  ])("%s is unusable", async ([, flags, words]) => {
    expect(await ostrakonInProcess(["verify", record, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  });
});
