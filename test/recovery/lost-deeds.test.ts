/** A box that has lost drafts, a removal or a cancellation. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { setUp, teamHashOf } from "@ostrakon/protocol";
import { httpTransport } from "@ostrakon/transport/http";
import { fixture } from "../formats/fixtures.js";
import { newPath } from "../support/databases.js";
import { ballotOf, contestOf } from "../support/election.js";
import { guardianInMemory, joinElection, playOfficer } from "../support/guardians.js";
import { castWith, foundOffice, listOf } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { boardIn, context, countOf, mortalBox, openSmall, smallDraft } from "./mishaps.js";

beforeAll(takeAllShortcuts);

const teamOf = (manifest) => teamHashOf(setUp(manifest));
const update = ({ office, manifest: { opens, closes } }, changes, options) =>
  office.update(smallDraft({ opens, closes, ...changes }), { random: context.random, ...options });

test("a box on a backup of the first release gets drafts and teams back from a record", async () => {
  const box = await mortalBox();
  const stored = fixture("return-codes");
  const released = stored.path("backups/box.backup");
  await box.replaceDisk(released);
  const officer = await foundOffice(box, smallDraft());
  const { id } = officer.manifest;
  await update(officer, { title: { en: "Put right" } }, { newTeam: true });
  const teams = [officer.manifest, await officer.office.readManifest()].map(teamOf);
  const listed = () => Promise.all(teams.map((team) => box.box.teamElections(team)));
  expect(teams[0]).not.toBe(teams[1]);
  expect(await listed()).toEqual([[id], [id]]);
  const later = await box.backUp();

  await box.replaceDisk(released);
  expect(await listed()).toEqual([[], []]);
  expect((await box.command("restore", "--record", officer.folder)).stdout).toContain('"Put right": put back');
  expect(await listed()).toEqual([[id], [id]]);
  await box.replaceDisk(later);
  expect(await listed()).toEqual([[id], [id]]);
  expect(await officer.office.overview()).toMatchObject({ warnings: [] });
  expect(await box.box.status(stored.manifest.id)).toMatchObject({ phase: "open" });
});

test("a lost draft is sent again by the office, with the opening that follows it", async () => {
  const box = await mortalBox();
  const officer = await foundOffice(box, smallDraft());
  const { office, manifest } = officer;
  const backup = await box.backUp();
  await update(officer, ballotOf(contestOf("later", 3, 1, 1)));
  await office.importVoters({ voters: listOf("a") });
  await office.open();
  const { a: link } = await officer.links();
  await box.replaceDisk(backup);
  expect((await office.overview()).warnings).toMatchObject([{ code: "messages-resent", params: { count: 3 } }]);
  expect(await castWith(box, link, { later: ["later2"] })).toMatchObject({ accepted: true });
  await office.close({ early: true });
  expect(await countOf(box, { ...officer, id: manifest.id })).toEqual({ later: { later0: 0, later1: 0, later2: 1 } });
});

test("a box that has gone on takes a draft again from a record, and leaves the stop to the office", async () => {
  const box = await mortalBox();
  const stage = { ...box, transport: httpTransport(fetch), fetch };
  const officer = await playOfficer(stage, smallDraft());
  const { office, manifest } = officer;
  const guardian = guardianInMemory(stage, await joinElection(stage, officer, "Only"));
  await officer.appoint([cardOf(guardian.identity)]);
  const backup = await box.backUp();
  await office.publish("draft", { manifest: { ...manifest, title: { en: "Put right" } } });
  await guardian.attend();
  await officer.vote([{ q: ["q0"] }]);
  await office.publish("stop", {});
  const record = newPath();
  mkdirSync(record);
  writeFileSync(
    join(record, "board.jsonl"),
    await (await fetch(`${box.url}/api/elections/${manifest.id}/board`)).text(),
  );

  await box.replaceDisk(backup);
  await guardian.attend();
  expect((await box.command("restore", "--record", record)).stdout).toMatch(/gone on in another way[^]*taken 1 ballot/);
  const { state } = await officer.audit();
  expect(state).toMatchObject({ setup: { manifest: { title: { en: "Put right" } } }, turnout: 1 });
  expect(state.stop).toBeUndefined();
});

test("a lost removal annuls the ballot that the voter has cast meanwhile", async () => {
  const box = await mortalBox();
  const election = await openSmall(box);
  await election.vote("a");
  const backup = await box.backUp();
  await election.office.removeVoter("b");
  await box.replaceDisk(backup);
  expect(await election.vote("b", "q1")).toMatchObject({ accepted: true });
  expect(await election.office.overview()).toMatchObject({ voters: 3, warnings: [{ code: "messages-resent" }] });
  expect(await election.vote("b", "q1")).toMatchObject({ reason: "unknown-credential" });
  await election.office.close({ early: true });
  expect(await countOf(box, election)).toEqual({ q: { q0: 1, q1: 0 } });
});

test("a lost cancellation comes back from the record, or from the office although ballots are lost too", async () => {
  const box = await mortalBox();
  const election = await openSmall(box);
  const { office, record } = election;
  const backup = await box.backUp();
  for (const voter of ["a", "b"]) await election.vote(voter);
  await office.cancel({ reason: "The wrong list" });
  const cancelled = await election.board();
  await box.replaceDisk(backup, "--record", record);
  expect(await election.board()).toBe(cancelled);

  await box.replaceDisk(backup);
  await election.vote("c");
  await box.command("restore", "--record", record);
  expect(await election.status()).toMatchObject({ phase: "cancelled" });

  await box.replaceDisk(backup);
  expect(await office.overview()).toMatchObject({ phase: "cancelled", warnings: [{ code: "messages-resent" }] });
  expect(await election.vote("d")).toMatchObject({ reason: "closed" });
  expect(await office.overview()).toMatchObject({ warnings: [] });
  expect(await office.finish()).toMatchObject({ phase: "cancelled" });
  expect(boardIn(record)).toBe(cancelled);
});
