import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importVoters, openElection as openByOffice } from "@ostrakon/office";
import { checkElection, credentialOf, prepareBallot, readLink } from "@ostrakon/protocol";
import { ostrakon, root } from "../support/command.js";
import { SQLITE } from "../support/databases.js";
import { guardianByCommand, PASSWORD } from "../support/guardian-command.js";
import { playOfficer } from "../support/guardians.js";
import { foundOffice, listOf } from "../support/office.js";
import { boxOn, boxProcess } from "../support/polling-place.js";
import { context, failure, HOUR_MS, openSmall, settableClock, smallDraft, stageAt, TOKEN } from "./mishaps.js";

async function boxWithClock() {
  const clock = settableClock();
  const box = await boxProcess(await SQLITE.create(), { ...clock.env, OSTRAKON_OPERATOR_TOKEN: TOKEN });
  return { ...stageAt(box.url), clock, log: box.log };
}

/** A voter's ballot, and a function that sends it once. */
async function ballotFrom(stage, link) {
  const { electionId, code } = readLink(link);
  const election = await checkElection(context.engine, await stage.box.status(electionId));
  const prepared = await prepareBallot(context, election, { key: credentialOf(electionId, code), group: "all" });
  const body = JSON.stringify(await prepared.seal({ q: ["q0"] }, null));
  return async () => (await fetch(`${stage.url}/api/elections/${electionId}/board`, { method: "POST", body })).json();
}

const WRONG = { status: 503, reason: "clock-wrong" };
const DISAGREE = failure(2, "Nothing was signed. The ballot box's clock says");

test("a box's clock that jumps past the close and comes back leaves no trace", async () => {
  const box = await boxWithClock();
  const election = await openSmall(box);
  const links = await election.links();
  const [first, second] = [await ballotFrom(box, links.a), await ballotFrom(box, links.b)];
  const receipt = await first();
  const before = await election.board();

  box.clock.set(48 * HOUR_MS);
  for (const command of [
    "voters add e",
    "election close",
    "election close --early",
    "election extend 2999-01-01 10:00",
  ])
    expect(await election.run(command)).toMatchObject(DISAGREE);
  expect([await first(), await second()]).toMatchObject([receipt, WRONG]);
  const { now, closes } = await election.status();
  expect(now < closes).toBe(true);
  expect(await election.must("election status")).toMatch(/takes no ballots, because its clock is wrong/);
  const file = join(root, "examples/board-election.yaml");
  const create = ["election", "create", file, "--box", box.url, "--office", join(box.folder, "new")];
  expect(await ostrakon(create, { OSTRAKON_OPERATOR_TOKEN: TOKEN })).toMatchObject(DISAGREE);
  expect(box.log()).toContain("The clock has jumped");
  expect(await election.board()).toBe(before);

  box.clock.set(0);
  expect(await second()).toMatchObject({ kind: "ballot" });
  await election.must("election extend 2999-01-01 10:00");
  expect(await election.must("election status")).toContain("Voting is open.");
});

test("a jump opens no election early, and one that has not begun is not closed unasked", async () => {
  const box = await boxWithClock();
  const officer = await foundOffice(box, smallDraft(), box.url, [2, 24]);
  await officer.at((desk) => importVoters(context, desk, listOf("a")));
  await officer.at((desk) => openByOffice(context, desk));
  const send = await ballotFrom(box, (await officer.links()).a);
  box.clock.set(3 * HOUR_MS);
  expect(await send()).toMatchObject(WRONG);
  box.clock.set(0);
  expect(await send()).toMatchObject({ reason: "not-open" });

  const close = (...flags) => ostrakon(["election", "close", "--early", ...flags, "--office", officer.folder]);
  expect(await close()).toMatchObject(failure(2, "Nothing was closed. Voting begins only on"));
  expect(await box.box.status(officer.manifest.id)).toMatchObject({ phase: "open" });
  expect(await close("--before-opening")).toMatchObject({ status: 0 });
});

test("a clock that was right to jump is confirmed by the office, for its own election only", async () => {
  const box = await boxWithClock();
  const [election, neighbour] = [await openSmall(box), await openSmall(box)];
  const [own, other] = await Promise.all(
    [election, neighbour].map(async ({ links }) => ballotFrom(box, (await links()).a)),
  );
  // As when a paused virtual machine is resumed.
  box.clock.set(2 * HOUR_MS);
  const unsigned = { time: new Date(Date.now() + 2 * HOUR_MS).toISOString(), signature: "00".repeat(64) };
  const url = `${box.url}/api/elections/${election.id}/clock`;
  expect((await fetch(url, { method: "POST", body: JSON.stringify(unsigned) })).status).toBe(403);
  expect(await own()).toMatchObject(WRONG);
  expect(await election.must("election status", box.clock.env)).toContain("was told to go on");
  expect([await own(), await other()]).toMatchObject([{ kind: "ballot" }, WRONG]);
});

test("a box that starts with its clock behind the board takes nothing, and tells the time that it goes by", async () => {
  const database = await SQLITE.create();
  const first = await boxOn(database);
  const election = await openSmall(stageAt(first.url));
  const { now } = await election.status();
  const last = JSON.parse((await election.board()).trimEnd().split("\n").at(-1));
  await first.stop();
  const late = stageAt((await boxOn(database, { aheadMs: -365 * 24 * HOUR_MS })).url);
  expect(await (await ballotFrom(late, (await election.links()).a))()).toMatchObject(WRONG);
  expect(await late.box.status(election.id)).toMatchObject({ now: last.time, clockInDoubt: true });
  expect(last.time <= now).toBe(true);
});

test("an officer's clock that is ahead closes nothing, and a guardian's signs nothing", async () => {
  const box = await boxWithClock();
  const own = settableClock();
  own.set(48 * HOUR_MS);
  const election = await openSmall(box);
  expect(await election.run("election close", own.env)).toMatchObject(DISAGREE);

  const officer = await playOfficer(box, smallDraft());
  const guardian = guardianByCommand(box.folder, "Only");
  await officer.appoint([await guardian.join(officer.link)]);
  writeFileSync(join(guardian.folder, "password"), PASSWORD);
  expect(await guardian.start(["attend", "--password-file", "password"], own.env)).toMatchObject(DISAGREE);
  expect(await box.box.status(officer.manifest.id)).toMatchObject({ entries: 2 });
  expect(await guardian.attend()).toMatchObject({ status: 0, stdout: expect.stringContaining("key is made") });
});
