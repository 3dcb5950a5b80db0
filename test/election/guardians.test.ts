import { afterAll, expect, test } from "vitest";
import { fingerprintOf, guardianStep, newSigningKey, signMessage } from "@ostrakon/protocol";
import { partialHash } from "../../election/protocol/dist/tally/sums/decryption.js";
import { targetsOf } from "../../election/protocol/dist/tally/sums/targets.js";
import { exampleDraft, startStage } from "../support/election.js";
import { foundElection } from "../support/guardians.js";

const stage = await startStage("guardians");
const { context, box } = stage;
const { random } = context;
afterAll(() => stage.stop());

const found = (count = 3, quorum = 2) =>
  foundElection(stage, exampleDraft({ guardians: { count, quorum }, group: "ristretto255" }));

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
