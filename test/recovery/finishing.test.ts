import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { officeDatabase } from "@ostrakon/office";
import { credentialOf, readLink } from "@ostrakon/protocol";
import { fixture, output, run, serve, setClock } from "../formats/fixtures.js";
import { ostrakonInProcess } from "../support/command.js";
import { newPath } from "../support/databases.js";
import { startMemoryStage } from "../support/election.js";
import { newFolder, officerAt, problem } from "../support/office.js";
import { skipRetryPauses } from "../support/pauses.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { inSqlite, openSqlite } from "../support/sqlite.js";
import { boardIn, context, failure, HOUR_MS, mortalBox, openSmall, secretsOf, smallDraft, succeed } from "./mishaps.js";
import { TOKEN } from "./mishaps.js";

beforeAll(takeAllShortcuts);

/** The files that hold any of these texts, or the bytes that they spell in hexadecimal. */
function filesWith(folder, texts) {
  const needles = texts.flatMap((text) => (/^[0-9a-f]{64}$/.test(text) ? [text, Buffer.from(text, "hex")] : text));
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holdsAny = (bytes) => needles.some((needle) => bytes.includes(needle));
  return files.filter((file) => holdsAny(readFileSync(join(file.parentPath, file.name)))).map(({ name }) => name);
}

const credentialsIn = (links) =>
  links.map(readLink).map(({ electionId, code }) => credentialOf(electionId, code).public);

test("finishing leaves no secret and no link to the roll, and enough for a run-off", async () => {
  const box = await mortalBox();
  const voters = ["gone", "zed", { id: "merged", extra: { code: "a code from a mail merge" } }, "shut-out"];
  const election = await openSmall(box, voters);
  const { office, folder } = election;
  const command = (...args) => ostrakonInProcess([...args, "--office", folder]);
  const links = Object.values(await election.links());
  for (const voter of ["gone", "zed"]) await election.vote(voter);
  await office.addVoter({ id: "added-late" });
  await office.removeVoter("gone");
  await office.replaceVoter("shut-out", { withhold: true });
  await election.at(({ store }) =>
    store.saveDeliveries([{ voter: "zed", serial: 0, way: "invitation", state: "sent", detail: "250 Ok" }], new Date()),
  );
  const { seed, sheetSeed, team } = await secretsOf(election);
  const credentials = credentialsIn([...links, ...Object.values(await election.links())]);
  const erased = [seed, sheetSeed, "250 Ok", "a code from a mail merge", "gone@example.org", "GONE", "shut-out"];

  expect(await command("election", "finish", "--abandon")).toMatchObject(failure(2, "first be closed or cancelled"));
  await office.close({ early: true });
  expect(await command("election", "finish")).toMatchObject(failure(2, "neither counted nor cancelled"));
  await election.attend();
  const { counts, outcomes, fingerprint, closedBoard, turnout } = await office.overview();
  await expect(office.finish({ confirm: () => false })).rejects.toMatchObject(problem("declined"));
  for (const text of [seed, "250 Ok", "a code from a mail merge"]) expect(filesWith(folder, [text])).not.toEqual([]);

  // The test's own office has the database open all along, as a second process might.
  expect((await command("election", "finish")).stdout).toMatch(
    /This erases the seed[^]*list of 3 voters[^]*leaves out 1 voter[^]*Every backup[^]*guardians:\n.*after[^]*box's operator/,
  );
  expect(filesWith(folder, erased)).toEqual([]);
  expect(filesWith(folder, credentials)).toEqual(["board.jsonl"]);
  expect(filesWith(folder, [team.key.secret])).toEqual(["office.sqlite"]);
  const rows = inSqlite(officeDatabase(folder), "select * from voters order by rowid");
  expect(rows.map(({ position, listed }) => [JSON.parse(listed).id, position, JSON.parse(listed).line])).toEqual([
    ["added-late", 1, 0],
    ["merged", 2, 0],
    ["zed", 3, 0],
  ]);

  const { opens, closes } = election.manifest;
  const runOff = officerAt(box, newFolder());
  const servers = { random: context.random, box: { url: box.url, token: TOKEN }, trial: true };
  await runOff.office.create(smallDraft({ opens, closes }), { ...servers, like: folder });
  expect(await runOff.office.open()).toMatchObject({ phase: "open", voters: 3 });

  const board = await election.board();
  await box.stop();
  expect(await office.overview()).toMatchObject({ counts, outcomes, fingerprint, closedBoard, turnout, next: [] });
  expect((await command("election", "status")).stdout).toContain("The election is finished");
  const record = newPath();
  await succeed(["election", "export", record, "--office", folder]);
  expect(boardIn(record)).toBe(board);
  const others = ["election close", "election open", "election tally", "election cancel", "election notice Hello"];
  const moreOthers = ["codes status", "voters add x", "voters remove zed", `election move ${box.url}`];
  for (const line of [...others, ...moreOthers, `codes export ${newPath()}`, `election backup ${newPath()}`])
    expect(await command(...line.split(" ")), line).toMatchObject(failure(2, "The election is finished"));

  election.clock.aheadMs = Date.parse(team.expires) - Date.now() + 1000;
  expect(await office.finish()).toMatchObject({ teamKeptUntil: undefined, listed: 3 });
  expect(filesWith(folder, [team.key.secret])).toEqual([]);
});

test("a cancelled election loses the service's token, even if a reader was in the way at first", async () => {
  const stage = await startMemoryStage("finishing", { codes: true });
  const draft = smallDraft({ scheme: "return-codes", group: "ffdhe2048", exponents: "short" });
  const election = await openSmall(stage, ["a"], draft);
  const { office, folder } = election;
  const { seed, sheetSeed, codeServiceToken } = await secretsOf(election);
  await office.cancel();
  const reader = openSqlite(officeDatabase(folder));
  reader.run("begin", []);
  reader.all("select * from settings", []);
  await expect(office.finish()).rejects.toMatchObject(problem("erasure-incomplete"));
  expect(filesWith(folder, [seed])).not.toEqual([]);
  reader.run("commit", []);
  expect(await office.finish()).toMatchObject({ phase: "cancelled", warnings: [] });
  expect(filesWith(folder, [seed, sheetSeed, codeServiceToken])).toEqual([]);
  expect(await succeed(["election", "export", newPath(), "--office", folder])).toContain("ends in the cancellation");
  await reader.close();
});

test("an election that can never be counted is abandoned, but not while its voting may go on", async () => {
  skipRetryPauses();
  const box = await mortalBox();
  const [closed, running, counted] = [await openSmall(box), await openSmall(box), await openSmall(box)];
  for (const { office } of [closed, counted]) await office.close({ early: true });
  await counted.attend();
  await counted.office.overview();
  expect(await closed.office.finish({ abandon: true })).toMatchObject({ phase: "closed", warnings: [] });
  expect(await closed.office.overview()).toMatchObject({ state: "closed", next: [] });

  await box.stop();
  expect(await counted.office.finish()).toMatchObject({ phase: "counted", warnings: [] });
  await expect(running.office.finish()).rejects.toMatchObject(problem("server-unavailable"));
  await expect(running.office.finish({ abandon: true })).rejects.toMatchObject(problem("voting-not-ended"));
  running.clock.aheadMs = 25 * HOUR_MS;
  expect(await running.office.finish({ abandon: true })).toMatchObject({
    phase: "open",
    warnings: [{ code: "box-not-heard" }, { code: "server-unavailable" }],
  });
});

test("an office of the first release is finished, and its guardians delete their keys at once", async () => {
  const stored = fixture("return-codes");
  const folder = stored.path("open/office");
  setClock(JSON.parse(stored.lines.at(-1)).time);
  await serve(stored, "counted/box");
  const [{ value }] = inSqlite(officeDatabase(folder), "select value from settings where name = 'charter'");
  const { seed, codeServiceToken } = JSON.parse(value);
  expect(await output("election", "finish", "--office", folder)).toMatch(/your notes now[^]*code service's operator/);
  expect(filesWith(folder, [seed, codeServiceToken])).toEqual([]);
  expect(filesWith(folder, credentialsIn(stored.sheets().map(({ link }) => link)))).toEqual(["board.jsonl"]);

  const { counts, fingerprint } = JSON.parse(stored.text("status.json"));
  const status = JSON.parse(await output("election", "status", "--json", "--office", folder));
  expect(status).toMatchObject({ counts, fingerprint, finished: expect.any(String) });
  await output("election", "export", stored.path("exported"), "--office", folder);
  expect(stored.text("exported/board.jsonl")).toBe(stored.text("record/board.jsonl"));
  expect(await run("codes", "status", "--office", folder)).toMatchObject(failure(2, "The election is finished"));
});
