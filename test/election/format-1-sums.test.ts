/** The rounds in which format 1 decrypts sums, one key holder's message at a time. */
import { afterAll, describe, expect, test } from "vitest";
import { prepareRequest, summaryOf } from "@ostrakon/guardian";
import { newSigningKey, signMessage } from "@ostrakon/protocol";
import { partialHash } from "@ostrakon/protocol/format-1";
import { computeSums } from "@ostrakon/protocol/threshold";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { decryptSums } from "../../election/guardian/dist/format-1/sums.js";
import { linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain } from "../support/forgery.js";
import { foundElection, guardianStep, holderOf } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("guardians");
const { context, box } = stage;
const { random } = context;
afterAll(() => stage.stop());

const found = (count, quorum) =>
  foundElection(stage, smallDraft("homomorphic", { format: 1, guardians: { count, quorum } }));

const WRONG_SHARE = 7n;
const COUNTED = { valid: true, counts: { board: { ada: 0, bo: 1 } } };

test.for([
  [1, 1, [1]],
  [5, 3, [2, 4, 5]],
])("of %i guardians with a quorum of %i, %j decrypt", async ([count, needed, quorum]) => {
  const { office, turns, voteAndClose, verdict } = await found(count, needed);
  await voteAndClose();
  if (needed > 1) await expect(office.beginRound(quorum.slice(0, needed - 1))).rejects.toThrow("at least");
  await office.beginRound(quorum);
  await turns(quorum, 3);
  expect(await verdict()).toMatchObject(COUNTED);
});

describe("in decrypting", async () => {
  const { office, secrets, follow, step, turns, voteAndClose, verdict } = await found(3, 2);
  await voteAndClose();
  const board = await follow();
  const { election } = board.state;
  const { group } = election;
  const summary = summaryOf(board.state, secrets[1].key.public);
  const sums = await computeSums(board);
  const nextRequest = async (guardian) => prepareRequest(await follow(), secrets[guardian].key.public, new Date());
  const holder = (stored = secrets[1]) => holderOf(context, board, { ...stored });

  /** Guardian 2's items in another order, and the commitments that fit them. */
  function reversed(items) {
    const partials = items.toReversed();
    const decode = (item) => Object.fromEntries(Object.entries(item).map(([name, hex]) => [name, BigInt(`0x${hex}`)]));
    return { partials, hashes: sums.map((sum, t) => partialHash(election, [1, 2], 2, sum, decode(partials[t]))) };
  }

  test("a holder works on one closed board, and only once its guardian has agreed", async () => {
    await office.beginRound([1, 2]);
    const request = await nextRequest(1);
    const other = { ...summary, closedBoard: "f".repeat(64) };
    await expect(holder().approve(other)).rejects.toThrow("closed-board-changed");
    await expect(holder().answer(other, request)).rejects.toThrow("closed-board-changed");
    for (const kind of ["attestation", "commitment", "shuffle", "decryption"]) {
      const answer = holder({ key: secrets[1].key }).answer(summary, { ...request, kind });
      await expect(answer).rejects.toThrow("closed-board-unapproved");
    }
  });

  test("a long list of nonsense gets a refusal, from a stranger or from a guardian", async () => {
    const { setup } = (await follow()).state;
    const body = { guardian: 1, round: "0".repeat(64), items: Array(30_000).fill({}) };
    for (const [key, reason] of [
      [newSigningKey(random), "bad-signature"],
      [secrets[1].key, "malformed"],
    ]) {
      expect(await box.send(office.manifest, signMessage(setup, key, "reveal", body))).toMatchObject({ reason });
    }
  });

  test("a holder raises nothing outside the group to its share", async () => {
    const request = await nextRequest(1);
    request.sums[0].alpha = group.encode(group.p - 1n);
    await expect(holder().answer(summary, request)).rejects.toMatchObject({ reason: "foreign-element" });
  });

  test("the same key draws other nonces elsewhere, and goes on only with those that it committed to", async () => {
    const [first, second] = [
      await guardianStep(context, board, secrets[1]),
      await guardianStep(context, board, secrets[1]),
    ];
    expect(new Set([...first.secrets.round.nonces, ...second.secrets.round.nonces]).size).toBe(2 * sums.length);
    await turns([1, 2], 1);
    await expect(guardianStep(context, await follow(), first.secrets)).rejects.toThrow("nonces-lost");
  });

  test("of two sets of commitments that come at once, a holder answers one", async () => {
    const request = await nextRequest(1);
    const forked = { ...request, commitments: request.commitments.with(1, request.commitments[1].toReversed()) };
    const one = holder();
    expect(await Promise.allSettled([request, forked].map((each) => one.answer(summary, each)))).toMatchObject([
      { status: "fulfilled" },
      { reason: { problem: { code: "commitments-changed" } } },
    ]);
  });

  test("a guardian must reveal what it committed to", async () => {
    expect(await step(1, (body) => body.items.reverse())).toMatchObject({ reason: "mismatch" });
  });

  test("a holder answers one challenge for each nonce", async () => {
    await turns([1, 2], 1);
    const request = await nextRequest(1);
    const { partials, hashes } = reversed(request.partials[1]);
    for (const commitments of [request.commitments, request.commitments.with(1, hashes)]) {
      const forked = { ...request, commitments, partials: request.partials.with(1, partials) };
      await expect(holder().answer(summary, forked)).rejects.toThrow("commitments-changed");
    }
  });

  test("a guardian who decrypts wrongly is named, and more than a quorum finish with fresh nonces", async () => {
    await office.beginRound([1, 2]);
    const turn = { context, setup: election, guardian: 2 };
    let [response, notes] = [];
    for (const kind of ["commitment", "reveal", "response"]) {
      await turns([1], 1);
      const { body, round } = await decryptSums(turn, await nextRequest(2), WRONG_SHARE, notes);
      [response, notes] = [signMessage(election, secrets[2].key, kind, { guardian: 2, ...body }), round];
      if (kind !== "response") expect(await box.send(election.manifest, response)).toMatchObject({ accepted: true });
    }
    expect(await box.send(election.manifest, response)).toMatchObject({
      reason: "invalid-proof",
      detail: expect.stringContaining("Guardian 2's response"),
    });
    const forged = rechain(await linesOfBoard(stage, { election }), stage.boxKey, (all) => all.push(response));
    expect(await verifyRecord(context.engine, sourceOf(forged))).toMatchObject({
      reason: "invalid-proof",
      problem: { params: { detail: expect.stringContaining("from guardian 2 (Volunteer 2)") } },
    });

    const { nonces } = secrets[1].round;
    await office.beginRound([1, 2, 3]);
    await turns([1, 2, 3], 3);
    expect(secrets[1].round.nonces.filter((nonce) => nonces.includes(nonce))).toEqual([]);
    expect(await verdict()).toMatchObject(COUNTED);
    expect(await nextRequest(1)).toBeUndefined();
  });
});
