/** What the office can put right once the election is open. */
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { ostrakonInProcess } from "../support/command.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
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

const stage = await startMemoryStage("office deeds");
beforeAll(() => void vi.stubGlobal("fetch", stage.fetch));
afterAll(() => stage.stop());

const quick = (changes) =>
  exampleDraft({ trial: true, group: "electionguard3072", guardians: { count: 1, quorum: 1 }, ...changes });
const run = ({ folder }, ...args) => ostrakonInProcess([...args, "--office", folder]);
const inJson = async (officer, ...args) => JSON.parse((await run(officer, ...args, "--json")).stdout);
const entriesOf = async ({ manifest }) => (await stage.box.status(manifest.id)).entries;

async function count(officer) {
  await officer.office.close({ early: true });
  await officer.attend();
  const verdict = await verifyRecord(stage.context.engine, stage.box.board(officer.manifest.id));
  expect(verdict.valid).toBe(true);
  return officer.office.overview();
}

describe("removing a voter", () => {
  test("turns a tie into an acceptance by 3 to 2, and the officer is told first that the member has voted", async () => {
    const members = listOf("a", "b", "c", "d", "e", { id: "gone", name: "Gus Gone" });
    const officer = await openOffice(stage, quick({ minimumBallots: 3, contests: contestsWithMotion() }), members);
    const links = await officer.links();
    for (const [i, link] of Object.values(links).entries())
      await castWith(stage, link, { statutes: [i < 3 ? "yes" : "no"] });

    const [removal, before] = [["voters", "remove", "gone", "--office", officer.folder], await entriesOf(officer)];
    const declined = await answering("no", removal);
    expect(declined.stdout).toContain("gone (Gus Gone) has voted. Removing them annuls that ballot");
    expect(declined).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Remove this voter\?[^]*Nothing was changed/),
    });
    expect(await entriesOf(officer)).toBe(before);
    expect((await answering("yes", removal)).stdout).toContain("Their ballot is annulled");
    // A script is not asked, and a repeat says the same without another entry.
    expect(await inJson(officer, "voters", "remove", "gone")).toMatchObject({ hadVoted: true, annulled: true });
    expect(await entriesOf(officer)).toBe(before + 1);
    expect(await castWith(stage, links.gone, { statutes: ["no"] })).toMatchObject({ reason: "unknown-credential" });

    expect(await count(officer)).toMatchObject({
      voters: 5,
      turnout: 5,
      counts: { statutes: { yes: 3, no: 2 } },
      outcomes: { statutes: { verdict: "accepted" } },
    });
    await expect(officer.office.removeVoter("a")).rejects.toMatchObject(problem("closed-for-good"));
  });

  test("keeps them out of the codes and of later imports, until they are added again with a new code", async () => {
    const { office, links, standings } = await openOffice(stage, quick(), listOf("a", "b", "c"));
    const old = await links();
    expect(await office.removeVoter("b@example.org")).toMatchObject({ id: "b", hadVoted: false, annulled: false });
    expect(await standings()).toHaveLength(2);
    expect(await office.previewMail("invitation")).toMatchObject({ due: 2 });
    expect(await office.listNotVoted()).toMatchObject({ total: 2 });
    await expect(links(["b"])).rejects.toMatchObject(problem("voter-removed"));
    await expect(office.replaceVoter("b")).rejects.toMatchObject(problem("voter-removed"));
    expect(await office.importVoters({ voters: listOf("a", "b", "c") })).toMatchObject({ added: 0, leftOut: ["b"] });
    await expect(office.addVoter({ id: "b2", email: "b@example.org" })).rejects.toMatchObject(
      problem("address-on-roll", { isRemoved: true }),
    );

    expect(await office.addVoter({ id: "b" })).toMatchObject({ readmitted: true });
    expect(await castWith(stage, old.b, {})).toMatchObject({ reason: "unknown-credential" });
    await office.replaceVoter("b");
    expect(await castWith(stage, (await links()).b, {})).toMatchObject({ accepted: true });
    await office.removeVoter("c");
    expect([...(await office.listNotVoted()).voters]).toMatchObject([{ id: "a" }]);
  });

  test("before the opening only takes them off the list, and the same list does not bring them back", async () => {
    const officer = await foundOffice(stage, quick());
    const { office } = officer;
    await office.importVoters({ voters: listOf("a", "b") });
    const before = await entriesOf(officer);
    for (let time = 0; time < 2; time++) expect(await office.removeVoter("b")).toMatchObject({ wasOnRoll: false });
    expect(await entriesOf(officer)).toBe(before);
    expect(await office.importVoters({ voters: listOf("a", "b") })).toMatchObject({ added: 0, leftOut: ["b"] });
    expect(await office.open()).toMatchObject({ voters: 1 });
    expect(await office.addVoter({ id: "b" })).toMatchObject({ readmitted: true, enrolled: true });
    expect(await office.removeVoter("B")).toMatchObject({ wasOnRoll: true });
  });
});

test("a replaced code's ballot counts unless it is voided", async () => {
  const officer = await openOffice(stage, quick(), listOf("a", "b"));
  for (const link of Object.values(await officer.links())) await castWith(stage, link, { statutes: ["no"] });
  const kept = await run(officer, "voters", "replace", "a");
  expect(kept.stdout).toMatch(/a has voted\. That ballot will count until they cast another[^]*a has a new code/);
  expect(await inJson(officer, "voters", "replace", "b", "--void")).toMatchObject({ hadVoted: true, annulled: true });
  expect(await officer.office.overview()).toMatchObject({ turnout: 1 });
  await castWith(stage, (await officer.links()).b, { statutes: ["yes"] });
  expect((await count(officer)).counts.statutes).toMatchObject({ yes: 1, no: 1 });
});

test("a corrected weight annuls the ballot, and the voter votes again with the same code", async () => {
  const officer = await openOffice(stage, quick({ maxWeight: 5 }), listOf("a", "b"));
  const { office } = officer;
  const links = await officer.links();
  await castWith(stage, links.a, { statutes: ["no"] });
  await expect(office.correctVoter("a", {})).rejects.toMatchObject(problem("nothing-to-correct"));
  await expect(office.correctVoter("a", { weight: "6" })).rejects.toMatchObject(problem("weight-above-maximum"));
  expect(await inJson(officer, "voters", "correct", "a", "--weight", "4")).toMatchObject({ weight: 4, annulled: true });
  const before = await entriesOf(officer);
  expect(await office.correctVoter("a", { weight: "4" })).toMatchObject({ changed: false });
  expect(await entriesOf(officer)).toBe(before);
  expect(await officer.links()).toEqual(links);
  await castWith(stage, links.a, { statutes: ["yes"] });
  expect([...(await office.listNotVoted()).voters]).toMatchObject([{ id: "b" }]);
  expect(await count(officer)).toMatchObject({ voters: 2, counts: { statutes: { yes: 4, no: 0 } } });
});

test("a withdrawn candidate does not win, even with the most votes", async () => {
  const officer = await openOffice(stage, quick({ contests: contestsWithMotion() }), listOf("a", "b", "c"));
  const { office } = officer;
  const votes = [
    ["ada", "bo"],
    ["ada", "bo"],
    ["ada", "cy"],
  ];
  for (const link of Object.values(await officer.links()))
    await castWith(stage, link, { statutes: ["yes"], board: votes.pop() });
  await expect(office.withdraw("chair", "ada")).rejects.toMatchObject(problem("no-such-contest"));
  await expect(office.withdraw("board", "zed")).rejects.toMatchObject(problem("unknown-candidate"));
  await expect(office.withdraw("statutes", "yes")).rejects.toMatchObject(problem("motion-not-withdrawn"));
  const name = officer.manifest.contests[1].options[0].name.en;
  expect((await run(officer, "election", "withdraw", "board", name)).stdout).toContain(`${name} is withdrawn`);
  expect((await office.withdraw("board", "ada")).withdrawn).toEqual([{ contest: "board", option: "ada" }]);
  expect(await count(officer)).toMatchObject({
    counts: { board: { ada: 3 } },
    outcomes: { board: { elected: ["bo", "cy"] } },
  });
  expect((await run(officer, "election", "tally")).stdout).toMatch(new RegExp(`${name}.*\\(withdrawn\\)`));
});

test("a notice is given once, in the election's languages", async () => {
  const officer = await foundOffice(stage, quick({ languages: ["en", "de"] }));
  const { office } = officer;
  await expect(office.giveNotice("Early")).rejects.toMatchObject(problem("still-a-draft"));
  await office.importVoters({ voters: listOf("a") });
  await office.open();
  await expect(office.giveNotice(" ")).rejects.toMatchObject(problem("bad-public-text"));
  await expect(office.giveNotice("Hello", { translations: { fi: "Hei" } })).rejects.toMatchObject(
    problem("unknown-notice-language"),
  );
  const notice = ["election", "notice", "Read 2027.", "--translation", "de=Lies 2027 = neu."];
  await run(officer, ...notice);
  expect((await inJson(officer, ...notice)).notices).toMatchObject([
    { text: { en: "Read 2027.", de: "Lies 2027 = neu." } },
  ]);
});

test("an election on cue takes no ballot before the start", async () => {
  const officer = await openOffice(stage, quick({ onCue: true }), listOf("a"));
  const { office } = officer;
  const { a } = await officer.links();
  expect(await castWith(stage, a, {})).toMatchObject({ reason: "not-open" });
  expect(await office.overview()).toMatchObject({
    state: "not-begun",
    next: [{ kind: "deliver-codes" }, { kind: "start" }],
  });
  expect((await run(officer, "election", "status")).stdout).toContain("Opens: when you start it");
  await expect(office.close({ early: true })).rejects.toMatchObject(problem("not-begun", { onCue: true }));
  for (let time = 0; time < 2; time++) expect(await office.start()).toMatchObject({ state: "voting" });
  expect(await castWith(stage, a, {})).toMatchObject({ accepted: true });
});

test("a cancelled election takes nothing more, and a terminal is asked first", async () => {
  const officer = await openOffice(stage, quick(), listOf("a"));
  const { office } = officer;
  await expect(office.start()).rejects.toMatchObject(problem("not-on-cue"));
  await castWith(stage, (await officer.links()).a, {});
  const cancel = ["election", "cancel", "--reason", "Wrong ballot", "--office", officer.folder];
  expect(await answering("no", cancel)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("1 voter has voted"),
  });
  expect(await office.overview()).toMatchObject({ state: "voting" });
  expect(await ostrakonInProcess(cancel)).toMatchObject({ status: 0 });
  expect(await office.cancel()).toMatchObject({ state: "cancelled", cancellation: { reason: "Wrong ballot" } });
  const steps = [
    () => office.close({ early: true }),
    () => office.addVoter({ id: "b" }),
    () => office.open(),
    officer.links,
  ];
  for (const step of steps) await expect(step()).rejects.toMatchObject(problem("cancelled"));
});
