/** The officer learns in time what will never be decrypted. */
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { ostrakonInProcess } from "../support/command.js";
import { ballotOf, exampleDraft, startMemoryStage } from "../support/election.js";
import {
  answering,
  castWith,
  contestsWithMotion,
  foundOffice,
  listOf,
  openOffice,
  problem,
} from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const stage = await startMemoryStage("office secrecy");
beforeAll(() => void vi.stubGlobal("fetch", stage.fetch));
afterAll(() => stage.stop());

const quick = (changes) =>
  exampleDraft({
    trial: true,
    group: "electionguard3072",
    guardians: { count: 1, quorum: 1 },
    minimumBallots: 3,
    ...changes,
  });
const run = ({ folder }, line) => ostrakonInProcess([...line.split(" "), "--office", folder]);
const weighing = (...weights) => listOf(...weights.map((weight, i) => ({ id: `owner-${i}`, weight: String(weight) })));

test("a lone ballot is never decrypted, and the officer is told while extending is still possible", async () => {
  const officer = await openOffice(stage, quick(), listOf("a", "b", "c"));
  await castWith(stage, (await officer.links()).a, { board: ["bo"] });
  const { stdout } = await run(officer, "election status");
  expect(stdout).toContain('"board" would have no result: it has 1 ballot, and needs 3');
  expect(stdout).toContain("ostrakon election extend");

  const declined = await answering("no", ["election", "close", "--early", "--office", officer.folder]);
  expect(declined).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/would have no result[^]*Close now all the same/),
  });
  expect(await officer.office.overview()).toMatchObject({ state: "voting" });
  const closed = JSON.parse((await run(officer, "election close --early --json")).stdout);
  expect(closed.warnings.map(({ code }) => code)).toEqual(["withheld-for-turnout", "withheld-for-turnout"]);

  await officer.attend();
  const result = JSON.parse((await run(officer, "election tally --json")).stdout);
  expect(result).toMatchObject({
    state: "counted",
    withheld: { board: "too-few-ballots", statutes: "too-few-ballots" },
  });
  expect(result.counts).toEqual({});
});

const OWNERS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];

test("twelve owners' shares stop the opening before anybody is on the roll, and the file can still change", async () => {
  const officer = await foundOffice(stage, quick({ maxWeight: 20, contests: contestsWithMotion() }));
  const { office, manifest } = officer;
  await office.importVoters({ voters: weighing(...OWNERS) });
  await expect(office.open()).rejects.toMatchObject(problem("weights-reveal-votes", { contests: ["board"] }));
  expect((await run(officer, "election open")).stderr).toMatch(/weighted-totals: always[^]*ostrakon election update/);
  expect(await office.overview()).toMatchObject({ voters: 0 });
  await office.update({ ...manifest, weightedTotals: "always" }, { random: stage.context.random });
  expect(await office.open()).toMatchObject({ voters: 12 });
});

test("the owners' motion gives its outcome, and no totals", async () => {
  const officer = await openOffice(
    stage,
    quick({ maxWeight: 20, ...ballotOf(contestsWithMotion()[0]) }),
    weighing(...OWNERS),
  );
  const links = Object.values(await officer.links());
  for (const [i, vote] of ["yes", "no", "yes"].entries()) await castWith(stage, links[i], { statutes: [vote] });
  expect((await officer.office.overview()).withheldIfClosed).toEqual([
    { contest: "statutes", reason: "weights", ballots: 3, givesOutcome: true },
  ]);
  await officer.office.close({ early: true });
  await officer.attend();
  const result = await officer.office.overview();
  expect(result).toMatchObject({ accepted: { statutes: true }, outcomes: { statutes: { elected: ["yes"] } } });
  expect([result.counts, result.withheld]).toEqual([{}, { statutes: "weights" }]);
  expect((await run(officer, "election status")).stdout).toMatch(/accepted/i);
});

test("a later change that would make a weight stand out is refused, and leaves the list as it was", async () => {
  const { office, standings, warnings } = await openOffice(stage, quick({ maxWeight: 5 }), weighing(1, 1));
  expect(warnings).toContainEqual({ code: "roll-below-minimum", params: { contest: "board", voters: 2, minimum: 3 } });
  const steps = [
    () => office.addVoter({ id: "big", weight: "5" }),
    () => office.importVoters({ voters: weighing(1, 1, 5) }),
    () => office.correctVoter("owner-0", { weight: "5" }),
  ];
  for (const step of steps) await expect(step()).rejects.toMatchObject(problem("change-reveals-votes"));
  expect(await standings()).toHaveLength(2);
});

test("so is removing a voter whose weight covers another's", async () => {
  const roll = weighing(2, ...Array(80).fill(1));
  const { office } = await openOffice(stage, quick({ maxWeight: 2, minimumBallots: 2 }), roll);
  await expect(office.removeVoter("owner-1")).rejects.toMatchObject(problem("change-reveals-votes"));
  expect(await office.removeVoter("owner-0")).toMatchObject({ wasOnRoll: true });
});
