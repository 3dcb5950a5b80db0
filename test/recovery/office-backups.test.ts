import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { fixture } from "../formats/fixtures.js";
import { ostrakonInProcess } from "../support/command.js";
import { newPath } from "../support/databases.js";
import { ballotOf, contestOf, startMemoryStage } from "../support/election.js";
import { castWith, foundOffice, listOf, newFolder, officerAt, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { context, failure, mortalBox, openSmall, secretsOf, smallDraft, succeed } from "./mishaps.js";

beforeAll(takeAllShortcuts);

const PASSWORD = "Zo\u00eb keeps this one apart";
const getPassword = () => PASSWORD;

function fileOf(text) {
  const file = newPath();
  writeFileSync(file, text);
  return file;
}

async function backUp({ office }) {
  const lines = [];
  const save = async (own) => {
    for await (const line of own) lines.push(line.trimEnd());
  };
  await office.backUp(save, { getPassword });
  return lines;
}

const linesOf = (lines) =>
  async function* () {
    yield* lines;
  };

test("a backup shows nothing but its kind and format, and restores with its password alone", async () => {
  const box = await mortalBox();
  const election = await openSmall(box, ["ada", "bo"]);
  const [file, folder] = [newPath(), newFolder()];
  const backup = ["election", "backup", file, "--office", election.folder];
  expect(await ostrakonInProcess(backup)).toMatchObject(failure(2, "no terminal to ask for the password"));
  expect(await ostrakonInProcess(backup, { OSTRAKON_PASSWORD: "too short" })).toMatchObject(failure(2, "12 to 1,000"));
  expect(existsSync(file)).toBe(false);
  await succeed([...backup, "--password-file", fileOf(`${PASSWORD}\r\n`)]);

  const [heading, ...parts] = readFileSync(file, "utf8").trimEnd().split("\n");
  expect(JSON.parse(heading)).toMatchObject({ kind: "ostrakon backup", format: 2, scrypt: { N: 2 ** 17, r: 8, p: 1 } });
  const inside = Buffer.concat(parts.map((part) => Buffer.from(JSON.parse(part).sealed, "base64")));
  for (const secret of [(await secretsOf(election)).seed, "ada@example.org", "charter"])
    expect([readFileSync(file).includes(secret), inside.includes(secret)]).toEqual([false, false]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const restore = ["election", "restore", file, "--office", folder];
  expect(await ostrakonInProcess(restore, { OSTRAKON_PASSWORD: "not the password" })).toMatchObject(
    failure(2, "That password is wrong"),
  );
  expect(existsSync(folder)).toBe(false);
  expect(await box.command("restore", file)).toMatchObject(failure(2, "backup of an election office"));
  expect(await succeed(restore, { OSTRAKON_PASSWORD: PASSWORD.normalize("NFD") })).not.toContain("Warning");
  expect(await officerAt(box, folder).links()).toEqual(await election.links());
});

test("a cut-off, reordered, altered or newer backup is named as that, and leaves no folder", async () => {
  const stage = await startMemoryStage("office backups");
  const officer = await foundOffice(stage, smallDraft());
  const voters = listOf(...range(40).map((i) => ({ id: `v${i}`, extra: { note: "é".repeat(2000) } })));
  await officer.office.importVoters({ voters });
  const [lines, other] = [await backUp(officer), await backUp(officer)];
  const [heading, first, second, ...rest] = lines;
  const last = rest.at(-1);
  const flipped = (line, at) => `${line.slice(0, at)}${line[at] === "a" ? "b" : "a"}${line.slice(at + 1)}`;
  const [damagedAt, cutAfter] = ["backup-damaged", "backup-cut-off"].map((code) => (line) => problem(code, { line }));
  const cases = [
    [[heading], cutAfter(1)],
    [lines.slice(0, -1), cutAfter(lines.length - 1)],
    [[heading, first, second.slice(0, 999)], cutAfter(2)],
    [[heading, first.slice(0, 999), second, ...rest], damagedAt(2)],
    [[heading, second, first, ...rest], damagedAt(2)],
    [[heading, first, ...rest], damagedAt(3)],
    [[heading, first, other[2], ...rest], damagedAt(3)],
    [[heading, first, second.replace("false}", "true}")], damagedAt(3)],
    [[...lines.slice(0, -1), flipped(last, 50)], damagedAt(lines.length)],
    [[...lines, last], damagedAt(lines.length + 1)],
    [[flipped(heading, heading.indexOf('"salt"') + 10), first, second, ...rest], damagedAt(1)],
    [[heading.replace('"N":131072', '"N":1073741824'), first], damagedAt(1)],
    [lines.slice(1), damagedAt(1)],
    [[heading.replace('"format":2', '"format":3'), first], { message: expect.stringContaining("newer version") }],
  ];
  const { office, folder } = officerAt(stage, newFolder());
  for (const [altered, refusal] of cases) {
    await expect(office.restore(linesOf(altered), { getPassword })).rejects.toMatchObject(refusal);
    expect(existsSync(folder)).toBe(false);
  }
  await expect(office.restore(linesOf(lines))).rejects.toMatchObject(problem("backup-needs-password"));
  await office.restore(linesOf(lines), { getPassword });
  expect([...(await office.codeStatusTable()).rows]).toEqual([...(await officer.office.codeStatusTable()).rows]);
});

test("a backup of the first release needs no password, and is called unsafe", async () => {
  const { text, manifest } = fixture("return-codes");
  const { office } = officerAt({ context }, newFolder());
  const { warnings } = await office.restore(linesOf(text("backups/office.backup").trimEnd().split("\n")));
  expect(warnings).toMatchObject([{ code: "backup-without-password" }]);
  expect(await office.readManifest()).toEqual(manifest);
});

test("a backup from before an update follows the box to its new address, and opens the updated election", async () => {
  const box = await mortalBox();
  const officer = await foundOffice(box, smallDraft());
  await officer.office.importVoters({ voters: listOf("a") });
  const lines = await backUp(officer);
  const { opens, closes } = officer.manifest;
  const draft = smallDraft({ opens, closes, ...ballotOf(contestOf("later", 3, 1, 1)) });
  await officer.office.update(draft, { random: context.random });

  const restored = officerAt(box, newFolder());
  await restored.office.restore(linesOf(lines), { getPassword });
  const moved = await restored.office.moveBox(box.url.replace("127.0.0.1", "localhost"));
  expect(moved).toMatchObject({ moved: true, warnings: [] });
  expect(await restored.office.readManifest()).toEqual(await officer.office.readManifest());
  await restored.office.open();
  expect(await castWith(box, (await restored.links()).a, { later: ["later2"] })).toMatchObject({ accepted: true });
});

test("a backup says which secrets came after it, and drops the sheets' seed if the voting has ended", async () => {
  const stage = await startMemoryStage("later secrets", { codes: true });
  const officer = await foundOffice({ ...stage, codeService: undefined }, smallDraft());
  const lines = await backUp(officer);
  const { opens, closes } = officer.manifest;
  const draft = smallDraft({ opens, closes, scheme: "return-codes", group: "ffdhe2048", exponents: "short" });
  const codeService = { url: stage.codeService.url, token: stage.codeToken };
  await officer.office.update(draft, { random: context.random, codeService });
  async function restore() {
    const restored = officerAt(stage, newFolder());
    await restored.office.restore(linesOf(lines), { getPassword });
    const { warnings } = await restored.office.recover();
    return { ...(await secretsOf(restored)), warnings: warnings.map(({ code }) => code) };
  }
  expect(await restore()).toMatchObject({
    warnings: ["team-since-backup", "code-service-since-backup"],
    sheetSeed: (await secretsOf(officer)).sheetSeed,
  });
  await officer.office.cancel();
  expect(await restore()).not.toHaveProperty("sheetSeed");
});
