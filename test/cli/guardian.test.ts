import { once } from "node:events";
import { copyFileSync, existsSync, promises, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { ceremonyFingerprint } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import { ostrakonInProcess } from "../support/command.js";
import { startStage } from "../support/election.js";
import { guardianByCommand, PASSWORD, quickKeyFile } from "../support/guardian-command.js";
import { guardianInMemory, joinElection, playOfficer, WAITING } from "../support/guardians.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { foundTeam } from "../support/teams.js";
import { quickDraft } from "../support/voters.js";

beforeAll(takeAllShortcuts);

const stage = await startStage("guardian command");
afterAll(() => stage.stop());
const officer = await playOfficer(stage, quickDraft("homomorphic", { guardians: { count: 2, quorum: 2 } }));
const identity = await joinElection(stage, officer, "Ada Exämple");
const bo = guardianInMemory(stage, await joinElection(stage, officer, "Bo O'Example"));
const firstCopy = quickKeyFile(identity);

/** A folder of its own, with Ada's key file. */
function newDevice() {
  const device = guardianByCommand(stage.folder);
  writeFileSync(device.keyFile, firstCopy);
  return device;
}
const ada = newDevice();

const run = (keyFile, args, password = PASSWORD) =>
  ostrakonInProcess(["guardian", ...args, "--key", keyFile], { OSTRAKON_PASSWORD: password });
const attend = (...flags) => run(ada.keyFile, ["attend", ...flags]);
const ended = (status, stream, text) => ({ status, [stream]: expect.stringContaining(text) });

test("joining shows the election and a card, and writes a private key file that is never overwritten", async () => {
  const keyFile = join(stage.folder, "joined.json");
  const joinOnce = () => run(keyFile, ["join", `<${officer.link}>.`, "--name", "Di"]);
  const { stdout } = await joinOnce();
  expect(stdout).toMatch(/^Guardians: 2, of whom 2 must[^]*^Warning: Every guardian is needed[^]*^guardian-Di-/m);
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  expect(await joinOnce()).toMatchObject(ended(2, "stderr", "never overwritten"));
});

test.for([
  ["a link that is cut off", officer.link.slice(0, -3), PASSWORD, 2, "cut off"],
  ["another team", officer.link.replace(/.{8}$/, "0".repeat(8)), PASSWORD, 1, "another team"],
  ["no password", officer.link, "", 2, "--password-file"],
])("joining with %s makes no key", async ([, link, password, status, cause]) => {
  const keyFile = join(stage.folder, "refused.json");
  expect(await run(keyFile, ["join", link, "--name", "Di"], password)).toMatchObject(ended(status, "stderr", cause));
  expect(existsSync(keyFile)).toBe(false);
});

test("a lost key file or password gets advice", async () => {
  const advice = ended(2, "stderr", "tell the officer at once");
  expect(await run(join(ada.folder, "gone.json"), ["attend"])).toMatchObject(advice);
  expect(await run(ada.keyFile, ["attend"], "not the password")).toMatchObject(advice);
});

test("a login page in the box's place is not believed", async () => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Log in</h1>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const outcome = await attend("--wait", "--box", `http://127.0.0.1:${server.address().port}`);
  server.close().closeAllConnections();
  expect(outcome).toMatchObject({ ...ended(2, "stderr", "a web page"), stdout: "" });
});

test("a copy under a new password gives the same card", async () => {
  const [copy, passwordFile] = ["renewed.json", "new.txt"].map((name) => join(ada.folder, name));
  writeFileSync(passwordFile, `\ufeffthe new ${PASSWORD}\r\n`, "utf16le");
  expect(await run(ada.keyFile, ["password", copy, "--new-password-file", passwordFile])).toMatchObject({ status: 0 });
  expect(await run(copy, ["attend"], `the new ${PASSWORD}`)).toMatchObject(ended(0, "stdout", cardOf(identity)));
});

test("the copy of the board leaves a nearly full disk to the notes", async () => {
  const statfs = vi.spyOn(promises, "statfs").mockResolvedValue({ bavail: 100, bsize: 4096 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  });
  const outcome = await run(newDevice().keyFile, ["attend"]);
  expect(outcome).toMatchObject(ended(0, "stdout", "not up to date. The disk is nearly full."));
});

test("one key serves one process at a time, and goes on after that one is killed", async () => {
  await officer.appoint([identity, bo.identity].map(cardOf));
  const first = ada.attend("--wait");
  onTestFinished(first.kill);
  await expect.poll(() => first.output.stdout).toContain("Waiting for Bo O'Example.");
  copyFileSync(ada.keyFile, join(ada.folder, "copy.json"));
  expect(await run(join(ada.folder, "copy.json"), ["attend"])).toMatchObject(ended(2, "stderr", "in use by process"));
  first.kill();
  await first;

  const [outcome] = await Promise.all([attend("--wait"), bo.attend(WAITING)]);
  expect(outcome).toMatchObject(ended(0, "stdout", formatHash(ceremonyFingerprint((await officer.follow()).state))));
  expect(readdirSync(ada.folder).filter((file) => file.endsWith(".lock"))).toEqual([]);
});

test("a guardian signs nothing until it gives the closed board's hash", async () => {
  await officer.vote([{ board: ["bo"] }]);
  const hash = await officer.close();
  const passwordFile = join(ada.folder, "password.txt");
  writeFileSync(passwordFile, PASSWORD);
  const unasked = await run(ada.keyFile, ["attend", "--box", stage.url, "--password-file", passwordFile], "unused");
  expect(unasked).toMatchObject(ended(0, "stdout", `--box ${stage.url} --board ${hash}`));
  expect(unasked.stdout).toContain(`Election: ${officer.manifest.title.en}\nGuardian: Ada Exämple`);
  expect(unasked.stdout).toMatch(/Turnout: 1 of 1 voters[^]*closed early/);
  expect(unasked.stdout).not.toContain("no notes");
  expect(unasked.stderr).toMatch(/Your copy of the board is the folder .*\.record/);
  expect(await attend("--board", "0".repeat(64))).toMatchObject(ended(1, "stderr", "another closed board"));
  expect((await officer.follow()).state.attested.size).toBe(0);
  expect(readFileSync(ada.keyFile, "utf8")).toBe(firstCopy);
});

test("a guardian decrypts with nothing but its key file, and waits out a restart of the box", async () => {
  const elsewhere = newDevice();
  const record = readdirSync(ada.folder).find((file) => file.endsWith(".record"));
  writeFileSync(join(elsewhere.folder, record), "A file stands where the copy of the board would go.");
  const { closedBoard } = (await officer.follow()).state;
  const running = run(elsewhere.keyFile, ["attend", "--wait", "--board", formatHash(closedBoard)]);
  await expect.poll(async () => (await officer.follow()).state.attested.size).toBe(1);
  await stage.restart();
  const [outcome] = await Promise.all([running, bo.attend(WAITING)]);
  expect(outcome).toMatchObject(ended(0, "stdout", "The votes are counted"));
  expect(outcome.stdout).toMatch(/^ +1 +100(\.0)?% +Bo .*\(wins\)$/m);
  expect(outcome.stdout).toContain("no notes of your earlier visits");
  expect(outcome.stderr).toContain("No copy of the board is kept");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });
});

test("one key file attends all of its team's elections, and one that fails a check holds up no other", async () => {
  const { team, draft, officer: first, guardians, next } = await foundTeam(stage, quickDraft("homomorphic"));
  const { keyFile, folder } = guardianByCommand(stage.folder);
  writeFileSync(keyFile, quickKeyFile(guardians[0].identity));
  const [runOff, hostile] = [await next({ title: { en: "Run-off" } }), await playOfficer(stage, draft, {}, team)];
  await hostile.office.appoint(["1", "2", "3"].map((name) => ({ name, key: name.repeat(64) })));
  await runOff.officer.vote([{ board: ["ada"] }]);
  const hash = await runOff.officer.close();

  const all = await run(keyFile, ["attend"]);
  expect(all).toMatchObject(ended(1, "stderr", "another list of guardians"));
  expect(all.stdout).toMatch(/^Election: Run-off\n[^]*--board [^]*The election's key is made/);
  const agreed = await run(keyFile, ["attend", "--board", hash]);
  expect(agreed).toMatchObject(ended(0, "stdout", "You may be called back once more, to decrypt"));
  expect(agreed.stdout).toMatch(/^Done: +Check and sign the closed board\nTo come: +Decrypt$/m);
  const named = await run(keyFile, ["attend", "--election", first.manifest.id]);
  expect([named.status, named.stdout.includes("Run-off")]).toEqual([0, false]);
  expect(readdirSync(folder).filter((file) => file.endsWith(runOff.officer.manifest.id + ".record"))).toHaveLength(1);
});
