/** What can happen on a board while the box is checking a message's proofs. */
import { afterAll, expect, onTestFinished, test } from "vitest";
import { credentialOf } from "@ostrakon/protocol";
import { startMemoryStage } from "../support/election.js";
import { foundElection, holdCeremony } from "../support/guardians.js";
import { stallNext } from "../support/polling-place.js";
import { quickDraft, sealed, smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("long checks");
afterAll(() => stage.stop());
const { box, context } = stage;

/** Runs `meanwhile` in the middle of the next check of proofs. */
function duringNextCheck(meanwhile) {
  const { engine } = context;
  engine.multiExp = async (...args) => {
    delete engine.multiExp;
    await meanwhile();
    return engine.multiExp(...args);
  };
}

test("a ballot is not stored if its voter has been moved to another group meanwhile", async () => {
  const voterGroups = [
    { id: "all", contests: ["statutes", "board"] },
    { id: "guests", contests: ["statutes"] },
  ];
  const { officer } = await holdCeremony(stage, quickDraft("homomorphic", { voterGroups }), ["Ada"]);
  const { office, manifest } = officer;
  const [voter] = await officer.vote([null]);
  const ballot = await sealed(stage, (await officer.follow()).state, voter, {});
  const credential = { kind: "code", key: credentialOf(manifest.id, voter.code).public };

  // The office's messages wait for the ballots before them, so the correction must arrive first.
  const { reached, resume } = stallNext(stage);
  const correcting = office.publish("roll", {
    removed: [1],
    added: [{ credential, weight: 1, group: "guests" }],
    replaced: [],
  });
  await reached;
  duringNextCheck(() => Promise.all([resume(), correcting]));
  expect(await box.send(manifest, ballot)).toMatchObject({
    reason: "malformed",
    detail: "The ballot does not have this voter's contests and options.",
  });
  expect((await officer.audit()).state.turnout).toBe(0);
});

test("a guardian whose proof fails after a long check waits ten times as long, and the others do not", async () => {
  onTestFinished(() => void (stage.clock.aheadMs = 0));
  const { step, turns, voteAndClose, verdict } = await foundElection(
    stage,
    smallDraft("mixed", { guardians: { count: 2, quorum: 2 } }),
  );
  await voteAndClose([{}, {}]);
  const cheat = ({ rows }) => {
    rows.reverse();
    duringNextCheck(() => (stage.clock.aheadMs += 10_000));
  };
  expect(await step(1, cheat)).toMatchObject({ reason: "invalid-proof" });
  await expect(step(1)).rejects.toThrow("guardian-must-wait");
  await turns([2], 1);
  stage.clock.aheadMs += 110_000;
  await turns([1, 1, 2], 1);
  expect(await verdict()).toMatchObject({ valid: true });
});
