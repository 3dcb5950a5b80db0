import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Worker } from "node:worker_threads";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { Auditor, Board, credentialOf, localCheckers, readEntry, signBallot, SourceError } from "@ostrakon/protocol";
import { ThreadedCheckers } from "@ostrakon/protocol/checkers";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { auditRecord } from "@ostrakon/protocol/verification";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { changes, rechain } from "../support/forgery.js";
import { refuseThreads } from "../support/threads.js";
import { simulate } from "../support/simulation.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("checkers");
const engine = await createEngine({ threads: 2 });
const threaded = new ThreadedCheckers(engine, { checksBeforeWorkers: 0 });
afterAll(() => Promise.all([stage.stop(), threaded.close(), engine.close()]));

const draft = smallDraft("homomorphic", { group: "ristretto255", guardians: { count: 1, quorum: 1 } });
const simulated = await simulate(stage, draft, plainRoll(4));
for (const voter of simulated.voters) await simulated.vote(voter, { board: ["ada"] });
await simulated.count([1]);
const lines = await linesOfBoard(stage, simulated);
const first = lines.findIndex((line) => JSON.parse(line).kind === "ballot");
const { election } = simulated;
const voterKey = credentialOf(election.manifest.id, simulated.voters[0].code);
const LIMITS = { depth: 12, values: 1000 };

/** Checkers that vouch for no line, so that the auditor reads each one itself. */
const vouchingForNothing = { ...localCheckers(stage.context.engine), readBallotEntry: async () => undefined };
const verdictBy = async (checkers, source) => (await auditRecord(stage.context.engine, source, { checkers })).verdict;
const recordAt = (path) =>
  readFileSync(new URL(`../../${path}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
const certified = recordAt("test/formats/1/certificates/record/board.jsonl");

test.for([
  "docs/vectors/format-2/homomorphic-ristretto255.jsonl",
  "docs/vectors/format-2/return-codes-ffdhe2048.jsonl",
  "test/formats/1/certificates/record/board.jsonl",
])("workers find %s as valid as the calling thread does", async (path) => {
  const source = sourceOf(recordAt(path));
  const verdict = await verdictBy(threaded, source);
  expect(verdict.valid).toBe(true);
  expect(verdict).toEqual(await verdictBy(vouchingForNothing, source));
});

test("a changed ballot gets the same refusal from workers, whoever has signed the change", async () => {
  const reasons = new Set();
  const until = lines.slice(0, first + 1);
  const verified = { position: first - 1, hash: JSON.parse(lines[first]).previous };
  const refusalBy = (checkers, record) =>
    new Auditor(stage.context.engine, sourceOf(record), { checkers, verified }).catchUp().then(
      () => undefined,
      ({ position, kind, reason, message }) => ({ position, kind, reason, message }),
    );
  for (const changed of changes(JSON.parse(lines[first]))) {
    const resigned = { ...changed, ...signBallot(election, voterKey, changed.body) };
    const byBox = (entry) => rechain(until, stage.boxKey, (all) => (all[first] = entry));
    for (const record of [until.with(first, canonicalJson(changed)), byBox(changed), byBox(resigned)]) {
      const refusal = await refusalBy(threaded, record);
      expect(refusal).toEqual(await refusalBy(vouchingForNothing, record));
      if (refusal?.position === first) reasons.add(refusal.reason);
    }
  }
  for (const reason of ["broken-chain", "bad-signature", "invalid-proof", "outside-limits", "mismatch", "superseded"])
    expect(reasons).toContain(reason);
});

test("a wrong proof is named before a later failure of the source", async () => {
  const forged = rechain(lines.slice(0, first + 3), stage.boxKey, (all) => {
    const { body } = all[first];
    body.content[0].options.reverse();
    Object.assign(all[first], signBallot(election, voterKey, body));
  });
  async function* breaking(from) {
    yield* forged.slice(from);
    throw new SourceError("The line went dead.");
  }
  await expect(new Auditor(engine, breaking, { checkers: threaded }).catchUp()).rejects.toMatchObject({
    position: first,
    reason: "invalid-proof",
  });
});

test("workers add up only the ballots that were verified", async () => {
  let readings = 0;
  const twoFaced = (from) => sourceOf(++readings > 2 ? lines.with(first, lines[first + 1]) : lines)(from);
  const { reason, problem } = await verdictBy(threaded, twoFaced);
  expect([reason, problem.params.detail]).toEqual([
    "broken-chain",
    expect.stringContaining(`Entry ${first} is another one now`),
  ]);
});

test("only a well-formed ballot within the limits is read, and it needs its voter's signature", async () => {
  const { entry, receipt, bodyJson } = readEntry(lines[first]);
  const { kind, body, signature, time } = entry;
  const read = (message, limits = LIMITS) =>
    threaded.readPosted(election, { text: JSON.stringify(message, null, 1), limits, time });
  expect(await read({ signature, kind, body })).toMatchObject({ bodyJson, digest: receipt.digest });
  expect(await read({ kind, body, signature }, { ...LIMITS, values: 10 })).toBeUndefined();
  for (const other of [entry, { kind: "roll", body, signature }, { kind, body: { ...body, more: 1 }, signature }, 7])
    expect(await read(other)).toBeUndefined();
  await expect(read({ kind, body: { ...body, salt: body.tracker }, signature })).rejects.toMatchObject({
    name: "Refusal",
    reason: "bad-signature",
  });
});

describe("a posted ballot", () => {
  const { body } = readEntry(lines[first]).entry;
  const textOf = (changed) => JSON.stringify(signBallot(election, voterKey, { ...body, ...changed }));
  async function post(text, length = first, record = lines) {
    const board = new Board(engine, sourceOf(record), readEntry(record[0]).entry, threaded);
    for (const { entry, receipt } of record.slice(0, length).map(readEntry)) board.replay(entry, receipt);
    const { time } = readEntry(record[length]).entry;
    const authenticated = await board.readPosted({ text, limits: LIMITS, time });
    return { board, provenFor: authenticated.provenFor, examine: () => board.examine(authenticated, time) };
  }

  test("has its proofs checked in the same trip if it is the voter's first", async () => {
    const { provenFor, examine } = await post(textOf({}));
    expect(provenFor).toBe("all");
    expect(examine().verify).toBeUndefined();
  });

  test("is still refused for a wrong proof or tracker", async () => {
    const content = body.content.map((contest) => ({ ...contest, options: contest.options.toReversed() }));
    for (const [changed, reason] of [
      [{ content }, "invalid-proof"],
      [{ tracker: body.salt }, "mismatch"],
    ]) {
      const { board, examine } = await post(textOf(changed));
      await expect(examine().verify(board)).rejects.toMatchObject({ reason });
    }
  });

  test("costs no proofs if it is a copy from the board, even behind the name of a voter who has not voted", async () => {
    const { public: other } = credentialOf(election.manifest.id, simulated.voters[1].code);
    for (const text of [textOf({}), textOf({}).replace('"body":{', `"body":{"credential":"${other}",`)])
      expect((await post(text, first + 1)).provenFor).toBeUndefined();
  });

  test("costs no proofs before the rules have seen its certificate", async () => {
    const at = certified.findIndex((line) => JSON.parse(line).kind === "ballot");
    const { kind, body, signature } = JSON.parse(certified[at]);
    const { provenFor, examine } = await post(JSON.stringify({ kind, body, signature }), at, certified);
    expect([provenFor, typeof examine().verify]).toEqual([undefined, "function"]);
  });

  test("has its proofs checked again if they were checked for another group", async () => {
    const read = threaded.readFirstBallot;
    const spy = vi.spyOn(threaded, "readFirstBallot");
    spy.mockImplementationOnce(async (...args) => ({ ...(await read(...args)), provenFor: "former" }));
    expect((await post(textOf({}))).examine().verify).toBeTypeOf("function");
    spy.mockRestore();
  });
});

test("a certificate that a worker found valid is checked again for another time", async () => {
  const entries = certified.map(readEntry);
  const board = new Board(engine, sourceOf(certified), entries[0].entry, threaded);
  board.replay(entries[0].entry, entries[0].receipt);
  const { kind, body, signature, time } = entries.find(({ entry }) => entry.kind === "ballot").entry;
  const text = JSON.stringify({ kind, body, signature });
  const late = "2999-01-01T00:00:00.000Z";
  for (const arrival of [time, late]) {
    const authenticated = await board.readPosted({ text, limits: LIMITS, time: arrival });
    expect(() => authenticated.demandValid(board.state, late)).toThrow(/expired/);
    authenticated.demandValid(board.state, time);
  }
});

test("workers keep more elections apart than they remember", async () => {
  const elections = Array.from({ length: 70 }, (_, i) => ({
    ...election,
    manifest: i % 3 === 0 ? election.manifest : { ...election.manifest, id: i.toString(16).padStart(32, "0") },
  }));
  const read = await Promise.all(
    [...elections, ...elections].map((each) => threaded.readBallotEntry(each, lines[first])),
  );
  expect(read.map(Boolean)).toEqual(read.map((_, i) => (i % 70) % 3 === 0));
});

test("the checks of a lost worker are still made, and closing rejects those under way", async () => {
  const checkers = new ThreadedCheckers(engine, { checksBeforeWorkers: 0 });
  const post = vi.spyOn(Worker.prototype, "postMessage").mockImplementationOnce(function () {
    void this.terminate();
  });
  expect(await checkers.readBallotEntry(election, lines[first])).toMatchObject({ receipt: { position: first } });
  expect(post).toHaveBeenCalledOnce();
  post.mockRestore();
  const underWay = expect(checkers.readBallotEntry(election, lines[first])).rejects.toThrow("closed");
  await checkers.close();
  await underWay;
});

test("where no thread can start, the calling thread checks, and says so", async () => {
  const losses = [];
  const checkers = new ThreadedCheckers(engine, { checksBeforeWorkers: 0, onLoss: ({ code }) => losses.push(code) });
  refuseThreads();
  expect(await checkers.readBallotEntry(election, lines[first])).toMatchObject({ receipt: { position: first } });
  expect(new Set(losses)).toEqual(new Set(["ERR_WORKER_INIT_FAILED"]));
});
