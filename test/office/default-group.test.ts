/** An election file that names no group, beside a team whose key is in one already. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { attendInTurn } from "@ostrakon/simulation";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { startStage } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { newFolder, officerAt } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const stage = await startStage("default group");
const scratch = scratchFolder();
afterAll(async () => {
  await stage.stop();
  scratch.remove();
});

const FILE = `timezone: UTC
opens: now
closes: ${new Date().getFullYear() + 1}-12-01 17:00
guardians: 1 of 1
title: Statutes
contests: [{ id: q, type: yes-no, title: Do you agree? }]
`;
const SERVERS = "exp-servers: [https://a.example, https://b.example]";
const contest = (settings) => `contests: [{ title: C, options: [A, B, C, D, E, F, G], ${settings} }]`;

/** Runs `election create` or `election update` on the file with `more` at its end. */
async function run(command, folder, more, ...flags) {
  const file = join(scratch.path, "election.yaml");
  writeFileSync(file, (more.includes("contests:") ? FILE.replace(/^contests:.*/m, "") : FILE) + more);
  const { stdout } = await ostrakonInProcess(["election", command, file, "--office", folder, "--json", ...flags], {
    OSTRAKON_OPERATOR_TOKEN: stage.operatorToken,
  });
  return JSON.parse(stdout);
}

const groupIn = async (folder) => (await officerAt(stage, folder).office.readManifest()).group;

/** The folder of a draft whose guardian has made the key. */
async function foundTeam(more) {
  const folder = newFolder();
  const { links } = await run("create", folder, more, "--box", stage.url);
  const guardian = guardianInMemory(stage, await joinElection(stage, { link: links.guardian }, "Ann"));
  await officerAt(stage, folder).office.appointGuardians([cardOf(guardian.identity)]);
  await attendInTurn([guardian]);
  return folder;
}

test("a team in a modular group is kept and taken over, and only a new team is on the curve", async () => {
  const first = await foundTeam("group: electionguard4096");
  expect(await run("update", first, "contact: Ann")).toMatchObject({ changed: true, team: "kept" });
  const [second, third] = [newFolder(), newFolder()];
  expect(await run("create", second, "", "--like", first)).toMatchObject({ guardians: [{ name: "Ann" }] });
  await run("create", third, "", "--box", stage.url);
  expect(await groupIn(third)).toBe("ristretto255");
  expect(await run("update", third, SERVERS, "--like", first)).toMatchObject({ team: "taken-over" });
  for (const folder of [first, second, third]) expect(await groupIn(folder)).toBe("electionguard4096");

  expect(await run("create", newFolder(), "group: ristretto255", "--like", first)).toMatchObject({
    error: { code: "team-of-other-group" },
  });
  expect(await run("create", newFolder(), contest("type: ranked"), "--like", first)).toMatchObject({
    error: { code: "team-cannot-shuffle", params: { contest: "c" } },
  });
  expect(await run("update", second, "", "--new-team", "--yes")).toMatchObject({ team: "new" });
  expect(await groupIn(second)).toBe("ristretto255");
});

test("a team on the curve serves neither exp-servers nor a shuffle", async () => {
  const folder = await foundTeam("");
  const onCurve = { code: "team-on-curve", params: { group: "ristretto255" } };
  expect(await run("create", newFolder(), SERVERS, "--like", folder)).toMatchObject({ error: onCurve });
  expect(await run("create", newFolder(), `scheme: mixed\n${SERVERS}`, "--like", folder)).toMatchObject({
    error: { code: "team-of-other-group", params: { wanted: "ffdhe3072" } },
  });
  expect(await run("update", folder, SERVERS, "--yes")).toMatchObject({ error: onCurve });
  expect(await groupIn(folder)).toBe("ristretto255");
  expect(await run("update", folder, SERVERS, "--new-team", "--yes")).toMatchObject({ team: "new" });
  expect(await groupIn(folder)).toBe("electionguard4096");
});

test("a draft without guardians leaves the curve for exp-servers, and says why", async () => {
  const folder = newFolder();
  await run("create", folder, "", "--box", stage.url);
  const { team, warnings } = await run("update", folder, SERVERS);
  expect([team, warnings.at(-1).code, await groupIn(folder)]).toEqual(["new", "team-on-curve", "electionguard4096"]);
});

test("a team on the curve has keys to spare for three write-ins", async () => {
  const folder = await foundTeam("");
  expect(await run("update", folder, contest("seats: 4, write-ins: true"))).toMatchObject({ team: "kept" });
  expect(await run("create", newFolder(), contest("seats: 4, write-ins: 4"), "--like", folder)).toMatchObject({
    error: { code: "team-has-too-few-keys" },
  });
});

test("a team's group is not taken unasked if it would publish rankings that the file's group sums", async () => {
  const folder = await foundTeam("group: ffdhe2048");
  expect(await run("create", newFolder(), contest("type: schulze"), "--like", folder)).toMatchObject({
    error: { code: "team-of-other-group" },
  });
  expect(await run("update", folder, contest("type: stv"))).toMatchObject({ team: "kept" });
});
