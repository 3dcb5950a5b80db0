/** Runs the commands of the officer's and the guardian's guides, as they are written there. */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "csv-parse/sync";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { cardOf } from "@ostrakon/guardian";
import { checkElection, credentialOf, readLink } from "@ostrakon/protocol";
import { SentBallot } from "@ostrakon/transport";
import { BoxClient, CodeServiceClient, httpTransport } from "@ostrakon/transport/http";
import { ostrakon, ostrakonInProcess, ostrakonServer, root, scratchFolder } from "../support/command.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { castWith } from "../support/office.js";
import { seededRandom } from "../support/seeded.js";
import { closeDatabasesLazily, computeWithoutWorkers, rememberStretchedPasswords } from "../support/shortcuts.js";
import { startSmtp, votingLinkIn } from "../support/smtp.js";

beforeAll(computeWithoutWorkers);
beforeAll(rememberStretchedPasswords);

const commandsIn = (page) =>
  [...readFileSync(join(root, "docs", page), "utf8").matchAll(/```sh\n([^`]+)```/g)].flatMap(([, block]) =>
    block.trim().split("\n"),
  );
const WRITTEN = ["officer.md", "guardian.md"].flatMap(commandsIn);
const unrun = new Set(WRITTEN);

/** The arguments of the shortest written command that has `part` in it, with `values` for its words in capitals. */
function written(part, values) {
  const [line] = WRITTEN.filter((each) => each.includes(part)).sort((a, b) => a.length - b.length);
  expect(line, `The guides have no command with "${part}"`).toMatch(/^ostrakon /);
  unrun.delete(line);
  const words = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  return words.slice(1).flatMap((word) => values[word] ?? word);
}

const scratch = scratchFolder();
let box, service, engine;
beforeAll(async () => {
  const start = (command) => ostrakonServer([command, "--data", join(scratch.path, command), "--threads", "1"]);
  [box, service, engine] = await Promise.all([start("box"), start("code-service"), createEngine({ threads: 0 })]);
});
afterAll(async () => {
  await Promise.all([box.stop(), service.stop(), engine.close()]);
  scratch.remove();
});

/** Somebody at a machine of their own. `command` runs `ostrakon`, in a process of its own or in this one. */
function person(command, name, values, env = {}) {
  const cwd = join(scratch.path, name);
  mkdirSync(cwd);
  async function run(part, own = {}, more = []) {
    const args = [...written(part, { ...values, ...own }), ...more];
    const { status, stdout, stderr } = await command(args, env, cwd);
    expect(status, `${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
    if (args[0] !== "verify" && args[1] !== "finish") expect(stdout).toMatch(/\bNext\b|You may leave/i);
    return stdout;
  }
  return { run, cwd, path: (file) => join(cwd, file) };
}

const hashAfter = (label, text) => new RegExp(`${label}[^]*?((?:[0-9a-f]{4} ){9,}[0-9a-f]{4})`, "i").exec(text)[1];

/** An officer with a list of members, the servers' tokens, and an election file that is open for voting already. */
async function prepareOfficer(command, scheme, values, settings) {
  const officer = person(
    command,
    `${scheme} officer`,
    { BOX: box.url, SERVICE: service.url, ...values },
    { OSTRAKON_PASSWORD: "the backup's password" },
  );
  copyFileSync(join(root, "examples/members.csv"), officer.path("members.csv"));
  copyFileSync(join(scratch.path, "box/operator-token"), officer.path("operator-token"));
  copyFileSync(join(scratch.path, "code-service/operator-token"), officer.path("code-token"));
  await officer.run("election new", {}, ["--scheme", scheme]);
  const lines = readFileSync(officer.path("election.yaml"), "utf8").split("\n");
  const changes = { opens: "now", closes: "2999-03-01 17:00", ...settings };
  const kept = lines.filter((line) => !Object.hasOwn(changes, line.split(":")[0]));
  const changed = Object.entries(changes).map(([name, value]) => `${name}: ${value}`);
  writeFileSync(officer.path("election.yaml"), [...kept, ...changed].join("\n"));
  return officer;
}

const guardianNamed = (command, scheme, NAME) =>
  person(command, `${scheme} ${NAME}`, { NAME }, { OSTRAKON_PASSWORD: `the password of ${NAME}` });

async function playGuardian(link, name) {
  const stage = {
    context: { engine, random: seededRandom(name) },
    url: box.url,
    fetch,
    transport: httpTransport(fetch),
  };
  return guardianInMemory(stage, await joinElection(stage, { link }, name));
}
const PATIENT = { wait: true };

const guardianLinkIn = (text) => /http\S+#team=\w+/.exec(text)[0];
const cardIn = (text) => /guardian-\S+-[0-9a-f]{8}\b/.exec(text)[0];
const fingerprintIn = (text) => /#election=(\w+)/.exec(text)[1];
const rowsOf = (officer) => parse(readFileSync(officer.path("codes.csv")), { bom: true, columns: true });

/** Votes for the first option of each contest. A voter with a sheet in `rows` compares its codes, and confirms. */
async function vote(link, rows = []) {
  const stage = { context: { engine, random: seededRandom(link) }, box: new BoxClient(box.url, fetch) };
  const { electionId, code } = readLink(link);
  const election = await checkElection(engine, await stage.box.status(electionId));
  const firsts = election.manifest.contests.map(({ id, options }) => [id, [options[0].id]]);
  const outcome = await castWith(stage, link, Object.fromEntries(firsts));
  if (!election.manifest.codeService) return outcome;
  const printed = (column) => rows.find((row) => row.link === link)[column].replace(" ", "");
  const servers = { box: stage.box, service: new CodeServiceClient(service.url, fetch) };
  const sent = new SentBallot(servers, election, credentialOf(electionId, code));
  expect((await sent.codes(outcome.ticket)).codes.map(([first]) => first)).toEqual(
    firsts.map((ids) => printed(ids.join("/"))),
  );
  expect(await sent.confirm(printed("confirmation code"))).toMatchObject({
    finalisationCode: printed("finalisation code"),
  });
  return outcome;
}

async function expectVerified(officer, FINGERPRINT, scheme, votes) {
  await officer.run("election export");
  const { valid, counts } = JSON.parse(await officer.run("verify record", { FINGERPRINT }, ["--json"]));
  const { body: manifest } = JSON.parse(readFileSync(officer.path("record/board.jsonl"), "utf8").split("\n")[0]);
  expect([valid, manifest.scheme]).toEqual([true, scheme]);
  for (const { id, options } of manifest.contests) expect(counts[id][options[0].id]).toBe(votes);
}

test(
  "with real processes, an election goes from a list of members to a verified result",
  { timeout: 300_000 },
  async () => {
    const smtp = await startSmtp();
    const values = { SMTP: smtp.url, "NEW-TIME": "2999-03-09 17:00" };
    const officer = await prepareOfficer(ostrakon, "homomorphic", values, { group: "electionguard3072" });
    const guardian = guardianNamed(ostrakon, "homomorphic", "Björn");
    // The officer keeps only the first contest. The run with return codes has them all.
    const file = officer.path("election.yaml");
    writeFileSync(file, readFileSync(file, "utf8").replace(/^ {2}- id: board\n(?: .*\n|\n)*/m, ""));
    expect(await officer.run("election check")).not.toContain("Boathouse");
    const preview = await ostrakonServer(written("election preview", {}), { cwd: officer.cwd });
    expect(await preview.stop()).toBe(0);
    await officer.run("voters check");

    const LINK = guardianLinkIn(await officer.run("election create"));
    const CARD2 = cardIn(await guardian.run("guardian join", { LINK }));
    // The test plays the two other guardians.
    const others = await Promise.all(["Ann Lee", "Chidi"].map((name) => playGuardian(LINK, name)));
    const [CARD1, CARD3] = others.map(({ identity }) => cardOf(identity));
    expect(await officer.run("election appoint", { CARD1, CARD2, CARD3 })).toContain("2. Björn");
    const [attended] = await Promise.all([
      guardian.run("attend --wait"),
      ...others.map(({ attend }) => attend(PATIENT)),
    ]);
    await officer.run("voters import");
    const ceremony = hashAfter("ceremony fingerprint", await officer.run("election status"));
    expect(attended).toContain(ceremony);
    const fingerprint = fingerprintIn(await officer.run("election open"));
    await officer.run("election backup");

    expect(await officer.run("--dry-run")).toContain("Hello Ada Example,");
    expect(await officer.run("codes mail --smtp")).toContain("sent 11 of 11");
    expect(smtp.mails[0].attachments).toEqual([]);
    expect(await officer.run("codes print")).toContain("Wrote 1 sheet");
    expect(readFileSync(officer.path("sheets/sheets-001.html"), "utf8")).toContain("Jo Placeholder");
    expect(await officer.run("codes status")).toMatch(/mail server: 11\nPrinted or exported: 1/);
    await officer.run("voters add");
    await officer.run("voters replace");
    expect(await officer.run("--attach-sheets")).toContain("sent 2 of 2");
    // Without return codes there is no sheet to attach.
    expect(smtp.mails.at(-1).attachments).toEqual([]);
    await officer.run("codes export");

    expect(await vote(votingLinkIn(smtp.mails[1]))).toMatchObject({ reason: "unknown-credential" });
    for (const name of ["ada", "bo", "mo"]) {
      const mail = smtp.mails.findLast(({ recipients }) => recipients[0] === `${name}@example.org`);
      expect(await vote(votingLinkIn(mail))).toMatchObject({ accepted: true });
    }
    expect(await officer.run("codes remind")).toContain("sent 9 of 9");
    await smtp.stop();
    expect(await officer.run("election extend")).toContain("Saturday, 9 March 2999 at 17:00");
    rmSync(officer.path("ostrakon-office"), { recursive: true });
    await officer.run("election restore");
    const moved = box.url.replace("127.0.0.1", "localhost");
    expect(await officer.run("election move", { "NEW-BOX": moved })).toContain(`${moved}/election/`);

    // The guide waits for the closing time.
    const HASH = hashAfter("closed board", await officer.run("election close", {}, ["--early"]));
    expect(await guardian.run("guardian attend")).toContain(HASH);
    await guardian.run("--board", { HASH });
    await Promise.all([guardian.run("attend --wait"), others[1].attend(PATIENT)]);
    expect(await officer.run("election status")).toContain("Turnout: 3 of 13");
    await expectVerified(officer, fingerprint, "homomorphic", 3);
  },
);

test("an election with return codes and one guardian is put right, counted, finished, and followed by another", async () => {
  const scheme = "return-codes";
  onTestFinished(closeDatabasesLazily());
  const smtp = await startSmtp();
  const values = { SMTP: smtp.url, CARD2: [], CARD3: [] };
  const officer = await prepareOfficer(ostrakonInProcess, scheme, values, {
    guardians: "1 of 1",
    group: "ffdhe2048",
    opens: "on cue",
    "minimum-ballots": 2,
  });
  const guardian = guardianNamed(ostrakonInProcess, scheme, "Ann Lee");
  writeFileSync(officer.path("members.csv"), "id,email\n001,ada@example.org\n002,bo@example.org\n003,cy@example.org\n");
  const LINK = guardianLinkIn(await officer.run("--code-service"));
  await officer.run("election appoint", { CARD1: cardIn(await guardian.run("guardian join", { LINK })) });
  await guardian.run("attend --wait");
  await officer.run("voters import");
  await officer.run("election update");
  const fingerprint = fingerprintIn(await officer.run("election open"));
  await officer.run("voters replace");
  await officer.run("--void");
  await officer.run("voters correct", { 5: "1" });
  await officer.run("voters remove");
  await officer.run("election notice");
  const [, { id: CONTEST, options }] = (await new BoxClient(box.url, fetch).status(readLink(LINK).electionId)).manifest
    .contests;
  await officer.run("election withdraw", { CONTEST, OPTION: options[1].id });
  await officer.run("election start");
  expect(await officer.run("--attach-sheets")).toContain("sent 2 of 2");
  expect(smtp.mails[0].attachments).toHaveLength(1);
  await smtp.stop();
  await officer.run("codes export");
  for (const mail of smtp.mails)
    expect(await vote(votingLinkIn(mail), rowsOf(officer))).toMatchObject({ accepted: true });

  const HASH = hashAfter("closed board", await officer.run("election close", {}, ["--early"]));
  await guardian.run("--board", { HASH });
  await officer.run("election tally");
  await expectVerified(officer, fingerprint, scheme, 2);
  await officer.run("election finish");

  copyFileSync(officer.path("election.yaml"), officer.path("run-off.yaml"));
  await officer.run("--like", {}, ["--code-service", service.url, "--code-service-token-file", "code-token"]);
  await officer.run("election open --office");
  expect(await officer.run("election cancel", {}, ["--office", "run-off"])).toContain("is cancelled");
});

test("those runs have used every command of the guides", () => {
  expect([...unrun]).toEqual([]);
});
