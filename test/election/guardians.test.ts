import { afterAll, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { Office } from "@ostrakon/office";
import { Auditor, credentialOf, fingerprintOf, guardianStep, newSigningKey } from "@ostrakon/protocol";
import { newVotingCode, prepareBallot, signMessage, verifyRecord } from "@ostrakon/protocol";
import { partialHash } from "../../election/protocol/dist/tally/sums/decryption.js";
import { targetsOf } from "../../election/protocol/dist/tally/sums/targets.js";
import { exampleDraft, startStage } from "../support/election.js";

const stage = await startStage("guardians");
const { context, box, operatorToken } = stage;
const { engine, random } = context;
afterAll(() => stage.stop());

/** An election whose guardians the test moves one step at a time. Each step starts from stored JSON and a fresh audit. */
async function found(count = 3, quorum = 2) {
  const draft = exampleDraft({
    guardians: { count, quorum },
    group: "ristretto255",
    opens: new Date(0).toISOString(),
    closes: "2999-01-01T00:00:00.000Z",
  });
  const office = await Office.found(box, draft, { random, operatorToken, trial: true });
  const { manifest } = office;
  const secrets = Object.fromEntries(range(count).map((i) => [i + 1, { key: newSigningKey(random) }]));
  await office.say("guardians", { keys: Object.values(secrets).map(({ key }) => key.public) });
  const audit = () => new Auditor(engine, box.board(manifest.id)).catchUp();

  async function step(guardian, cheat) {
    const board = await audit();
    const next = await guardianStep(context, board, secrets[guardian]);
    secrets[guardian] = JSON.parse(JSON.stringify(next.secrets));
    const [{ kind, body }] = next.messages;
    await cheat?.(body, board);
    return box.send(manifest, signMessage(board.state.setup, secrets[guardian].key, kind, body));
  }

  async function turns(guardians, times) {
    for (const guardian of range(times).flatMap(() => guardians))
      expect(await step(guardian)).toMatchObject({ accepted: true });
  }

  async function voteAndClose() {
    const everyone = range(count).map((i) => i + 1);
    await turns(everyone, 3);
    const { election } = (await audit()).state;
    const code = newVotingCode(random);
    await office.enrol(election, [{ code, weight: 1, group: "all" }]);
    await office.say("open", { fingerprint: fingerprintOf(election) });
    const prepared = await prepareBallot(context, election, { key: credentialOf(manifest.id, code), group: "all" });
    await box.send(manifest, await prepared.seal({ board: ["bo"] }, null));
    await office.say("close", {});
    await turns(everyone, 1);
  }

  const verdict = () => verifyRecord(engine, box.board(manifest.id));
  return { office, secrets, audit, step, turns, voteAndClose, verdict };
}

const COUNTED = { valid: true, counts: { statutes: { yes: 0, no: 0 }, board: { ada: 0, bo: 1, cy: 0 } } };

test.for([
  [1, 1, [1]],
  [3, 2, [1, 2, 3]],
  [5, 3, [2, 4, 5]],
])("of %i guardians with a quorum of %i, %j decrypt", async ([count, needed, quorum]) => {
  const { office, turns, voteAndClose, verdict } = await found(count, needed);
  await voteAndClose();
  if (needed > 1)
    await expect(office.say("round", { quorum: quorum.slice(0, needed - 1) })).rejects.toThrow("at least");
  await office.say("round", { quorum });
  await turns(quorum, 3);
  expect(await verdict()).toMatchObject(COUNTED);
});

test("a guardian whose key lacks its proof is named", async () => {
  const { step } = await found();
  const outcome = await step(2, (body) => (body.commitments[0][0] = body.kappa));
  expect(outcome).toMatchObject({ reason: "invalid-proof", detail: expect.stringContaining("Guardian 2") });
});

test("a guardian who sends a bad share is named, and the election cannot open", async () => {
  const { office, secrets, audit, step, turns } = await found();
  await turns([1, 2, 3], 1);
  secrets[3].dealing.polynomials[0].reverse();
  await turns([1, 2, 3], 1);
  await expect(step(2)).rejects.toThrow("Guardian 3 gave guardian 2 a share that does not fit its key.");
  const fingerprint = fingerprintOf((await audit()).state.election);
  await expect(office.say("open", { fingerprint })).rejects.toThrow("Not every guardian has confirmed");
});

test("a guardian who decrypts wrongly is named, and another quorum finishes with fresh nonces", async () => {
  const { office, secrets, audit, step, turns, voteAndClose, verdict } = await found();
  await voteAndClose();
  await office.say("round", { quorum: [1, 2] });
  secrets[2].shares.reverse();
  await turns([1, 2], 2);
  await turns([1], 1);
  expect(await step(2)).toMatchObject({
    reason: "invalid-proof",
    detail: expect.stringContaining("Guardian 2's response"),
  });

  const { nonces } = secrets[1].round;
  await office.say("round", { quorum: [1, 3] });
  await turns([1, 3], 3);
  expect(secrets[1].round.nonces.filter((nonce) => nonces.includes(nonce))).toEqual([]);
  expect(await verdict()).toMatchObject(COUNTED);
  expect(await guardianStep(context, await audit(), secrets[1])).toBeUndefined();
});

test("a guardian must reveal what it committed to", async () => {
  const { office, step, turns, voteAndClose } = await found();
  await voteAndClose();
  await office.say("round", { quorum: [1, 2] });
  await turns([1, 2], 1);
  expect(await step(1, (body) => body.items.reverse())).toMatchObject({ reason: "mismatch" });
});

test("a guardian decrypts one board only, and answers one challenge for each nonce", async () => {
  const { office, secrets, audit, turns, voteAndClose } = await found();
  await voteAndClose();
  await office.say("round", { quorum: [1, 2] });
  await turns([1, 2], 2);

  const otherBoard = await audit();
  otherBoard.state.closedBoard = "f".repeat(64);
  await expect(guardianStep(context, otherBoard, secrets[1])).rejects.toThrow("not the closed board");

  const forked = await audit();
  const { round, election } = forked.state;
  const partials = round.partials.get(2).toReversed();
  round.partials.set(2, partials);
  round.commitments.set(
    2,
    (await targetsOf(forked)).map((target, t) => partialHash(election, [1, 2], 2, target, partials[t])),
  );
  await expect(guardianStep(context, forked, secrets[1])).rejects.toThrow("changed this round's commitments");
});

test("a guardian deals shares to one list of guardians and one set of keys, whatever the box shows", async () => {
  const { secrets, audit, turns } = await found();
  await turns([1, 2, 3], 1);
  const otherList = await audit();
  otherList.state.guardians = otherList.state.guardians.with(1, newSigningKey(random).public);
  await expect(guardianStep(context, otherList, secrets[1])).rejects.toThrow("another list of guardians");

  const [otherKeys, noKeys] = [await audit(), await audit()];
  await turns([1], 1);
  const { guardianKeys } = otherKeys.state;
  guardianKeys.set(2, { ...guardianKeys.get(2), kappa: guardianKeys.get(3).kappa });
  noKeys.state.guardianKeys.clear();
  noKeys.state.election = undefined;
  for (const board of [otherKeys, noKeys]) {
    await expect(guardianStep(context, board, secrets[1])).rejects.toThrow("keys on the board have changed");
  }
});

test("a long list of nonsense gets a refusal, from a stranger or from a guardian", async () => {
  const { office, secrets, audit } = await found();
  const { setup } = (await audit()).state;
  const body = { guardian: 1, round: "0".repeat(64), items: Array(30_000).fill({}) };
  for (const [key, reason] of [
    [newSigningKey(random), "bad-signature"],
    [secrets[1].key, "malformed"],
  ]) {
    expect(await box.send(office.manifest, signMessage(setup, key, "reveal", body))).toMatchObject({ reason });
  }
});
