/** Runs the commands of the officer's and the guardian's guides, as they are written there. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "csv-parse/sync";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { checkElection, credentialOf, readLink } from "@ostrakon/protocol";
import { SentBallot } from "@ostrakon/transport";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";
import { ostrakon, ostrakonServer, root, scratchFolder } from "../support/command.js";
import { castWith } from "../support/office.js";
import { seededRandom } from "../support/seeded.js";
import { startSmtp, votingLinkIn } from "../support/smtp.js";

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
  [box, service, engine] = await Promise.all([start("box"), start("code-service"), createEngine({ threads: 1 })]);
});
afterAll(async () => {
  await Promise.all([box.stop(), service.stop(), engine.close()]);
  scratch.remove();
});

/** Somebody at a machine of their own. */
function person(name, values, env = {}) {
  const cwd = join(scratch.path, name);
  mkdirSync(cwd);
  async function run(part, own = {}, more = []) {
    const args = [...written(part, { ...values, ...own }), ...more];
    const { status, stdout, stderr } = await ostrakon(args, env, cwd);
    expect(status, `${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
    if (args[0] !== "verify") expect(stdout).toMatch(/\bNext\b|attend again|delete every copy/i);
    return stdout;
  }
  return { run, cwd, path: (file) => join(cwd, file) };
}

const hashAfter = (label, text) => new RegExp(`${label}[^]*?((?:[0-9a-f]{4} ){9,}[0-9a-f]{4})`, "i").exec(text)[1];

test.each([
  ["homomorphic", "electionguard3072"],
  ["return-codes", "ffdhe2048"],
])("a %s election goes from a list of members to a verified result", { timeout: 300_000 }, async (scheme, group) => {
  const smtp = await startSmtp();
  const withCodes = scheme === "return-codes";
  // What does not depend on the scheme is run once.
  const thorough = scheme === "homomorphic";
  const values = { BOX: box.url, SERVICE: service.url, SMTP: smtp.url, "NEW-TIME": "2999-03-09 17:00" };
  const officer = person(`${scheme} officer`, values);
  const guardians = ["Ann Lee", "Björn", "Chidi"].map((NAME) =>
    person(`${scheme} ${NAME}`, { NAME }, { OSTRAKON_PASSWORD: `the password of ${NAME}` }),
  );
  copyFileSync(join(root, "examples/members.csv"), officer.path("members.csv"));
  copyFileSync(join(scratch.path, "box/operator-token"), officer.path("operator-token"));
  copyFileSync(join(scratch.path, "code-service/operator-token"), officer.path("code-token"));

  await officer.run("election new", {}, ["--scheme", scheme]);
  const starter = readFileSync(officer.path("election.yaml"), "utf8");
  writeFileSync(
    officer.path("election.yaml"),
    `${starter.replace(/^opens:.*/m, "opens: 2020-01-01 09:00")}\ngroup: ${group}\n`,
  );
  if (thorough) {
    await officer.run("election check");
    const preview = await ostrakonServer(written("election preview", {}), { cwd: officer.cwd });
    expect(await preview.stop()).toBe(0);
    await officer.run("voters check");
  }

  const [LINK] = /http\S+#manifest=\w+/.exec(await officer.run(withCodes ? "--code-service" : "election create"));
  const joined = await Promise.all(guardians.map(({ run }) => run("guardian join", { LINK })));
  const [CARD1, CARD2, CARD3] = joined.map((text) => /guardian-\S+-[0-9a-f]{8}\b/.exec(text)[0]);
  expect(await officer.run("election appoint", { CARD1, CARD2, CARD3 })).toContain("2. Björn");
  const attended = await Promise.all(guardians.map(({ run }) => run("attend --wait")));
  await officer.run("voters import");
  const ceremony = hashAfter("ceremony fingerprint", await officer.run("election status"));
  for (const text of attended) expect(text).toContain(ceremony);
  const [, FINGERPRINT] = /#election=(\w+)/.exec(await officer.run("election open"));
  if (thorough) await officer.run("election backup");

  if (thorough) expect(await officer.run("--dry-run")).toContain("Hello Ada Example,");
  expect(await officer.run(withCodes ? "--attach-sheets" : "codes mail --smtp")).toContain("sent 11 of 11");
  expect(smtp.mails[0].attachments).toHaveLength(withCodes ? 1 : 0);
  expect(await officer.run("codes print")).toContain("Wrote 1 sheet");
  expect(readFileSync(officer.path(join("sheets", readdirSync(officer.path("sheets"))[0])), "utf8")).toContain(
    "Jo Placeholder",
  );
  if (thorough) expect(await officer.run("codes status")).toMatch(/mail server: 11\nPrinted or exported: 1/);
  await officer.run("voters add");
  await officer.run("voters replace");
  expect(await officer.run(withCodes ? "--attach-sheets" : "codes mail --smtp")).toContain("sent 2 of 2");
  await officer.run("codes export");

  const stage = { context: { engine, random: seededRandom(scheme) }, box: new BoxClient(box.url, fetch) };
  const linkOf = (name) =>
    votingLinkIn(smtp.mails.findLast(({ recipients }) => recipients[0] === `${name}@example.org`));
  const { electionId } = readLink(linkOf("ada"));
  const election = await checkElection(engine, await stage.box.status(electionId));
  const choices = Object.fromEntries(election.manifest.contests.map(({ id, options }) => [id, [options[0].id]]));
  const rows = parse(readFileSync(officer.path("codes.csv")), { bom: true, columns: true });
  expect(await castWith(stage, votingLinkIn(smtp.mails[1]), choices)).toMatchObject({ reason: "unknown-credential" });
  for (const link of ["ada", "bo", "mo"].map(linkOf)) {
    expect(await castWith(stage, link, choices)).toMatchObject({ accepted: true });
    if (!withCodes) continue;
    const row = rows.find((each) => each.link === link);
    const sent = new SentBallot(
      { box: stage.box, service: new CodeServiceClient(service.url, fetch) },
      election,
      credentialOf(electionId, row.code),
    );
    const expected = Object.entries(choices).map(([contest, [option]]) => row[`${contest}/${option}`].replace(" ", ""));
    expect((await sent.codes()).codes.map(([first]) => first)).toEqual(expected);
    expect(await sent.confirm(row["confirmation code"])).toMatchObject({
      finalisationCode: row["finalisation code"].replace(" ", ""),
    });
  }
  expect(await officer.run("codes remind")).toContain("sent 9 of 9");
  await smtp.stop();
  if (thorough) {
    expect(await officer.run("election extend")).toContain("Saturday, 9 March 2999 at 17:00");
    rmSync(officer.path("ostrakon-office"), { recursive: true });
    await officer.run("election restore");
    const moved = box.url.replace("127.0.0.1", "localhost");
    expect(await officer.run("election move", { "NEW-BOX": moved })).toContain(`${moved}/election/`);
  }

  // The guide waits for the closing time.
  const HASH = hashAfter("closed board", await officer.run("election close", {}, ["--early"]));
  if (thorough) expect(await guardians[0].run("guardian attend")).toContain(HASH);
  await Promise.all(guardians.map(({ run }) => run("--board", { HASH })));
  expect(await officer.run("election tally")).toContain("the turn of Ann Lee");
  await officer.run("tally --guardian");
  await Promise.all(guardians.slice(1).map(({ run }) => run("attend --wait")));
  expect(await officer.run("election status")).toContain("Turnout: 3 of 13");
  await officer.run("election export");
  const { valid, counts } = JSON.parse(await officer.run("verify record", { FINGERPRINT }, ["--json"]));
  expect(valid).toBe(true);
  for (const [contest, [option]] of Object.entries(choices)) expect(counts[contest][option]).toBe(3);
});

test("a mixed election with one guardian takes the shortest way", { timeout: 300_000 }, async () => {
  const officer = person("mixed officer", { BOX: box.url, CARD2: [], CARD3: [] });
  const guardian = person("mixed guardian", { NAME: "Ann Lee" }, { OSTRAKON_PASSWORD: "the password of Ann Lee" });
  copyFileSync(join(root, "examples/members.csv"), officer.path("members.csv"));
  copyFileSync(join(scratch.path, "box/operator-token"), officer.path("operator-token"));
  await officer.run("election new", {}, ["--scheme", "mixed"]);
  const starter = readFileSync(officer.path("election.yaml"), "utf8");
  const alone = starter.replace(/^guardians:.*/m, "guardians: 1 of 1");
  writeFileSync(
    officer.path("election.yaml"),
    `${alone.replace(/^opens:.*/m, "opens: 2020-01-01 09:00")}\ngroup: ffdhe2048\n`,
  );

  const [LINK] = /http\S+#manifest=\w+/.exec(await officer.run("election create"));
  const [CARD1] = /guardian-\S+-[0-9a-f]{8}\b/.exec(await guardian.run("guardian join", { LINK }));
  await officer.run("election appoint", { CARD1 });
  await guardian.run("attend --wait");
  await officer.run("voters import");
  const [, FINGERPRINT] = /#election=(\w+)/.exec(await officer.run("election open"));
  await officer.run("codes export");

  const stage = { context: { engine, random: seededRandom("mixed") }, box: new BoxClient(box.url, fetch) };
  const rows = parse(readFileSync(officer.path("codes.csv")), { bom: true, columns: true });
  const { manifest } = await checkElection(engine, await stage.box.status(readLink(rows[0].link).electionId));
  const choices = Object.fromEntries(manifest.contests.map(({ id, options }) => [id, [options[0].id]]));
  for (const { link } of rows.slice(0, 2))
    expect(await castWith(stage, link, choices)).toMatchObject({ accepted: true });

  const HASH = hashAfter("closed board", await officer.run("election close", {}, ["--early"]));
  await guardian.run("--board", { HASH });
  await officer.run("election tally");
  await guardian.run("attend --wait");
  await officer.run("election export");
  const { valid, counts } = JSON.parse(await officer.run("verify record", { FINGERPRINT }, ["--json"]));
  expect([valid, manifest.scheme]).toEqual([true, "mixed"]);
  for (const [contest, [option]] of Object.entries(choices)) expect(counts[contest][option]).toBe(2);
});

test("those runs have used every command of the guides", () => {
  expect([...unrun]).toEqual([]);
});
