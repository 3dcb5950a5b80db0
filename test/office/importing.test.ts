/** Voter lists on their way into an office, and out of one into the next. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { credentialOfIdentity } from "@ostrakon/protocol";
import { organisation } from "../support/certificates.js";
import { ostrakonInProcess } from "../support/command.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { foundOffice, listOf, openOffice } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const org = organisation();
const stage = await startMemoryStage("importing");
beforeAll(() => void vi.stubGlobal("fetch", stage.fetch));
afterAll(() => stage.stop().then(org.ssl.remove));

const QUICK = { trial: true, group: "electionguard3072", guardians: { count: 1, quorum: 1 } };
const WEIGHTED = exampleDraft({
  ...QUICK,
  maxWeight: 9,
  languages: ["en", "de"],
  voterGroups: ["north", "south"].map((id) => ({ id, contests: ["statutes", "board"] })),
});

const run = ({ folder }, ...args) => ostrakonInProcess([...args, "--office", folder]);
const exported = async (officer) => (await run(officer, "codes", "status", "--csv")).stdout;
const listed = async (officer) => (await officer.members()).map((member) => ({ ...member.listed, line: 0 }));

function importing(officer, text, ...flags) {
  const file = join(officer.folder, "list.csv");
  writeFileSync(file, text);
  return run(officer, "voters", "import", file, ...flags);
}

test("an election with weights takes no voter whose weight nobody has given", async () => {
  const officer = await foundOffice(stage, WEIGHTED);
  const list = "id,group,Plots\na,north,4\nb,south,2";
  expect(await importing(officer, list)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("--column weight=3"),
  });
  expect(await run(officer, "voters", "add", "c", "--group", "north")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--weight"),
  });
  expect(await listed(officer)).toEqual([]);
  await importing(officer, list, "--column", "weight=3");
  expect(await listed(officer)).toMatchObject([{ weight: 4 }, { weight: 2 }]);
  await importing(officer, list, "--column", "weight=none");
  expect(await listed(officer)).toMatchObject([{ weight: 1 }, { weight: 1 }]);
});

test("codes status --csv, imported anew, gives the same roll, and withheld voters stay so", async () => {
  const extra = { Street: "1 Main St; Town", status: "paid", "Member no.": "5" };
  const voters = listOf(
    { id: "007", name: "=Zoë", email: "z@example.org", weight: "9", group: "north", language: "de", extra },
    { id: "8", email: "gone@example.org", weight: "2", group: "south", extra },
  );
  const first = await openOffice(stage, WEIGHTED, voters);
  await first.office.replaceVoter("8", { withhold: true });
  const csv = await exported(first);
  expect(csv).toMatch(/^id,name,email,status,mail time,mail detail,/);
  expect((await importing(first, csv)).stdout).toContain("Added 0 voters to the roll, for all to see, and updated 0.");

  const second = await foundOffice(stage, WEIGHTED);
  await importing(second, csv);
  // Neither a list that says nothing of it, nor an export from before the opening, lets the voter back in.
  await second.office.importVoters({ voters: voters });
  await importing(second, await exported(second));
  await second.office.open();
  expect(await listed(second)).toEqual(voters);
  expect(await second.standings()).toEqual(["waiting", "withheld"]);
  expect((await importing(second, csv.replace(",no,", ",yes,"))).stdout).toMatch(/007 .*--withhold/);
});

test("a certificate holder who is shut out stays shut out in the next election", async () => {
  const draft = { ...org.draft(), ...QUICK };
  const first = await openOffice(stage, draft, listOf("ada", "bo"));
  await first.office.replaceVoter("bo", { withhold: true });
  const second = await foundOffice(stage, draft);
  await importing(second, await exported(first));
  await second.office.importVoters({ voters: listOf("ada", "bo") });
  await second.office.open();
  const { id } = second.manifest;
  const entryOf = (name) => stage.box.voter(id, credentialOfIdentity(id, "email", `${name}@example.org`));
  expect([await entryOf("ada"), await entryOf("bo")]).toEqual([expect.anything(), undefined]);
  expect(await second.standings()).toEqual(["waiting", "withheld"]);
});

test("an address in another case is the same address", async () => {
  const officer = await openOffice(stage, exampleDraft(QUICK), listOf("a", "b"));
  const delivery = (voter, state) => ({ voter, serial: 0, way: "invitation", state, detail: "" });
  await officer.at(({ store }) => store.saveDeliveries([delivery("A", "sent"), delivery("B", "refused")], new Date()));
  const capitals = listOf({ id: "a", email: "A@Example.org" }, { id: "b", email: "B@Example.org" });
  expect((await officer.office.importVoters({ voters: capitals })).kept).toEqual([]);
  expect(await officer.standings()).toEqual(["mailed", "refused"]);
});
