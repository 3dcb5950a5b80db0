/** Ties in a whole election: reported, or settled by a lot that only a quorum's decryption shows. */
import { createHash } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { signMessage } from "@ostrakon/protocol";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { ballotOf, exampleDraft, linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain, rewind } from "../support/forgery.js";
import { rankedOf, scoreOf } from "../support/parts.js";
import { foundElection, guardianStep } from "../support/guardians.js";
import { simulate } from "../support/simulation.js";

const stage = await startMemoryStage("lot");
afterAll(() => stage.stop());
const { engine } = stage.context;

const BY_LOT = { ties: "lot" };
const CONTESTS = [
  rankedOf("a", "irv", 3, BY_LOT),
  rankedOf("b", "schulze", 2, BY_LOT),
  scoreOf("c", "total", 2, 2, BY_LOT),
  rankedOf("d", "stv", 2),
];
const choicesOf = (i) => ({ a: [`a${i}`], b: [`b${i}`], c: { grades: { [`c${i}`]: 1 } }, d: [`d${i}`] });

function luckiest(lot, contest) {
  const ticket = (option) => createHash("sha256").update(`${lot} ${contest} ${option}`).digest("hex");
  return ticket(`${contest}0`) < ticket(`${contest}1`) ? `${contest}0` : `${contest}1`;
}

test("the lot is the same whoever decrypts it, anybody can apply it, and a box can state no other", async () => {
  const draft = exampleDraft({ ...ballotOf(...CONTESTS), guardians: { count: 3, quorum: 2 } });
  const { turns, voteAndClose, verdict, follow, audit, secrets } = await foundElection(stage, draft);
  await voteAndClose([0, 1].map(choicesOf));
  await turns([1, 2], 2);
  const { state, length } = await follow();
  const { election } = state;
  await turns([1, 2], 1);
  const { lot, outcomes } = await verdict();
  for (const id of ["a", "b", "c"]) expect(outcomes[id]).toMatchObject({ elected: [luckiest(lot, id)], tied: [] });
  expect(outcomes.d).toMatchObject({ elected: [], tied: ["d0", "d1"] });

  const lines = await linesOfBoard(stage, { election });
  const forged = rechain(lines, stage.boxKey, (all) => {
    const body = { ...all.at(-1).body, lot: "0".repeat(64) };
    Object.assign(all.at(-1), signMessage(election, stage.boxKey, "result", body));
  });
  expect(await verifyRecord(engine, sourceOf(forged))).toMatchObject({ valid: false, reason: "wrong-result" });

  await rewind(stage, { election }, length);
  for (const guardian of [3, 2]) {
    const { messages } = await guardianStep(stage.context, await audit(), secrets[guardian]);
    expect(await stage.box.send(election.manifest, messages[0])).toMatchObject({ accepted: true });
  }
  expect((await audit()).state.tally.decrypters()).toEqual([3, 2]);
  expect(await verdict()).toMatchObject({ valid: true, lot });
});

test("a withdrawn option is passed over, and an election whose lot nobody needs decrypts none", async () => {
  const contests = [rankedOf("a", "irv", 3), rankedOf("b", "irv", 2, BY_LOT)];
  const voterGroups = [
    { id: "all", contests: ["a"] },
    { id: "nobody", contests: ["b"] },
  ];
  const draft = exampleDraft({ contests, voterGroups, guardians: { count: 1, quorum: 1 } });
  const simulated = await simulate(stage, draft, plainRoll(3));
  const rankings = [["a0", "a2"], ["a0", "a2"], ["a1"]];
  for (const [i, a] of rankings.entries()) await simulated.vote(simulated.voters[i], { a });
  await simulated.publish("withdrawal", { contest: "a", option: "a0" });
  await simulated.count([1]);
  const { lot, outcomes, details } = await verifyRecord(engine, stage.box.board(simulated.manifest.id));
  expect([lot, outcomes.a.elected, details.a.count.rounds[0].totals]).toEqual([undefined, ["a2"], ["0", "1", "2"]]);
});
