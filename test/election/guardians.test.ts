import { afterAll, expect, test } from "vitest";
import { guardianStep } from "@ostrakon/guardian";
import { ceremonyFingerprint, fingerprintOf, newSigningKey, signMessage, verifyRecord } from "@ostrakon/protocol";
import { sealShares } from "../../election/protocol/dist/ceremony/shares.js";
import { writeProof } from "../../election/protocol/dist/values.js";
import { partialHash } from "../../election/protocol/dist/tally/sums/decryption.js";
import { computeSums } from "../../election/protocol/dist/tally/sums/targets.js";
import { exampleDraft, linesOfBoard, sourceOf, startStage } from "../support/election.js";
import { boxKeyOf, rechain } from "../support/forgery.js";
import { foundElection } from "../support/guardians.js";

const stage = await startStage("guardians");
const { context, box } = stage;
const { random } = context;
afterAll(() => stage.stop());

const found = (count = 3, quorum = 2) =>
  foundElection(stage, exampleDraft({ guardians: { count, quorum }, group: "electionguard3072" }));

const COUNTED = { valid: true, counts: { statutes: { yes: 0, no: 0 }, board: { ada: 0, bo: 1, cy: 0 } } };

test.for([
  [1, 1, [1]],
  [3, 2, [1, 2, 3]],
  [5, 3, [2, 4, 5]],
])("of %i guardians with a quorum of %i, %j decrypt", async ([count, needed, quorum]) => {
  const { office, turns, voteAndClose, verdict } = await found(count, needed);
  await voteAndClose();
  if (needed > 1) await expect(office.beginRound(quorum.slice(0, needed - 1))).rejects.toThrow("at least");
  await office.beginRound(quorum);
  await turns(quorum, 3);
  expect(await verdict()).toMatchObject(COUNTED);
});

test("a guardian whose key lacks its proof is named", async () => {
  const { step } = await found();
  const outcome = await step(2, (body) => (body.commitments[0][0] = body.kappa));
  expect(outcome).toMatchObject({
    reason: "invalid-proof",
    detail: expect.stringContaining("guardian 2 (Volunteer 2)"),
  });
});

test("a guardian who sends a bad share is named, and the election cannot open", async () => {
  const { office, audit, step, turns } = await found();
  await turns([1, 2, 3], 1);
  await turns([1, 2], 1);
  await step(3, async (body, { state: { setup, orderedKeys } }) => {
    const route = { from: 3, to: 2, kappa: orderedKeys[1].kappa };
    const { alpha, masked, proof } = await sealShares(context, setup, route, [1n, 2n]);
    body.shares[1] = { alpha: setup.group.encode(alpha), masked, proof: writeProof(setup.group, proof) };
  });
  await turns([1, 3], 1);
  await expect(step(2)).rejects.toThrow("that guardian 3 (Volunteer 3) gave guardian 2 (Volunteer 2) does not fit");
  const fingerprint = fingerprintOf((await audit()).state.election);
  await expect(office.publish("open", { fingerprint })).rejects.toThrow("Not every guardian has confirmed");
});

test("a guardian who decrypts wrongly is named, and another quorum finishes with fresh nonces", async () => {
  const { office, secrets, audit, step, turns, voteAndClose, verdict } = await found();
  await voteAndClose();
  await office.beginRound([1, 2]);
  secrets[2].shares.reverse();
  await turns([1, 2], 2);
  await turns([1], 1);
  expect(await step(2)).toMatchObject({
    reason: "invalid-proof",
    detail: expect.stringContaining("Guardian 2's response"),
  });

  const board = await audit();
  const [response] = (await guardianStep(context, board, secrets[2])).messages;
  const forged = rechain(await linesOfBoard(stage, board.state), boxKeyOf(stage), (all) => all.push(response));
  expect(await verifyRecord(context.engine, sourceOf(forged))).toMatchObject({
    reason: "invalid-proof",
    message: expect.stringContaining("from guardian 2 (Volunteer 2)"),
  });

  const { nonces } = secrets[1].round;
  await office.beginRound([1, 3]);
  await turns([1, 3], 3);
  expect(secrets[1].round.nonces.filter((nonce) => nonces.includes(nonce))).toEqual([]);
  expect(await verdict()).toMatchObject(COUNTED);
  expect(await guardianStep(context, await audit(), secrets[1])).toBeUndefined();
});

test("the key alone gives the same part of the key for one list of guardians, and never the same nonces", async () => {
  const { office, secrets, audit, voteAndClose } = await found();
  const afresh = async (board) => (await guardianStep(context, board, { key: secrets[1].key })).messages[0].body;
  const elements = async (board) => afresh(board).then(({ commitments, kappa }) => [...commitments.flat(), kappa]);
  const [board, otherList] = [await audit(), await audit()];
  otherList.state.guardians = otherList.state.guardians.with(1, newSigningKey(random).public);
  expect(await elements(board)).toEqual(await elements(board));
  expect(new Set([...(await elements(board)), ...(await elements(otherList))]).size).toBe(10);

  await voteAndClose();
  await office.beginRound([1, 2]);
  const closed = await audit();
  expect(new Set([...(await afresh(closed)).items, ...(await afresh(closed)).items]).size).toBe(10);
});

test("a guardian does not go on with other nonces than those that its key committed to", async () => {
  const { office, secrets, audit, turns, voteAndClose } = await found();
  await voteAndClose();
  await office.beginRound([1, 2]);
  const elsewhere = (await guardianStep(context, await audit(), secrets[1])).secrets;
  await turns([1, 2], 1);
  await expect(guardianStep(context, await audit(), elsewhere)).rejects.toThrow("must begin a new round");
});

test("what guardians compare covers their signing keys and their names", async () => {
  const { audit, turns } = await found();
  await turns([1, 2, 3], 1);
  const states = (await Promise.all([audit(), audit(), audit()])).map(({ state }) => state);
  states[1].guardians = states[1].guardians.toReversed();
  states[2].guardianNames = states[2].guardianNames.toReversed();
  expect(new Set(states.map(ceremonyFingerprint)).size).toBe(3);
});

test("a guardian must reveal what it committed to", async () => {
  const { office, step, turns, voteAndClose } = await found();
  await voteAndClose();
  await office.beginRound([1, 2]);
  await turns([1, 2], 1);
  expect(await step(1, (body) => body.items.reverse())).toMatchObject({ reason: "mismatch" });
});

test("a guardian decrypts one board only, and answers one challenge for each nonce", async () => {
  const { office, secrets, audit, turns, voteAndClose } = await found();
  await voteAndClose();
  await office.beginRound([1, 2]);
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
    (await computeSums(forked)).map((target, t) => partialHash(election, [1, 2], 2, target, partials[t])),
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
  await expect(guardianStep(context, otherKeys, secrets[1])).rejects.toThrow("keys on the board have changed");
  // A box that has lost the keys gets the same one again, and the guardian stays tied to the set that it saw.
  const again = await guardianStep(context, noKeys, secrets[1]);
  expect(again.messages).toMatchObject([
    { kind: "guardian-key", body: { kappa: noKeys.state.setup.group.encode(guardianKeys.get(1).kappa) } },
  ]);
  await expect(guardianStep(context, otherKeys, again.secrets)).rejects.toThrow("keys on the board have changed");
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
