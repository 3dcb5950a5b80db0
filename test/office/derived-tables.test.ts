/** The tables that follow from the office's messages, and lists that are longer than one page of them. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { OFFICE_SCHEMA, officeDatabase } from "@ostrakon/office";
import { credentialOf, MAX_ROLL_CHANGES, readLink } from "@ostrakon/protocol";
import { OfficeStore } from "../../election/office/dist/storage/store.js";
import { fixture } from "../formats/fixtures.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { foundOffice, listOf, newFolder, officerAt, openOffice, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { inSqlite, openSqlite } from "../support/sqlite.js";

beforeAll(takeAllShortcuts);

const stage = await startMemoryStage("derived tables");
afterAll(() => stage.stop());

const DRAFT = exampleDraft({ trial: true, guardians: { count: 1, quorum: 1 }, maxWeight: 9, weightedTotals: "always" });
const getPassword = () => "a password for the test";

async function withFile(folder, work) {
  const file = openSqlite(officeDatabase(folder));
  try {
    return work(file);
  } finally {
    await file.close();
  }
}

const derivedIn = ({ folder }) =>
  withFile(folder, (file) =>
    Object.fromEntries(OFFICE_SCHEMA.derived.map((table) => [table, file.all(`select * from ${table}`, [])])),
  );

/** Takes the folder back to the format of the first release, and gives the tables that its migration makes. */
async function migratedAgain(officer) {
  await officer.office.release();
  await withFile(officer.folder, (file) => {
    for (const table of OFFICE_SCHEMA.derived) file.run(`drop table ${table}`, []);
    for (const index of ["voters_by_position", "voters_by_credential"]) file.run(`drop index ${index}`, []);
    file.run("delete from kysely_migration where name <> '001-office'", []);
  });
  await officer.office.readManifest();
  return derivedIn(officer);
}

async function rollOn({ manifest }) {
  const messages = [];
  for await (const line of stage.box.board(manifest.id)(0)) messages.push(JSON.parse(line));
  return messages.filter(({ kind }) => kind === "roll").map(({ body }) => body);
}

test("after every kind of change they are what a migration or a restored backup makes from the messages", async () => {
  const officer = await openOffice(stage, DRAFT, listOf("a", "b", "c", "d", "e", { id: "no-address" }));
  const { office } = officer;
  const withoutCode = async () => (await office.overview()).next[0];
  await office.exportCodes(async () => "codes.csv", { voters: ["a", "b", "c"] });
  expect(await withoutCode()).toEqual({ kind: "deliver-codes", count: 3, byMail: true });
  await office.replaceVoter("a", { email: "moved@example.org" });
  await office.replaceVoter("d", { withhold: true });
  await office.correctVoter("b", { weight: "4" });
  for (const id of ["c", "e"]) await office.removeVoter(id);
  await office.addVoter({ id: "c", email: "c@example.org", weight: "2" });
  await office.replaceVoter("c@example.org");
  await office.exportCodes(async () => "codes.csv", { voters: ["moved@example.org", "c"] });
  expect(await withoutCode()).toEqual({ kind: "deliver-codes", count: 1, byMail: false });
  await expect(office.replaceVoter("a@example.org")).rejects.toMatchObject(problem("unknown-voter"));

  const kept = await derivedIn(officer);
  expect(kept.headcounts.map(({ weight, voters }) => `${voters} × ${weight}`)).toEqual(["3 × 1", "1 × 2", "1 × 4"]);
  for (const { number, credentials, listed } of await officer.members()) {
    const onBoard = await stage.box.voter(officer.manifest.id, credentials.at(-1));
    expect(onBoard, listed.id).toMatchObject({ weight: listed.weight });
    expect((await rollOn(officer)).flatMap(({ added }) => added)[number - 1].weight).toBe(listed.weight);
  }
  expect(await migratedAgain(officer)).toEqual(kept);

  const lines = [];
  const save = async (backup) => {
    for await (const line of backup) lines.push(line.trimEnd());
  };
  await office.backUp(save, { getPassword });
  const restored = officerAt(stage, newFolder());
  await restored.office.restore(
    async function* () {
      yield* lines;
    },
    { getPassword },
  );
  await restored.office.recover();
  expect(await derivedIn(restored)).toEqual(kept);
});

test("giving up a message of the roll takes its changes back", async () => {
  const officer = await openOffice(stage, DRAFT, listOf("a", "b"));
  const before = await derivedIn(officer);
  await officer.office.correctVoter("a", { weight: "3" });
  expect(await derivedIn(officer)).not.toEqual(before);
  await officer.at(({ signer }) => signer.forgetAfter(signer.acceptedCount - 1));
  expect(await derivedIn(officer)).toEqual(before);
});

test("a message is not stored as accepted unless the roll's tables take it too", async () => {
  const officer = await openOffice(stage, DRAFT, listOf("a"));
  const { office, folder } = officer;
  const inFolder = (text) => withFile(folder, (file) => file.run(text, []));
  await inFolder("create trigger fails before update on headcounts begin select raise(abort, 'as if killed'); end");
  await expect(office.addVoter({ id: "b", weight: "1" })).rejects.toThrow("as if killed");
  expect((await derivedIn(officer)).places).toHaveLength(1);
  await inFolder("drop trigger fails");
  expect(await office.overview()).toMatchObject({ voters: 2, warnings: [] });
  expect(await officer.standings()).toEqual(["waiting", "no-address"]);
});

test.each(["homomorphic", "mixed", "return-codes"])("a %s folder of the first release gets them", async (scheme) => {
  const { path, sheets, manifest } = fixture(scheme);
  const file = path("open/office/office.sqlite");
  const messages = inSqlite(file, "select * from messages");
  const store = await OfficeStore.open(file);
  for (const { email, code } of sheets()) {
    const found = await store.findMembers("address", [email.toUpperCase()]);
    expect(found.map(({ credentials }) => credentials.at(-1))).toEqual([credentialOf(manifest.id, code).public]);
  }
  expect(await store.countEligible()).toEqual([{ group: "all", weight: 1, count: sheets().length }]);
  expect([await store.count("unenrolled"), (await store.countWithoutCode()).count]).toEqual([0, 0]);
  await store.close();
  expect(inSqlite(file, "select * from messages")).toEqual(messages);
});

test("a long list is stored wholly or not at all, and reaches the roll in the order of its credentials", async () => {
  const officer = await foundOffice(stage, DRAFT);
  const { office, manifest } = officer;
  const ids = range(MAX_ROLL_CHANGES + 10).map((i) => `v${i}`);
  const voters = listOf(...ids);
  const interruption = new AbortController();
  const onProgress = ({ task, done }) => task === "store-list" && done > 1000 && interruption.abort();
  await expect(office.importVoters({ voters }, { signal: interruption.signal, onProgress })).rejects.toMatchObject(
    problem("interrupted"),
  );
  expect(await officer.members()).toEqual([]);
  await office.importVoters({ voters });
  expect(await office.open()).toMatchObject({ next: [{ count: ids.length }] });

  const links = await officer.links();
  expect(Object.keys(links)).toEqual(ids);
  const credentials = Object.values(links).map((link) => credentialOf(manifest.id, readLink(link).code).public);
  const roll = await rollOn(officer);
  expect(roll).toHaveLength(2);
  expect(roll.flatMap(({ added }) => added.map(({ credential }) => credential.key))).toEqual(credentials.sort());

  // The last voter's code is replaced and withheld while the file is being written.
  let text = "";
  await office.exportCodes(async (pieces) => {
    await office.replaceVoter(ids.at(-1), { withhold: true });
    for await (const piece of pieces) text += piece;
    return "codes.csv";
  });
  expect(text.match(/^v\d+/gm)).toEqual(ids.slice(0, -1));
  expect((await officer.standings()).slice(-2)).toEqual(["on-paper", "withheld"]);
});
