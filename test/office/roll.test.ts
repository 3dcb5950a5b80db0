import { readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readLink } from "@ostrakon/protocol";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { httpTransport } from "@ostrakon/transport/http";
import { ostrakonInProcess } from "../support/command.js";
import { exampleDraft, shuffledDraft, startMemoryStage, startStage } from "../support/election.js";
import { rewind } from "../support/forgery.js";
import { castWith, foundOffice, listOf, newFolder, officerAt, openOffice, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { inSqlite } from "../support/sqlite.js";

beforeAll(takeAllShortcuts);

/** Another address of the same box, and the address of another box. */
const [PROXY, STRANGER] = ["https://proxy.invalid", "https://stranger.invalid"];
/** Set for the proxy to lose the office's next "message", only the box's "answer" to it, or "everything". */
let losing;

const [real, stranger] = [await startStage("roll", { codes: true }), await startMemoryStage("stranger")];
async function route(url, init) {
  if (url.startsWith(STRANGER)) return stranger.fetch(url.replace(STRANGER, stranger.url), init);
  if (!url.startsWith(PROXY)) return real.fetch(url, init);
  const loses = (what) => losing === what && init.method === "POST" && url.endsWith("/board");
  const logInPage = new Response("<h1>Log in</h1>", { headers: { "content-type": "text/html" } });
  if (losing === "everything" || loses("message")) return logInPage;
  const answer = await real.fetch(url.replace(PROXY, real.url), init);
  return loses("answer") ? logInPage : answer;
}
const stage = { ...real, transport: httpTransport(route) };
const { context } = stage;
beforeAll(() => void vi.stubGlobal("fetch", route));
afterAll(() => Promise.all([stage.stop(), stranger.stop()]));

const PASSWORD = { OSTRAKON_PASSWORD: "the backup's password" };
const ALONE = { trial: true, guardians: { count: 1, quorum: 1 } };
const quick = (changes) => exampleDraft({ group: "electionguard3072", ...ALONE, ...changes });
const votersOn = async ({ manifest }) => (await stage.box.status(manifest.id)).voters;
const importing = ({ office }, ...people) => office.importVoters({ voters: listOf(...people) });
const replacing = ({ office }, id) => office.replaceVoter(id);
const adding = ({ office }, id) => office.addVoter({ id });

async function losingThe(what, step) {
  losing = what;
  await expect(step()).rejects.toMatchObject(problem("server-unavailable"));
  losing = undefined;
}
const withAnswerLost = (step) => losingThe("answer", step);

test("an import replaces the list until the opening, and afterwards only adds to the roll", async () => {
  const officer = await foundOffice(stage, quick({ maxWeight: 5 }));
  await expect(officer.office.open()).rejects.toMatchObject(problem("no-voters"));
  await importing(officer, "a", "gone");
  expect(await importing(officer, { id: "A", weight: "2" }, "b")).toMatchObject({
    late: false,
    added: 1,
    updated: 1,
    removed: ["gone"],
  });
  await officer.office.open();
  const later = listOf({ id: "a", weight: "5" }, "c");
  await expect(officer.office.importVoters({ voters: later })).rejects.toMatchObject(problem("ids-may-have-changed"));
  await expect(officer.office.addVoter({ id: "b2", email: "B@example.org", weight: "1" })).rejects.toMatchObject(
    problem("address-on-roll", { otherId: "b" }),
  );
  expect(await officer.office.importVoters({ voters: later }, { newPeople: true })).toMatchObject({
    late: true,
    added: 1,
    staying: ["b"],
    kept: [{ what: "weight-or-group" }],
  });
  await expect(officer.office.addVoter({ id: "C", weight: "1" })).rejects.toMatchObject(problem("voter-exists"));
  expect((await stage.box.status(officer.manifest.id)).groups).toMatchObject([{ voters: 3, weight: 4 }]);
});

test("a voter counts once across a replaced code, and no code or name reaches the box", async () => {
  const officer = await openOffice(stage, quick(), listOf({ id: "member-one", name: "Quentin Sample" }, "b"));
  const old = await officer.links();
  await castWith(stage, old["member-one"], { board: ["ada"] });
  await replacing(officer, "member-one");
  const fresh = await officer.links();
  expect(fresh.b).toBe(old.b);
  expect(await castWith(stage, old["member-one"], {})).toMatchObject({ reason: "unknown-credential" });
  await castWith(stage, fresh["member-one"], { board: ["bo"] });

  await expect(officer.office.close()).rejects.toMatchObject(problem("still-running"));
  await expect(officer.office.extend("2020-01-01 10:00")).rejects.toMatchObject(problem("extension-too-early"));
  await officer.office.close({ early: true });
  await expect(adding(officer, "late")).rejects.toMatchObject(problem("roll-closed"));
  await officer.attend();
  const verdict = await verifyRecord(context.engine, stage.box.board(officer.manifest.id));
  expect(verdict).toMatchObject({ valid: true, turnout: 1, counts: { board: { ada: 0, bo: 1 } } });

  const files = readdirSync(stage.folder).filter((name) => name.startsWith("box.sqlite"));
  const stored = files.map((name) => readFileSync(join(stage.folder, name), "latin1")).join();
  expect(stored).toContain(officer.manifest.id);
  for (const secret of ["member-one", "Quentin", readLink(old.b).code, readLink(fresh["member-one"]).code])
    expect(stored).not.toContain(secret);
});

test("a step whose answer was lost is taken once when it is run again", async () => {
  const officer = await foundOffice(stage, quick(), PROXY);
  await importing(officer, "a", "b");
  await withAnswerLost(() => officer.office.open());
  await officer.office.open();
  await withAnswerLost(() => importing(officer, "a", "b", "c"));
  await importing(officer, "a", "b", "c");
  await withAnswerLost(() => replacing(officer, "a"));
  await replacing(officer, "a");
  await losingThe("message", () => replacing(officer, "b"));
  await replacing(officer, "b");
  await importing(officer, "a", "b", "c", "gone");
  await withAnswerLost(() => officer.office.removeVoter("gone"));
  await officer.office.removeVoter("gone");
  // The officer thinks better of a close that never reached the box.
  await losingThe("message", () => officer.office.close({ early: true }));
  await adding(officer, "d");
  expect(await votersOn(officer)).toBe(4);
  expect((await officer.members()).map(({ replaced }) => replaced)).toEqual([1, 1, 0, 0]);
  for (const link of Object.values(await officer.links()))
    expect(await castWith(stage, link, {})).toMatchObject({ accepted: true });
});

test("a backup from before the opening still has every code, and enrols nobody twice", async () => {
  const officer = await foundOffice(stage, shuffledDraft("return-codes", ALONE));
  await importing(officer, "a", "b", "struck-off");
  const backup = join(stage.folder, "early.backup");
  await ostrakonInProcess(["election", "backup", backup, "--office", officer.folder], PASSWORD);
  await importing(officer, "a", "b");
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  await officer.office.open();
  await officer.office.addVoter({ id: "c", email: "c@example.org" });
  await replacing(officer, "b");
  await replacing(officer, "c");

  const restored = officerAt(stage, newFolder());
  const { stderr } = await ostrakonInProcess(["election", "restore", backup, "--office", restored.folder], PASSWORD);
  expect(stderr).toContain("1 voter whom this backup does not know");
  await restored.office.addVoter({ id: "c", email: "c@example.org" });
  expect(stderr).toContain("never reached the roll: 1 voter (struck-off)");
  expect(await votersOn(officer)).toBe(3);
  expect(await restored.standings()).toEqual(["waiting", "withheld", "withheld"]);
  const exported = async ({ folder }) => {
    await ostrakonInProcess([
      "codes",
      "export",
      join(folder, "codes.csv"),
      "--office",
      folder,
      ...["a", "b", "c"].flatMap((id) => ["--voter", id]),
    ]);
    return parse(readFileSync(join(folder, "codes.csv")), { bom: true, columns: true });
  };
  const rows = await exported(officer);
  expect(rows.map((row) => row["board/unused 2"])).toEqual(Array(3).fill(expect.stringMatching(/^\d\d \d\d$/)));
  expect(await exported(restored)).toEqual(rows);

  const restoring = async (folder) =>
    (await ostrakonInProcess(["election", "restore", backup, "--office", folder], PASSWORD)).stderr;
  expect(await restoring(restored.folder)).toContain("is not empty");
  truncateSync(backup, Math.floor(statSync(backup).size / 2));
  expect(await restoring(newFolder())).toContain("cut off");
});

test("a box that has lost the office's messages is sent them again, but never a second close", async () => {
  const officer = await openOffice(stage, shuffledDraft("return-codes", ALONE), listOf("a"));
  const { id } = officer.manifest;
  const inDatabase = (query) => inSqlite(join(stage.folder, "box.sqlite"), query, id);
  const loseLastEntry = async () => rewind(stage, { election: officer }, (await stage.box.status(id)).entries - 1);
  await adding(officer, "b");
  const deposits = inDatabase("delete from finalisation_codes where election = ? returning *");
  await loseLastEntry();
  expect(await officer.office.overview()).toMatchObject({
    voters: 2,
    warnings: [{ code: "messages-resent", params: { count: 1 } }],
  });
  expect(deposits).toHaveLength(2);
  expect(inDatabase("select * from finalisation_codes where election = ?")).toEqual(expect.arrayContaining(deposits));

  await officer.office.extend(`${new Date(Date.now() + 72 * 3_600_000).toISOString().slice(0, 10)} 10:00`);
  await loseLastEntry();
  stage.clock.aheadMs = officer.clock.aheadMs = 25 * 3_600_000;
  onTestFinished(() => (stage.clock.aheadMs = 0));
  await expect(officer.office.close()).rejects.toMatchObject(problem("messages-lost-after-closing-time"));
  const { closedBoard } = await officer.office.close({ acceptLoss: true });
  await loseLastEntry();
  await expect(officer.office.close()).rejects.toMatchObject(problem("only-close-lost"));
  expect(await officer.office.close({ acceptLoss: true })).toMatchObject({ closedBoard });
});

test("sheets and mail-merge files keep users' text as text, and each code goes out once", async () => {
  const extra = { Street: '1 Main St\nTown; "Old"', Code: "8001" };
  const officer = await openOffice(
    stage,
    quick(),
    listOf({ id: "007", name: "=1+1", extra }, { id: "2", name: "<script>Zoë" }),
  );
  const [file, folder] = ["codes.csv", "sheets"].map((name) => join(officer.folder, name));
  const run = (...args) => ostrakonInProcess(["codes", ...args], { OSTRAKON_OFFICE: officer.folder });
  const links = await officer.links();
  await run("export", file, "--voter", "007");
  expect(parse(readFileSync(file), { bom: true, columns: true })).toMatchObject([
    {
      id: "007",
      name: "'=1+1",
      link: links["007"],
      code: readLink(links["007"]).code,
      Street: extra.Street,
      "Code (list)": "8001",
    },
  ]);
  expect(await run("export", file)).toMatchObject({ status: 2, stderr: expect.stringContaining("exists already") });

  expect((await run("print", folder)).stdout).toContain("Wrote 1 sheet");
  const html = readFileSync(join(folder, "sheets-001.html"), "utf8");
  expect(html).toContain("&#60;script&#62;Zoë");
  expect(html).toContain(readLink(links[2]).code);
  expect([file, join(folder, "sheets-001.html")].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  expect((await run("print", folder)).stdout).toContain("Every voter has a code already");
  await castWith(stage, links[2], {});
  expect((await run("print", folder, "--not-voted")).stdout).toMatch(/1 sheet to .*sheets-002/);
  expect((await run("status", "--csv")).stdout).toContain("007,'=1+1,,on-paper");
});

test("an office follows its box to another address, but not to another box", async () => {
  const officer = await openOffice(stage, quick(), listOf("a"), PROXY);
  const before = await officer.links();
  await expect(officer.office.moveBox(STRANGER)).rejects.toMatchObject(problem("election-not-there"));
  expect(await officer.links()).toEqual(before);

  await officer.office.moveBox(stage.url);
  const { a } = await officer.links();
  expect(a).toBe(before.a.replace(PROXY, stage.url));
  expect(await castWith(stage, a, {})).toMatchObject({ accepted: true });
  await adding(officer, "b");
  expect(await votersOn(officer)).toBe(2);
});

test("a backup from before a move points to the move, which then warns of what the backup lacks", async () => {
  const officer = await openOffice(stage, quick(), listOf("a"), PROXY);
  const [backup, folder] = [`${officer.folder}.backup`, newFolder()];
  await ostrakonInProcess(["election", "backup", backup, "--office", officer.folder], PASSWORD);
  await adding(officer, "b");
  losing = "everything";
  expect(await ostrakonInProcess(["election", "restore", backup, "--office", folder], PASSWORD)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`ostrakon election move --office ${folder} URL`),
  });
  const { status, stdout, stderr } = await ostrakonInProcess(["election", "move", stage.url, "--office", folder]);
  losing = undefined;
  expect([status, stderr]).toEqual([0, expect.stringContaining("1 voter whom this backup does not know")]);
  for (const words of [`codes remind --office ${folder} --next`, `--box ${stage.url}`, `${stage.url}/guardian/`])
    expect(stdout).toContain(words);
});
