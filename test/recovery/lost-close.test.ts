/** A box that is lost around the close. Two closed boards that are both counted could give a vote away. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openCodeStore, startCodeService } from "@ostrakon/code-service";
import { BoxClient } from "@ostrakon/transport/http";
import { UnavailableError } from "@ostrakon/transport";
import { fixture, output, PASSWORD, serve, setClock } from "../formats/fixtures.js";
import { ostrakonInProcess } from "../support/command.js";
import { newPath, POSTGRES } from "../support/databases.js";
import { local, plainRoll } from "../support/election.js";
import { castWith, officerAt, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { simulate } from "../support/simulation.js";
import { boardIn, context, countOf, failure, HOUR_MS, mortalBox, openSmall, smallDraft, succeed } from "./mishaps.js";
import { TOKEN } from "./mishaps.js";

beforeAll(takeAllShortcuts);

const ONE_VOTE = { q: { q0: 1, q1: 0 } };

/** The next close gets no answer. With `arrives`, the box has stored it. */
function loseAnswerToClose({ arrives }) {
  const { send } = BoxClient.prototype;
  const spy = vi.spyOn(BoxClient.prototype, "send").mockImplementation(async function (manifest, message) {
    if (message.kind !== "close") return send.call(this, manifest, message);
    spy.mockRestore();
    if (arrives) await send.call(this, manifest, message);
    throw new UnavailableError("The ballot box does not answer.");
  });
  onTestFinished(() => spy.mockRestore());
}

/** Ends the voting. The close is signed, and does not reach the box. */
async function stopOnly({ office }) {
  loseAnswerToClose({ arrives: false });
  await expect(office.close({ early: true })).rejects.toMatchObject(problem("server-unavailable"));
}

test.skipIf(POSTGRES.skip)("a backup that lacks only the close gets it from the office, on PostgreSQL", async () => {
  const box = await mortalBox(POSTGRES);
  const election = await openSmall(box);
  const { office, record } = election;
  await election.vote("a");
  await stopOnly(election);
  const backup = await box.backUp();
  await office.close();
  const closed = await election.board();
  await box.replaceDisk(backup);
  rmSync(record, { recursive: true });

  for (const step of [() => office.close(), () => office.beginTally(), () => office.overview()])
    await expect(step()).rejects.toMatchObject(problem("only-close-lost", { record }));
  expect(await ostrakonInProcess(["election", "status", "--office", election.folder])).toMatchObject(
    failure(2, `the folder ${record}, and nothing else of the office's. It holds no secret. The operator then runs`),
  );
  expect(await box.command("restore", "--record", record)).toMatchObject({ status: 0 });
  expect(await election.board()).toBe(closed);
  expect(await countOf(box, election)).toEqual(ONE_VOTE);
});

test("the same close can be sent again, and a mirror follows it", async () => {
  const [box, mirror] = [await mortalBox(), newPath()];
  const election = await openSmall(box);
  await election.vote("a");
  await stopOnly(election);
  const backup = await box.backUp();
  const { closedBoard } = await election.office.close();
  await succeed(["mirror", election.link, mirror, "--once"]);
  await box.replaceDisk(backup);
  expect(await election.office.close({ acceptLoss: true })).toMatchObject({ closedBoard, warnings: [] });
  expect(await countOf(box, election)).toEqual(ONE_VOTE);
  await ostrakonInProcess(["mirror", election.link, mirror, "--once"]);
  expect(boardIn(mirror)).toBe(await election.board());
});

test("a close that got no answer may have been counted, so the office closes no other board", async () => {
  const box = await mortalBox();
  const election = await openSmall(box);
  const { office, record } = election;
  await election.vote("a");
  const backup = await box.backUp();
  await election.vote("b");
  loseAnswerToClose({ arrives: true });
  await expect(office.close({ early: true })).rejects.toMatchObject(problem("server-unavailable"));
  const { closedBoard } = await election.status();
  await box.replaceDisk(backup);
  await election.vote("c");
  for (const step of [() => office.close({ early: true, acceptLoss: true }), () => office.overview()])
    await expect(step()).rejects.toMatchObject(problem("board-of-close-lost", { record }));

  await box.replaceDisk(backup, "--record", record);
  expect(await office.close()).toMatchObject({ closedBoard, turnout: 2 });
});

test("a box that loses the stop is not stopped again while it lacks ballots", async () => {
  const box = await mortalBox();
  const store = await openCodeStore(join(box.folder, "codes.sqlite"));
  const codeService = await startCodeService({ ...local(), store, operatorToken: TOKEN, threads: 0 });
  onTestFinished(() => codeService.stop(0));
  const stage = { ...box, codeService, codeToken: TOKEN };
  const draft = smallDraft({ scheme: "return-codes", group: "ffdhe2048", exponents: "short" });
  const simulated = await simulate(stage, draft, plainRoll(3));
  const { office, clock } = officerAt(stage, simulated.folder);
  const backup = await box.backUp();
  await simulated.vote(simulated.voters[0], { q: ["q0"] });
  await simulated.sign(async (signer) => signer.returnCodes.publishConfirmations(await signer.publish("stop", {})));
  await office.overview();

  await box.replaceDisk(backup);
  // The box goes on in another way, with ballots that can get no codes any more.
  for (const voter of simulated.voters.slice(1)) await simulated.send(voter, { q: ["q1"] });
  box.clock.aheadMs = clock.aheadMs = Date.parse((await office.readManifest()).closes) - Date.now() + HOUR_MS;
  await expect(office.close()).rejects.toMatchObject(problem("ballots-missing", { count: 1, refused: true }));
  const restored = await box.command("restore", "--record", simulated.folder);
  expect(restored).toMatchObject({ status: 0, stdout: expect.stringContaining("taken 2 ballots or confirmations") });
  expect(await office.close()).toMatchObject({ phase: "closed", turnout: 1, warnings: [{ code: "messages-resent" }] });
  const changes = await box.box.changes(simulated.manifest.id);
  expect(changes.map(({ kind }) => kind)).not.toContain("waiver");
});

test("a closed board that nobody has is closed again, but not once too many guardians have attested it", async () => {
  const box = await mortalBox();
  const election = await openSmall(box);
  const { office } = election;
  await election.vote("a");
  const backup = await box.backUp();
  async function loseEveryCopy() {
    await box.replaceDisk(backup);
    rmSync(election.record, { recursive: true, force: true });
  }
  await election.vote("b");
  await office.close({ early: true });
  await loseEveryCopy();
  await expect(office.close({ early: true })).rejects.toMatchObject(problem("close-and-copy-lost"));
  expect((await office.close({ early: true, acceptLoss: true })).warnings).toContainEqual({
    code: "second-close",
    params: {},
  });
  expect(await countOf(box, election)).toEqual(ONE_VOTE);

  await office.overview();
  await loseEveryCopy();
  await election.vote("c");
  await expect(office.close({ early: true, acceptLoss: true })).rejects.toMatchObject(problem("close-may-be-counted"));
  expect(await election.status()).toMatchObject({ phase: "open" });
});

test("a first closed board that turns up again is taken", async () => {
  const [box, mirror] = [await mortalBox(), newPath()];
  const election = await openSmall(box);
  const backup = await box.backUp();
  await election.vote("a");
  await election.office.close({ early: true });
  await election.attend();
  await succeed(["mirror", election.link, mirror, "--once"]);
  await box.replaceDisk(backup);
  rmSync(election.record, { recursive: true });
  await expect(election.office.overview()).rejects.toMatchObject(problem("close-and-copy-lost"));
  await election.office.close({ early: true, acceptLoss: true });

  await box.replaceDisk(backup, "--record", mirror);
  await expect(election.office.beginTally()).rejects.toMatchObject(problem("first-close-back"));
  await election.office.close({ acceptLoss: true });
  expect(await countOf(box, election)).toEqual(ONE_VOTE);
});

test("a board that has gone on past a lost close is refused, and no copy gives the close up", async () => {
  const [box, mirror] = [await mortalBox(), newPath()];
  const election = await openSmall(box);
  const backup = await box.backUp();
  await election.vote("a");
  await election.office.close({ early: true });
  await succeed(["mirror", election.link, mirror, "--once"]);
  const closed = await election.board();
  await box.replaceDisk(backup);
  await election.vote("b");
  expect((await ostrakonInProcess(["mirror", election.link, mirror, "--once"])).stdout).toContain("without the close");
  await expect(election.office.close({ early: true, acceptLoss: true })).rejects.toMatchObject(problem("close-lost"));
  expect([boardIn(mirror), boardIn(election.record)]).toEqual([closed, closed]);
  expect(await box.command("restore", "--record", mirror)).toMatchObject(failure(1, "must be exactly"));
  await box.replaceDisk(backup, "--record", mirror);
  expect(await election.board()).toBe(closed);
});

test("in format 1, a lost board is closed again until the office has begun a round, and a refused close gives nothing up", async () => {
  const stored = fixture("homomorphic");
  const { path, boxUrl, sheets } = stored;
  setClock(JSON.parse(stored.lines.at(-1)).time);
  const office = (...args) => ostrakonInProcess(["election", ...args, "--office", path("open/office")]);
  await output("box", "backup", path("open.backup"), "--data", path("open/box"));
  let losses = 0;
  async function loseEveryCopy() {
    await output("box", "restore", path("open.backup"), "--data", path(`box-${++losses}`));
    vi.unstubAllGlobals();
    await serve(stored, `box-${losses}`);
    rmSync(path("open/office/record"), { recursive: true, force: true });
  }
  const { link } = sheets().find(({ id }) => id === "di");
  const vote = () => castWith({ context, box: new BoxClient(boxUrl, fetch) }, link, { statutes: ["no"], board: [] });
  await loseEveryCopy();
  await vote();
  await office("close", "--early");
  await loseEveryCopy();
  expect(await office("close", "--accept-loss")).toMatchObject(failure(2, "Voting runs until"));
  expect(await office("close", "--early")).toMatchObject(failure(2, "it can be closed again as it is"));
  await vote();
  const { closedBoard } = JSON.parse((await office("close", "--early", "--accept-loss", "--json")).stdout);
  const key = path("open/guardian/guardian-key.json");
  await succeed(["guardian", "attend", "--key", key, "--board", closedBoard], { OSTRAKON_PASSWORD: PASSWORD });
  expect(await office("tally")).toMatchObject({ status: 0 });
  await loseEveryCopy();
  const { stdout } = await office("close", "--early", "--accept-loss", "--json");
  expect(stdout).toContain('"counted-close-lost"');
});
