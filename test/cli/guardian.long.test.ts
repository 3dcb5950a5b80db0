import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ceremonyFingerprint, formatHash } from "@ostrakon/protocol";
import { exampleDraft, startStage } from "../support/election.js";
import { guardianByCommand, PASSWORD } from "../support/guardian-command.js";
import { playOfficer } from "../support/guardians.js";

const stage = await startStage("guardian command");
afterAll(() => stage.stop());
const officer = await playOfficer(stage, exampleDraft({ group: "electionguard3072" }));
const guardians = ["Ada Example", "Bo O'Example", "Cy Exämple"].map((name) => guardianByCommand(stage.folder, name));
const [ada, bo, cy] = guardians;
const cards = await Promise.all(guardians.map((guardian) => guardian.join(`<${officer.link}>.`)));
const firstCopy = readFileSync(ada.keyFile);

const ended = (status, stream, text) => ({ status, [stream]: expect.stringContaining(text) });
const until = (read) => expect.poll(read, { timeout: 60_000 });

test("a key file is private and is never overwritten", async () => {
  expect(statSync(ada.keyFile).mode & 0o777).toBe(0o600);
  expect(await ada.start(["join", officer.link, "--name", "Ada"])).toMatchObject(
    ended(2, "stderr", "never overwritten"),
  );
});

test.for([
  ["a link that is cut off", [officer.link.slice(0, -3), "--name", "Di"], undefined, 2, "cut off"],
  [
    "another manifest",
    [officer.link.replace(/.{8}$/, "0".repeat(8)), "--name", "Di"],
    undefined,
    1,
    "another election",
  ],
  ["no password", [officer.link, "--name", "Di"], { OSTRAKON_PASSWORD: "" }, 2, "--password-file"],
])("joining with %s makes no key", async ([, args, env, status, cause]) => {
  const di = guardianByCommand(stage.folder);
  expect(await di.start(["join", ...args], env)).toMatchObject(ended(status, "stderr", cause));
  expect(existsSync(di.keyFile)).toBe(false);
});

test("a lost key file or password gets advice", async () => {
  const advice = ended(2, "stderr", "tell the officer at once");
  expect(await ada.attend("--key", "gone.json")).toMatchObject(advice);
  expect(await ada.start(["attend"], { OSTRAKON_PASSWORD: "not the password" })).toMatchObject(advice);
});

test("a login page in the box's place is not believed", async () => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Log in</h1>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const outcome = await ada.attend("--wait", "--box", `http://127.0.0.1:${server.address().port}`);
  server.close();
  expect(outcome).toMatchObject({ ...ended(2, "stderr", "a web page"), stdout: "" });
});

test("a copy under a new password gives the same card", async () => {
  writeFileSync(join(bo.folder, "new.txt"), `\ufeffthe new ${PASSWORD}\r\n`, "utf16le");
  expect(await bo.start(["password", "copy.json", "--new-password-file", "new.txt"])).toMatchObject({ status: 0 });
  expect(await bo.attend("--key", "copy.json")).toMatchObject(ended(2, "stderr", "The password is wrong"));
  expect(await bo.attend("--key", "copy.json", "--password-file", "new.txt")).toMatchObject(
    ended(0, "stdout", cards[1]),
  );
});

test("the copy of the board leaves a nearly full disk to the notes", async () => {
  const preload = join(stage.folder, "nearly-full.mjs");
  writeFileSync(
    preload,
    `import fs from "node:fs/promises";
    import { syncBuiltinESMExports } from "node:module";
    fs.statfs = async () => ({ bavail: 100, bsize: 4096 });
    syncBuiltinESMExports();`,
  );
  const env = { OSTRAKON_PASSWORD: PASSWORD, NODE_OPTIONS: `--import=${JSON.stringify(preload)}` };
  expect(await cy.start(["attend"], env)).toMatchObject(ended(0, "stdout", "not up to date. The disk is nearly full."));
});

test("one key serves one process at a time, and goes on after that one is killed", async () => {
  await officer.appoint(cards);
  const first = ada.attend("--wait");
  await until(() => first.output.stdout).toContain("Waiting for Bo O'Example and Cy Exämple.");
  copyFileSync(ada.keyFile, join(ada.folder, "copy.json"));
  expect(await ada.attend("--key", "copy.json")).toMatchObject(ended(2, "stderr", "in use by process"));
  first.kill();
  await first;

  const outcomes = await Promise.all(guardians.map((guardian) => guardian.attend("--wait")));
  const fingerprint = formatHash(ceremonyFingerprint((await officer.audit()).state));
  for (const outcome of outcomes) expect(outcome).toMatchObject(ended(0, "stdout", fingerprint));
  expect(readdirSync(ada.folder).filter((file) => file.endsWith(".lock"))).toEqual([]);
});

test("a quorum agrees to the closed board and decrypts, one of them with nothing but its first key file", async () => {
  await officer.vote([{ board: ["bo"] }]);
  const hash = await officer.close();
  const unasked = await cy.attend("--box", stage.url);
  expect(unasked).toMatchObject(ended(0, "stdout", `attend --box ${stage.url} --board ${hash}`));
  expect(unasked.stdout).toMatch(/Turnout: 1 of 1 voters[^]*closed early/);
  expect(await cy.attend("--board", "0".repeat(64))).toMatchObject(ended(1, "stderr", "another closed board"));
  expect((await officer.audit()).state.attested.size).toBe(0);

  const elsewhere = guardianByCommand(stage.folder);
  writeFileSync(elsewhere.keyFile, firstCopy);
  const record = readdirSync(ada.folder).find((file) => file.endsWith(".record"));
  writeFileSync(join(elsewhere.folder, record), "A file stands where the copy of the board would go.");
  const running = [elsewhere, cy].map((guardian) => guardian.attend("--wait", "--board", formatHash(hash)));
  await until(async () => (await officer.audit()).state.attested.size).toBe(2);
  await stage.restart();
  await officer.beginRound([1, 3]);
  const outcomes = await Promise.all(running);
  for (const outcome of outcomes) expect(outcome).toMatchObject(ended(0, "stdout", "The votes are counted"));
  for (const { stdout } of outcomes) expect(stdout).toMatch(/^ +1 +100(\.0)?% +Bo .*\(wins\)$/m);
  expect(outcomes[1].stdout).toContain(`Election: ${officer.manifest.title.en}\nGuardian: Cy Exämple`);
  expect(outcomes[0].stderr).toContain("No copy of the board is kept");
  expect(outcomes[1].stderr).toMatch(/Your copy of the board is the folder .*\.record/);
  expect(outcomes.map(({ stdout }) => stdout.includes("no notes of your earlier visits"))).toEqual([true, false]);
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });
  expect(readFileSync(ada.keyFile)).toEqual(firstCopy);
});
