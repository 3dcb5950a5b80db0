/** The key ceremony, one key holder's message at a time. */
import { afterAll, describe, expect, test } from "vitest";
import { prove, range } from "@ostrakon/crypto-lib";
import { summaryOf } from "@ostrakon/guardian";
import { ceremonyFingerprint, fingerprintOf, newSigningKey, setUp } from "@ostrakon/protocol";
import { keyClaims, openShares, sealShares, writeProof } from "@ostrakon/protocol/threshold";
import { shuffledDraft, startMemoryStage } from "../support/election.js";
import { foundElection, holderOf } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("ceremony");
const { context } = stage;
const { random } = context;
afterAll(() => stage.stop());

describe.for([1, 2])("in format %i", async (format) => {
  const { office, secrets, follow, audit, step, turns } = await foundElection(
    stage,
    smallDraft("homomorphic", { format, guardians: { count: 3, quorum: 2 } }),
  );
  const ask = async (summary, kind) => holderOf(context, await follow(), secrets[1]).answer(summary, { kind });
  const withOtherList = (summary) => ({
    ...summary,
    guardians: summary.guardians.with(1, newSigningKey(random).public),
  });

  test("a holder answers only for its own election, and only if it is appointed", async () => {
    const summary = summaryOf((await follow()).state, secrets[1].key.public);
    const manifest = { ...summary.manifest, keys: { ...summary.manifest.keys, office: newSigningKey(random).public } };
    await expect(ask({ ...summary, manifest }, "guardian-key")).rejects.toThrow("another-manifest");
    for (const guardians of [[], summary.guardians.slice(1)])
      await expect(ask({ ...summary, guardians }, "guardian-key")).rejects.toThrow("not-appointed");
  });

  test("the signing key alone gives the same dealing for one list of guardians, and another for another list", async () => {
    const board = await follow();
    async function dealFor(summary) {
      const [{ body }] = await holderOf(context, board, { key: secrets[1].key }).answer(summary, {
        kind: "guardian-key",
      });
      return [...body.commitments.flat(), body.kappa];
    }
    const summary = summaryOf(board.state, secrets[1].key.public);
    const dealing = await dealFor(summary);
    expect(await dealFor(summary)).toEqual(dealing);
    expect(new Set([...dealing, ...(await dealFor(withOtherList(summary)))]).size).toBe(10);
  });

  test("a guardian whose key lacks its proof is named", async () => {
    expect(await step(2, (body) => (body.commitments[0][0] = body.kappa))).toMatchObject({
      reason: "invalid-proof",
      detail: expect.stringContaining("guardian 2 (Volunteer 2)"),
    });
  });

  test.runIf(format === 2)("a key that is the identity is refused, though its proof holds", async () => {
    const outcome = await step(2, async (body, { state: { setup } }) => {
      const { group } = setup;
      const key = { commitments: [0, 1].map(() => [group.identity, group.g]), kappa: group.g };
      const proofs = await Promise.all(keyClaims(setup, 2, key).map((claim) => prove(context, claim, [0n, 1n, 1n])));
      body.commitments = key.commitments.map((own) => own.map((element) => group.encode(element)));
      Object.assign(body, { kappa: group.encode(group.g), proofs: proofs.map((proof) => writeProof(group, proof)) });
    });
    expect(outcome).toMatchObject({ reason: "foreign-element", detail: expect.stringContaining("hide nothing") });
  });

  test("what guardians compare covers their signing keys and their names", async () => {
    await turns([1, 2, 3], 1);
    const states = (await Promise.all([follow(), audit(), audit()])).map(({ state }) => state);
    states[1].guardians = states[1].guardians.toReversed();
    states[2].guardianNames = states[2].guardianNames.toReversed();
    expect(new Set(states.map(ceremonyFingerprint)).size).toBe(3);
  });

  test("a holder deals shares to one list of guardians and one set of keys, whatever it is shown", async () => {
    const summary = summaryOf((await follow()).state, secrets[1].key.public);
    const { keys } = summary;
    await turns([1], 1);
    await expect(ask(withOtherList(summary), "guardian-shares")).rejects.toThrow("guardians-changed");
    const otherKeys = { ...summary, keys: keys.with(1, { ...keys[1], kappa: keys[2].kappa }) };
    await expect(ask(otherKeys, "guardian-shares")).rejects.toThrow("keys-changed");
    // A box that has lost the keys gets the same one again, and the holder stays tied to the set that it saw.
    const noKeys = { ...summary, keys: undefined };
    expect(await ask(noKeys, "guardian-key")).toMatchObject([{ body: keys[0] }]);
    await expect(ask(noKeys, "guardian-shares")).rejects.toThrow("keys-missing");
    await expect(ask(otherKeys, "guardian-shares")).rejects.toThrow("keys-changed");
  });

  test("a guardian who sends a bad share is named, and the election cannot open", async () => {
    await turns([2], 1);
    await step(3, async (body, { state: { setup, orderedKeys } }) => {
      const route = { from: 3, to: 2, kappa: orderedKeys[1].kappa };
      const { alpha, masked, proof } = await sealShares(context, setup, route, [1n, 2n]);
      body.shares[1] = { alpha: setup.group.encode(alpha), masked, proof: writeProof(setup.group, proof) };
    });
    await turns([1, 3], 1);
    await expect(step(2)).rejects.toHaveProperty("problem", {
      code: "bad-share",
      params: { from: 3, sender: "Volunteer 3", to: 2, recipient: "Volunteer 2" },
    });
    const fingerprint = fingerprintOf((await follow()).state.election);
    await expect(office.publish("open", { fingerprint })).rejects.toThrow("Not every guardian has confirmed");
  });
});

test("the mask over the shares of 32 long keys does not repeat itself", async () => {
  const setup = setUp(shuffledDraft("mixed", { group: "ffdhe3072" }));
  const route = { from: 1, to: 2, kappa: 32n };
  const zeros = range(32).map(() => 0n);
  const sealed = await sealShares(context, setup, route, zeros);
  const blocks = sealed.masked.match(/.{64}/g);
  expect(new Set(blocks).size).toBe(32 * 12);
  expect(await openShares(context.engine, setup, route, sealed, 5n)).toEqual(zeros);
});
