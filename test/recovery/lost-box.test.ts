import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { openCodeStore, startCodeService } from "@ostrakon/code-service";
import { cardOf } from "@ostrakon/guardian";
import { checkElection, credentialOf, prepareBallot } from "@ostrakon/protocol";
import { SentBallot } from "@ostrakon/transport";
import { CodeServiceClient, httpTransport } from "@ostrakon/transport/http";
import { OSTRAKON, ostrakonInProcess, root } from "../support/command.js";
import { newPath, SQLITE } from "../support/databases.js";
import { local } from "../support/election.js";
import { PASSWORD, quickKeyFile } from "../support/guardian-command.js";
import { joinElection } from "../support/guardians.js";
import { castWith, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import {
  boardIn,
  context,
  countOf,
  failure,
  HOUR_MS,
  mortalBox,
  openSmall,
  rowsIn,
  smallDraft,
  succeed,
} from "./mishaps.js";
import { TOKEN } from "./mishaps.js";

beforeAll(takeAllShortcuts);

const ELECTION_FILE = `
title: A box with bad luck
timezone: UTC
opens: 2020-01-01 09:00
closes: 2999-01-01 09:00
minimum-ballots: 1
group: electionguard3072
guardians: 2 of 2
contests:
  - id: motion
    title: Is the motion carried?
    type: yes-no
`;

test("the box's disk is destroyed in every phase, and the result is right", async () => {
  const box = await mortalBox(SQLITE, join(root, "client/dist"));
  const firstBackup = await box.backUp();
  const [home, mirror] = [box.folder, newPath()];
  const officer = (...args) => succeed(args, { OSTRAKON_OPERATOR_TOKEN: TOKEN }, home);
  const officeCopy = join(home, "ostrakon-office/record");
  const guardians = [newPath(), newPath()];
  const copyOf = (folder) =>
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".record")),
    );
  async function attend(folder, ...flags) {
    const output = await succeed(["guardian", "attend", ...flags], { OSTRAKON_PASSWORD: PASSWORD }, folder);
    expect(output).not.toContain("taken back");
  }
  writeFileSync(join(home, "election.yaml"), ELECTION_FILE);
  writeFileSync(join(home, "voters.csv"), "id\na\nb\nc\n");

  const created = await officer("election", "create", "election.yaml", "--box", box.url);
  expect(created).toContain("ostrakon box backup FILE");
  expect(created).toContain((await box.box.key()).slice(0, 16));
  const [link, id] = /http\S+\/(\w+)\/#team=\w+/.exec(created);
  const board = async () => (await fetch(`${box.url}/api/elections/${id}/board`)).text();
  async function loseDisk(copy) {
    const before = await board();
    await box.replaceDisk(firstBackup, "--record", copy);
    expect(await board()).toBe(before);
  }
  async function takeTurns() {
    const awaited = (await box.box.status(id)).guardians.findIndex((guardian) => guardian.awaited);
    if (awaited >= 0) await attend(guardians[awaited]).then(takeTurns);
  }
  await loseDisk(officeCopy);

  const cards = [];
  for (const folder of guardians) {
    const identity = await joinElection(
      { context, transport: httpTransport(fetch) },
      { link },
      `Guardian ${cards.length}`,
    );
    mkdirSync(folder);
    writeFileSync(join(folder, "guardian-key.json"), quickKeyFile(identity));
    cards.push(cardOf(identity));
  }
  await officer("election", "appoint", ...cards);
  await attend(guardians[0]);
  await loseDisk(copyOf(guardians[0]));
  await takeTurns();
  await officer("voters", "import", "voters.csv");
  const [, publicLink] = /ostrakon mirror '(\S+)' FOLDER/.exec(await officer("election", "open"));
  await loseDisk(officeCopy);

  const following = spawn(process.execPath, [OSTRAKON, "mirror", publicLink, mirror, "--every", "1s"], {
    stdio: "ignore",
  });
  const mirrorEnded = once(following, "close");
  onTestFinished(() => following.kill("SIGKILL"));
  await officer("codes", "export", "codes.csv");
  const receipts = [];
  for (const [i, { link }] of rowsIn(join(home, "codes.csv")).entries()) {
    receipts.push((await castWith(box, link, { motion: [i < 2 ? "yes" : "no"] })).receipt);
    if (i === 0) continue;
    await expect.poll(() => existsSync(join(mirror, "board.jsonl")) && boardIn(mirror)).toBe(await board());
    await loseDisk(mirror);
  }

  const [hash] = /(?:[0-9a-f]{4} ){15}[0-9a-f]{4}/.exec(await officer("election", "close", "--early"));
  await loseDisk(officeCopy);
  // The first attests. The second attests and decrypts, which leaves the count half done.
  for (const guardian of guardians) {
    await attend(guardian, "--board", hash);
    await loseDisk(copyOf(guardian));
  }
  expect(await box.box.status(id)).toMatchObject({
    phase: "closed",
    guardians: [{ awaited: true }, { decrypted: true }],
  });
  await takeTurns();
  expect(await mirrorEnded).toEqual([0, null]);
  await loseDisk(mirror);

  await officer("election", "status");
  await box.stop();
  await officer("election", "export", "record");
  const files = receipts.flatMap((receipt, i) => {
    writeFileSync(join(home, `${i}.json`), JSON.stringify(receipt));
    return ["--receipt", `${i}.json`];
  });
  const { stdout } = await ostrakonInProcess(["verify", "record", "--json", ...files], {}, home);
  expect(JSON.parse(stdout)).toMatchObject({
    valid: true,
    counts: { motion: { yes: 2, no: 1 } },
    receipts: Array(3).fill({ standing: "counts" }),
  });
});

test("a box that has gone on from an old backup takes the mirrored ballots again", async () => {
  const [box, mirror] = [await mortalBox(), newPath()];
  const election = await openSmall(box);
  const mirrorOnce = () => ostrakonInProcess(["mirror", election.link, mirror, "--once"]);
  const backup = await box.backUp();
  await election.office.addVoter({ id: "late" });
  for (const voter of ["a", "b", "late"]) await election.vote(voter, "q0");
  await election.office.overview();
  expect(await mirrorOnce()).toMatchObject({ status: 0 });
  const whole = boardIn(mirror);

  await box.replaceDisk(backup);
  expect(await mirrorOnce()).toMatchObject({ status: 1, stdout: expect.stringContaining("and the box only") });
  await expect(election.office.addVoter({ id: "other" })).rejects.toMatchObject(problem("ballots-lost", { count: 4 }));
  await election.vote("b", "q1");
  await election.vote("c", "q1");
  expect(await mirrorOnce()).toMatchObject({ status: 1, stdout: expect.stringContaining("ballots of 2 voters") });
  expect(boardIn(join(mirror, "earlier-1"))).toBe(whole);
  await expect(election.office.close({ early: true })).rejects.toMatchObject(
    problem("ballots-missing", { refused: true }),
  );

  const restored = await box.command("restore", "--record", mirror);
  expect(restored).toMatchObject({ status: 0, stdout: expect.stringContaining("taken 2 ballots") });
  expect(await mirrorOnce()).toMatchObject({ status: 0 });
  await election.office.close({ early: true });
  // The vote that b cast after the loss stands.
  expect(await countOf(box, election)).toEqual({ q: { q0: 2, q1: 2 } });
});

test("after the closing time, the office writes nothing that would shut lost ballots out", async () => {
  const [box, mirror] = [await mortalBox(), newPath()];
  const election = await openSmall(box);
  const backup = await box.backUp();
  await election.office.addVoter({ id: "late" });
  await election.vote("late");
  await succeed(["mirror", election.link, mirror, "--once"]);
  await box.replaceDisk(backup);
  await election.vote("b", "q1");
  box.clock.aheadMs = election.clock.aheadMs = 25 * HOUR_MS;
  for (const step of ["overview", "close"])
    await expect(election.office[step]()).rejects.toMatchObject(problem("messages-lost-after-closing-time"));
  expect(await box.command("restore", "--record", mirror)).toMatchObject({ status: 0 });
  await election.office.close();
  expect(await election.status()).toMatchObject({ phase: "closed", turnout: 2 });
});

test("of two copies that disagree, a voter's later ballot stands, or is reported as missing", async () => {
  const [box, older, newer] = [await mortalBox(), newPath(), newPath()];
  const election = await openSmall(box);
  const backup = await box.backUp();
  for (const [copy, option] of [
    [older, "q0"],
    [newer, "q1"],
  ]) {
    await election.vote("a", option);
    await succeed(["mirror", election.link, copy, "--once"]);
    await box.replaceDisk(backup);
  }
  await box.command("restore", "--record", older);
  expect(await box.command("restore", "--record", newer)).toMatchObject(failure(1, "ballots of 1 voter"));
  await box.replaceDisk(backup, "--record", older, "--record", newer);
  expect(await election.board()).toBe(boardIn(newer));
});

test("a record that is altered or another box's is refused whole, and one that is cut off is named", async () => {
  const [box, other] = [await mortalBox(), await mortalBox()];
  const firstBackup = await box.backUp();
  const election = await openSmall(box);
  await election.vote("a");
  const whole = await election.board();
  function recordOf(text) {
    const folder = newPath();
    mkdirSync(folder);
    writeFileSync(join(folder, "board.jsonl"), text);
    return folder;
  }
  await box.replaceDisk(firstBackup);
  const restore = (text) => box.command("restore", "--record", recordOf(text));
  expect(await restore(whole.replace('"weight":1', '"weight":2'))).toMatchObject(failure(2, "not what the ballot box"));
  expect(await restore(whole.replace(/\n.*/, ""))).toMatchObject(failure(2, "entries are missing"));
  expect(await election.status()).toBeUndefined();
  const sound = recordOf(whole);
  expect(await other.command("restore", "--record", sound)).toMatchObject(failure(2, "this box has another"));
  expect(await ostrakonInProcess(["box", "restore", "--record", sound, "--data", newPath()])).toMatchObject(
    failure(2, "every backup of the box"),
  );
  expect(await restore(whole.slice(0, -100))).toMatchObject(failure(0, "is cut off after"));
  expect(await restore(`\ufeff${whole.replaceAll("\n", "\r\n")}`)).toMatchObject({ status: 0, stderr: "" });
  expect(await election.board()).toBe(whole);

  // A mirror mends what a crash has left at the end of its file, and leaves another election's alone.
  const crashed = recordOf(whole.slice(0, -100));
  appendFileSync(join(crashed, "board.jsonl"), Buffer.alloc(9000));
  await succeed(["mirror", election.link, crashed, "--once"]);
  expect(boardIn(crashed)).toBe(whole);
  const { link } = await openSmall(other);
  expect(await ostrakonInProcess(["mirror", link, crashed, "--once"])).toMatchObject(failure(2, "Name another folder"));
  const forged = link.replace(/election=./, (start) => (start.endsWith("0") ? "election=1" : "election=0"));
  expect((await ostrakonInProcess(["mirror", forged, newPath(), "--once"])).stdout).toContain("another election than");
});

test("with return codes, a box restored from a record gets its finalisation codes from the office", async () => {
  const box = await mortalBox();
  const firstBackup = await box.backUp();
  const store = await openCodeStore(join(box.folder, "codes.sqlite"));
  const service = await startCodeService({ ...local(), store, operatorToken: TOKEN, threads: 0 });
  onTestFinished(() => service.stop(0));
  const draft = smallDraft({ scheme: "return-codes", group: "ffdhe2048", exponents: "short" });
  const election = await openSmall({ ...box, codeService: service, codeToken: TOKEN }, ["a"], draft);
  const [{ sheet }] = (await election.office.revealCodes()).voters;
  const keyed = await checkElection(context.engine, await election.status());
  const key = credentialOf(election.id, sheet.votingCode);
  const prepared = await prepareBallot(context, keyed, { key, group: "all" });
  await box.box.send(election.manifest, await prepared.seal({ q: ["q0"] }, null));
  await election.office.overview();

  expect(await box.replaceDisk(firstBackup, "--record", election.folder)).toContain("ostrakon election status");
  expect((await election.office.overview()).warnings).toEqual([
    { code: "finalisation-codes-resent", params: { count: 1 } },
  ]);
  const sent = new SentBallot({ box: box.box, service: new CodeServiceClient(service.url, fetch) }, keyed, key);
  await sent.codes(prepared.ticket());
  expect(await sent.confirm(sheet.confirmationCode)).toMatchObject({ finalisationCode: sheet.finalisationCode });
  expect((await election.office.overview()).warnings).toEqual([]);
});
