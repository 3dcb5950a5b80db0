import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { checkElection, credentialOf, prepareBallot, readLink } from "@ostrakon/protocol";
import { createLogger } from "@ostrakon/server-kit";
import { httpTransport } from "@ostrakon/transport/http";
import { ostrakonInProcess, root } from "../support/command.js";
import { newPath, SQLITE } from "../support/databases.js";
import { PASSWORD, quickKeyFile } from "../support/guardian-command.js";
import { joinElection, playOfficer } from "../support/guardians.js";
import { listOf, openOffice, problem } from "../support/office.js";
import { boxOn, boxProcess } from "../support/polling-place.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { context, failure, HOUR_MS, openSmall, smallDraft, stageAt, succeed, TOKEN } from "./mishaps.js";

beforeAll(takeAllShortcuts);

/** The command `ostrakon box`, which tells a jump of its wall clock from the machine's own uptime. */
async function boxProcessWithClock() {
  const file = newPath();
  function setClock(aheadMs) {
    writeFileSync(`${file}.new`, String(aheadMs));
    renameSync(`${file}.new`, file);
  }
  setClock(0);
  const box = await boxProcess(await SQLITE.create(), {
    NODE_OPTIONS: `--import=${JSON.stringify(join(root, "test/support/settable-clock.js"))}`,
    TEST_CLOCK_FILE: file,
    OSTRAKON_OPERATOR_TOKEN: TOKEN,
  });
  return { ...stageAt(box.url), setClock, log: box.log };
}

/** A box in this process, which takes a change of `clock.aheadMs` for a jump. */
async function boxWithClock() {
  const clock = { aheadMs: 0 };
  const options = { threads: 0, operatorToken: TOKEN, steadyMs: Date.now, log: createLogger("test", "silent") };
  return { ...stageAt((await boxOn(await SQLITE.create(), clock, options)).url), clock };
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
  const later = `${new Date(Date.now() + 96 * HOUR_MS).toISOString().slice(0, 10)} 10:00`;
  const box = await boxProcessWithClock();
  const election = await openSmall(box);
  const links = await election.links();
  const [first, second] = [await ballotFrom(box, links.a), await ballotFrom(box, links.b)];
  const receipt = await first();
  const before = await election.board();

  box.setClock(48 * HOUR_MS);
  const { office } = election;
  for (const step of [
    () => office.addVoter({ id: "e" }),
    () => office.close(),
    () => office.close({ early: true }),
    () => office.extend(later),
  ])
    await expect(step()).rejects.toMatchObject(problem("clocks-disagree", { refused: true }));
  expect([await first(), await second()]).toMatchObject([receipt, WRONG]);
  const { now, closes } = await election.status();
  expect(now < closes).toBe(true);
  expect(await succeed(["election", "status", "--office", election.folder])).toMatch(
    /takes no ballots, because its clock is wrong[^]*Next: have the wrong clock put right[^]*Warning: The ballot box's clock/,
  );
  const file = join(root, "examples/board-election.yaml");
  const create = ["election", "create", file, "--box", box.url, "--office", join(box.folder, "new")];
  expect(await ostrakonInProcess(create, { OSTRAKON_OPERATOR_TOKEN: TOKEN })).toMatchObject(DISAGREE);
  expect(box.log()).toContain("The clock has jumped");
  expect(await election.board()).toBe(before);

  box.setClock(0);
  expect(await second()).toMatchObject({ kind: "ballot" });
  await office.extend(later);
  expect(await office.overview()).toMatchObject({ state: "voting", warnings: [] });
});

test("a jump opens no election early, and one that has not begun is not closed unasked", async () => {
  const box = await boxWithClock();
  const officer = await openOffice(box, smallDraft(), listOf("a"), box.url, [2, 24]);
  const send = await ballotFrom(box, (await officer.links()).a);
  box.clock.aheadMs = 3 * HOUR_MS;
  expect(await send()).toMatchObject(WRONG);
  box.clock.aheadMs = 0;
  expect(await send()).toMatchObject({ reason: "not-open" });

  const close = (...flags) => ostrakonInProcess(["election", "close", "--early", ...flags, "--office", officer.folder]);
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
  box.clock.aheadMs = 2 * HOUR_MS;
  const unsigned = { time: new Date(Date.now() + 2 * HOUR_MS).toISOString(), signature: "00".repeat(64) };
  const url = `${box.url}/api/elections/${election.id}/clock`;
  expect((await fetch(url, { method: "POST", body: JSON.stringify(unsigned) })).status).toBe(403);
  expect(await own()).toMatchObject(WRONG);
  election.clock.aheadMs = 2 * HOUR_MS;
  expect((await election.office.overview()).warnings).toMatchObject([{ code: "clock-confirmed" }]);
  expect([await own(), await other()]).toMatchObject([{ kind: "ballot" }, WRONG]);
});

test("a box that starts with its clock behind the board takes nothing, and tells the time that it goes by", async () => {
  const database = await SQLITE.create();
  const first = await boxOn(database, { aheadMs: 0 }, { threads: 0, operatorToken: TOKEN });
  const election = await openSmall(stageAt(first.url));
  const { now } = await election.status();
  const last = JSON.parse((await election.board()).trimEnd().split("\n").at(-1));
  await first.stop();
  const late = stageAt((await boxOn(database, { aheadMs: -365 * 24 * HOUR_MS }, { threads: 0 })).url);
  expect(await (await ballotFrom(late, (await election.links()).a))()).toMatchObject(WRONG);
  expect(await late.box.status(election.id)).toMatchObject({ now: last.time, clockInDoubt: true });
  expect(last.time <= now).toBe(true);
});

test("an officer's clock that is ahead closes nothing", async () => {
  const election = await openSmall(await boxWithClock());
  election.clock.aheadMs = 48 * HOUR_MS;
  await expect(election.office.close()).rejects.toMatchObject(problem("clocks-disagree", { refused: true }));
});

test("a guardian whose clock is ahead of the box's signs nothing", async () => {
  const clock = { aheadMs: -48 * HOUR_MS };
  const { url } = await boxOn(await SQLITE.create(), clock, { threads: 0, operatorToken: TOKEN });
  const stage = { ...stageAt(url), transport: httpTransport(fetch) };
  const officer = await playOfficer(stage, smallDraft());
  const identity = await joinElection(stage, officer, "Only");
  await officer.appoint([cardOf(identity)]);
  writeFileSync(join(stage.folder, "guardian-key.json"), quickKeyFile(identity));
  writeFileSync(join(stage.folder, "password"), PASSWORD);
  const attend = () => ostrakonInProcess(["guardian", "attend", "--password-file", "password"], {}, stage.folder);
  expect(await attend()).toMatchObject(DISAGREE);
  expect(await stage.box.status(officer.manifest.id)).toMatchObject({ entries: 2 });
  clock.aheadMs = 0;
  expect(await attend()).toMatchObject({ status: 0, stdout: expect.stringContaining("key is made") });
});
