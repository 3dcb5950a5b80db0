/** The office service by itself, against a box in memory. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Office, readVoterList } from "@ostrakon/office";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { castWith, foundOffice, listOf, newFolder, officerAt, openOffice, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const stage = await startMemoryStage("office service");
afterAll(() => stage.stop());

const draft = (changes) =>
  exampleDraft({ trial: true, group: "electionguard3072", guardians: { count: 1, quorum: 1 }, ...changes });
const kindsIn = ({ next }) => next.map(({ kind, task }) => task ?? kind);

test("each step leads to the next, and the office's copy of the board keeps up", async () => {
  const { office, folder, manifest, attend, links } = await foundOffice(
    stage,
    draft({ guardians: { count: 3, quorum: 2 } }),
  );
  expect(manifest.trial).toBe(true);
  const ready = await office.overview();
  expect(ready).toMatchObject({ state: "setup", next: [{ kind: "import-voters" }], warnings: [] });
  expect(kindsIn(await office.importVoters({ voters: listOf("a", "b") }))).toEqual(["open"]);
  expect(await office.open()).toMatchObject({
    state: "voting",
    ceremony: expect.stringContaining(ready.ceremony),
    next: [{ kind: "deliver-codes", count: 2, byMail: true }],
  });
  expect(kindsIn(await office.exportCodes(async () => "codes.csv"))).toEqual(["remind", "close"]);
  await castWith(stage, (await links()).a, { board: ["bo"] });
  expect(kindsIn(await office.close({ early: true }))).toEqual(["attest"]);
  await expect(office.open()).rejects.toMatchObject(problem("already-closed"));
  await attend([3]);
  expect(await office.beginTally({ guardians: ["1", "3"] })).toMatchObject({
    state: "closed",
    next: [{ kind: "await-guardians", task: "attest", names: ["Simulated guardian 1", "Simulated guardian 2"] }],
    warnings: [{ code: "any-quorum-counts", params: { needed: 2 } }],
  });
  await attend([2]);
  expect(await office.overview()).toMatchObject({ state: "decrypting", next: [{ task: "decrypt" }] });
  await attend([3]);
  const counted = await office.beginTally();
  expect(counted).toMatchObject({ counts: { board: { bo: 1 } }, outcomes: { board: { elected: ["bo"] } } });
  expect(kindsIn(counted)).toEqual(["export-record", "finish"]);
  const board = await (await stage.fetch(`${stage.url}/api/elections/${manifest.id}/board`)).text();
  expect(readFileSync(join(folder, "record/board.jsonl"), "utf8")).toBe(board);
});

test("creating and appointing refuse what cannot work", async () => {
  const { office } = officerAt(stage, newFolder());
  const [opens, closes] = ["2999-01-01T00:00:00.000Z", "2999-01-02T00:00:00.000Z"];
  const box = { url: stage.url, token: stage.operatorToken };
  const create = (changes, options) =>
    office.create(exampleDraft({ opens, closes, ...changes }), { random: stage.context.random, box, ...options });
  await expect(office.overview()).rejects.toMatchObject(problem("no-election"));
  await expect(create({ closes: "2020-01-01T00:00:00.000Z" })).rejects.toMatchObject(problem("closing-time-passed"));
  await expect(create({}, { codeService: box })).rejects.toMatchObject(problem("code-service-mismatch"));
  await expect(create({}, { box: { ...box, url: "http://box.invalid" } })).rejects.toMatchObject(
    problem("bad-server-address"),
  );
  const created = await create({ guardians: { count: 2, quorum: 2 } });
  expect(created.next).toEqual([{ kind: "appoint-guardians", count: 2, link: created.links.guardian }]);
  await expect(create()).rejects.toMatchObject(problem("folder-in-use"));

  const card = { key: "00".repeat(32), name: "Ada" };
  await expect(office.appointGuardians(["Ada"])).rejects.toMatchObject(problem("not-a-card", { number: 1 }));
  await expect(office.appointGuardians([card, card])).rejects.toMatchObject(problem("card-given-twice"));
  await expect(office.appointGuardians([card])).rejects.toMatchObject(problem("wrong-number-of-cards"));
  await expect(office.open()).rejects.toMatchObject(problem("no-guardians"));
});

test("only a trial opens without recording its pages", async () => {
  const { office } = await foundOffice(stage, draft({ trial: false }));
  await office.importVoters({ voters: listOf("a") });
  await expect(office.open()).rejects.toMatchObject(problem("pages-required"));
});

test("a list is held against the election before anybody is imported", async () => {
  const { office } = await foundOffice(stage, draft({ maxWeight: 5 }));
  const list = await readVoterList(Buffer.from("id,email\na,a@example.org\n"), {});
  await expect(office.importVoters(list)).rejects.toMatchObject(problem("list-has-problems"));
  await expect(office.importVoters({ voters: listOf({ id: "a", weight: "6" }) })).rejects.toMatchObject(
    problem("list-has-problems"),
  );
  expect(await office.importVoters(list, { columns: { weight: "none" } })).toMatchObject({ added: 1 });
});

test("long work reports its progress, stops on a signal, and goes on when it is called again", async () => {
  const { office } = await foundOffice(stage, draft());
  await office.importVoters({ voters: listOf("a", "b") });
  const [interruption, heard] = [new AbortController(), []];
  const onProgress = (progress) => heard.push(progress) && interruption.abort();
  await expect(office.open({ signal: interruption.signal, onProgress })).rejects.toMatchObject(problem("interrupted"));
  expect(heard).toEqual([{ task: "enrol", done: 2, total: 2 }]);
  expect(await office.open()).toMatchObject({ state: "voting", voters: 2 });
});

test("changes that one process makes at the same time wait for each other", async () => {
  const { office } = await openOffice(stage, draft(), listOf("a"));
  await Promise.all(["b", "c", "d"].map((id) => office.addVoter({ id })));
  expect(await office.overview()).toMatchObject({ voters: 4, warnings: [] });
});

test("a caller can show a step's result before the board is copied", async () => {
  const { folder } = await openOffice(stage, draft(), listOf("a"));
  const copied = () => readFileSync(join(folder, "record/board.jsonl"), "utf8").split("\n").length;
  const [before, updates] = [copied(), []];
  const deferCopy = (update) => updates.push(update);
  const office = new Office({ folder, transport: stage.transport, getEngine: () => stage.context.engine, deferCopy });
  expect(await office.addVoter({ id: "b" })).toMatchObject({ enrolled: true });
  expect(copied()).toBe(before);
  await updates[0]();
  await office.release();
  expect(copied()).toBe(before + 1);
});
