/** Changing an election until it opens. */
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { newSigningKey } from "@ostrakon/protocol";
import { attendInTurn } from "@ostrakon/simulation";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { ballotOf, contestOf, exampleDraft, shuffledDraft, startMemoryStage } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { answering, castWith, foundOffice, listOf, newFolder, officerAt, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const stage = await startMemoryStage("office drafts", { codes: true });
const scratch = scratchFolder();
beforeAll(() => void vi.stubGlobal("fetch", stage.fetch));
afterAll(() => Promise.all([stage.stop(), scratch.remove()]));

const { random } = stage.context;
const DAY_MS = 24 * 3_600_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
const [opens, closes] = [inDays(-1), inDays(100)];
const ALONE = { count: 1, quorum: 1 };
const quick = (changes) => exampleDraft({ group: "electionguard3072", guardians: ALONE, opens, closes, ...changes });
const box = { url: stage.url, token: stage.operatorToken };

/** An election whose guardians are appointed, and have not attended yet. */
async function appoint(draft, names) {
  const officer = officerAt(stage, newFolder());
  const { links } = await officer.office.create(draft, { random, box, trial: true });
  const join = async (name) => guardianInMemory(stage, await joinElection(stage, { link: links.guardian }, name));
  const guardians = [];
  for (const name of names) guardians.push(await join(name));
  await officer.office.appointGuardians(guardians.map(({ identity }) => cardOf(identity)));
  return { ...officer, guardians, join };
}

function writeElection(name, { title, guardians = 1 }) {
  const file = join(scratch.path, name);
  const settings = `timezone: UTC\nopens: now\ncloses: ${closes.slice(0, 10)} 17:00\ngroup: electionguard3072\nminimum-ballots: 1`;
  const contests =
    "contests:\n  - { id: chair, title: Chair, options: [{ id: ada, name: Ada }, { id: bo, name: Bo }] }";
  writeFileSync(file, `title: ${title}\n${settings}\nguardians: ${guardians}\n${contests}\n`);
  return file;
}

describe("a draft", () => {
  test("corrects a typo without the guardians, also for a folder from before it", async () => {
    const officer = await foundOffice(stage, quick({ trial: true, title: { en: "Bored election" } }));
    const { office, folder } = officer;
    await office.importVoters({ voters: listOf("a") });
    await office.release();
    const older = officerAt(stage, newFolder());
    cpSync(folder, older.folder, { recursive: true });

    const file = writeElection("typo.yaml", { title: "Board election" });
    const { stdout } = await ostrakonInProcess(["election", "update", file, "--office", folder]);
    expect(stdout).toMatch(/Voting opens as soon as you open the election[^]*Next: ostrakon election open/);
    await older.office.recover();
    expect((await older.office.readManifest()).title).toEqual({ en: "Board election" });
    await older.office.open();
    expect(await castWith(stage, (await older.links()).a, { chair: ["bo"] })).toMatchObject({ accepted: true });
    await expect(older.office.update(quick(), { random })).rejects.toMatchObject(problem("opening-begun"));
    await older.office.close({ early: true });
    await officer.attend();
    expect(await older.office.overview()).toMatchObject({ counts: { chair: { bo: 1 } } });
  });

  test("is sent once, and undoes an extension", async () => {
    const { office, at } = await appoint(quick(), ["Ann"]);
    expect(await office.update(quick(), { random })).toMatchObject({ changed: false, team: "kept" });
    await expect(office.extend("2999-01-01 10:00")).rejects.toMatchObject(problem("extension-beyond-term"));
    await office.extend(`${inDays(200).slice(0, 10)} 10:00`);
    expect(await office.update(quick(), { random })).toMatchObject({ changed: true, closes });
    expect(await at(({ signer }) => signer.closes)).toBe(closes);
  });

  test("holds the imported voters against the new file", async () => {
    const { office, guardians, links } = await appoint(quick({ maxWeight: 5 }), ["Ann"]);
    await attendInTurn(guardians);
    await office.importVoters({ voters: listOf("a", { id: "b", weight: "5" }) });
    expect(await office.update(quick(), { random })).toMatchObject({
      warnings: expect.arrayContaining([{ code: "voters-do-not-fit", params: expect.objectContaining({ id: "b" }) }]),
      next: [{ kind: "import-voters" }],
    });
    await expect(office.open()).rejects.toMatchObject(problem("voters-do-not-fit"));
    await office.correctVoter("b", { weight: "1" });
    await office.update(quick({ voterGroups: [{ id: "members", contests: ["statutes", "board"] }] }), { random });
    expect(await office.open()).toMatchObject({ groups: [{ group: "members", voters: 2, weight: 2 }] });
    expect(await castWith(stage, (await links()).b, {})).toMatchObject({ accepted: true });
  });

  test("asks before it gives up a ceremony that no longer fits, and gives a new link", async () => {
    const { office, folder } = await foundOffice(stage, quick({ trial: true }));
    const before = await office.overview();
    const update = [
      "election",
      "update",
      writeElection("two.yaml", { title: "Chair", guardians: "2 of 2" }),
      "--office",
      folder,
    ];
    expect(await answering("no", update)).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(
        /The team is 1 of 1 guardians[^]*gives up the key ceremony of Simulated guardian 1/,
      ),
    });
    expect(await office.overview()).toMatchObject({ ceremony: before.ceremony });
    const { stdout } = await answering("yes", update);
    const { links, next } = await office.overview();
    expect(links.guardian).not.toBe(before.links.guardian);
    expect(stdout).toContain(links.guardian);
    expect(next).toEqual([{ kind: "appoint-guardians", count: 2, link: links.guardian }]);
    await expect(office.open()).rejects.toMatchObject(problem("no-guardians"));
  });

  test("can turn to return codes", async () => {
    const small = { guardians: ALONE, opens, closes, ...ballotOf(contestOf("chair", 2, 1, 1)) };
    const { office, guardians } = await appoint(shuffledDraft("mixed", small), ["Ann"]);
    await attendInTurn(guardians);
    await office.importVoters({ voters: listOf("a") });
    const draft = shuffledDraft("return-codes", small);
    await expect(office.update(draft, { random })).rejects.toMatchObject(problem("code-service-mismatch"));
    const codeService = { url: stage.codeService.url, token: stage.codeToken };
    expect(await office.update(draft, { random, codeService })).toMatchObject({ team: "kept" });
    await office.open();
    expect((await office.revealCodes()).voters[0].sheet.returnCodes).toHaveLength(1);
  });
});

test("other guardians can be appointed until one has dealt, and then only in a new team", async () => {
  const draft = quick({ guardians: { count: 2, quorum: 2 } });
  const {
    office,
    guardians: [ann, ben],
    join,
  } = await appoint(draft, ["Ann", "Ben"]);
  const appointing = (...guardians) => office.appointGuardians(guardians.map(({ identity }) => cardOf(identity)));
  await expect(appointing(ann, await join("a nn"))).rejects.toMatchObject(problem("same-guardian-name"));
  const turned = ["Ann", "\u202eneB"].map((name) => ({ key: newSigningKey(random).public, name }));
  await expect(office.appointGuardians(turned)).rejects.toMatchObject(problem("name-turns-direction", { number: 2 }));
  await ann.attend();
  const cy = await join("Cy");
  expect((await appointing(ann, cy)).warnings).toMatchObject([{ code: "guardians-replaced" }]);
  await attendInTurn([ann, cy]);
  expect((await office.overview()).ceremony).toBeDefined();
  await expect(appointing(ann, ben)).rejects.toMatchObject(problem("guardians-fixed"));
  const renewed = await office.update(draft, { random, newTeam: true });
  expect(renewed).toMatchObject({ team: "new", guardians: [] });
  expect(await office.update(draft, { random, newTeam: true })).toMatchObject({ team: "kept", links: renewed.links });
});
