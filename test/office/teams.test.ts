/** One team of guardians serves several elections. */
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { newSigningKey, readLink } from "@ostrakon/protocol";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { attendInTurn } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { ostrakonInProcess } from "../support/command.js";
import { ballotOf, contestOf, exampleDraft, shuffledDraft, startStage } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { castWith, foundOffice, listOf, newFolder, officerAt, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const stage = await startStage("office teams");
afterAll(() => stage.stop());

const { random } = stage.context;
const box = { url: stage.url, token: stage.operatorToken };
const DAY_MS = 24 * 3_600_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
const TIMES = { opens: inDays(-1), closes: inDays(100) };
const quick = (changes) =>
  exampleDraft({ group: "electionguard3072", guardians: { count: 3, quorum: 2 }, ...TIMES, ...changes });

async function run({ folder }, ...args) {
  const { status, stdout, stderr } = await ostrakonInProcess([...args, "--office", folder], {
    OSTRAKON_OPERATOR_TOKEN: box.token,
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

const first = officerAt(stage, newFolder());
const guardians = [];
let oldLinks;
beforeAll(async () => {
  const { links } = await first.office.create(quick(), { random, box });
  for (const name of ["Ann", "Ben", "Cy"])
    guardians.push(guardianInMemory(stage, await joinElection(stage, { link: links.guardian }, name)));
  await first.office.appointGuardians(guardians.map(({ identity }) => cardOf(identity)));
  await attendInTurn(guardians);
  await first.office.importVoters({ voters: listOf("a", "b", "c", "gone") });
  await run(first, "election", "open");
  await first.office.removeVoter("gone");
  oldLinks = await first.links();
  await first.office.cancel();
  await first.office.release();
});

const createLike = (like, draft = quick(), officer = officerAt(stage, newFolder())) =>
  officer.office.create(draft, { random, box, like }).then((created) => ({ ...officer, created }));

function copyOfFirst() {
  const copy = officerAt(stage, newFolder());
  cpSync(first.folder, copy.folder, { recursive: true });
  return copy;
}

test("a run-off needs no guardian before the opening, and three visits for a count by 2 of 3", async () => {
  const finished = copyOfFirst();
  await run(finished, "election", "finish");
  const file = join(stage.folder, "run-off.yaml");
  writeFileSync(
    file,
    `title: Run-off\ntimezone: UTC\nopens: now\ncloses: ${TIMES.closes.slice(0, 10)} 17:00\ngroup: electionguard3072
guardians: 2 of 3\ncontests:\n  - { id: chair, title: Chair, options: [{ id: ada, name: Ada }, { id: bo, name: Bo }] }\n`,
  );
  const second = officerAt(stage, newFolder());
  expect(await run(second, "election", "create", file, "--like", finished.folder)).toMatch(
    /Ann, Ben,? and Cy[^]*3 voters[^]*Next: ostrakon election open/,
  );
  await run(second, "election", "open");
  const links = await second.links();
  expect(Object.keys(links)).toEqual(["a", "b", "c"]);
  expect(readLink(links.a).code).not.toBe(readLink(oldLinks.a).code);
  for (const id of ["a", "b", "c"]) await castWith(stage, links[id], { chair: [id === "a" ? "ada" : "bo"] });
  const { id: election } = await second.office.close({ early: true });

  for (const visitor of [0, 2, 0]) await guardians[visitor].attend({ election });
  expect(await second.office.overview()).toMatchObject({ outcomes: { chair: { elected: ["bo"] } } });
  expect(await verifyRecord(stage.context.engine, stage.box.board(election))).toMatchObject({ valid: true });
});

test("after 60 days the guardians answer a roll call first, which the next election takes over", async () => {
  const second = await createLike(first.folder);
  expect(second.created).toMatchObject({ listed: 3, next: [{ kind: "open" }] });
  onTestFinished(() => (stage.clock.aheadMs = 0));
  stage.clock.aheadMs = second.clock.aheadMs = 61 * DAY_MS;
  const names = ["Ann", "Ben", "Cy"];
  expect((await second.office.overview()).next).toEqual([
    { kind: "await-guardians", task: "roll-call", names },
    { kind: "open" },
  ]);
  await expect(second.office.open()).rejects.toMatchObject(problem("roll-call-open", { names }));
  const now = () => new Date(Date.now() + stage.clock.aheadMs);
  // Each visit's notes stay out of the other tests, whose clock is not ahead.
  for (const { identity } of guardians)
    await guardianInMemory(stage, identity).attend({ election: second.created.id, now });

  const third = officerAt(stage, newFolder());
  third.clock.aheadMs = stage.clock.aheadMs;
  expect((await createLike(second.folder, quick(), third)).created.next).toEqual([{ kind: "open" }]);
});

test("taking a team over goes on after an interruption, and can come with an update", async () => {
  let posts = 0;
  const failing = httpTransport((url, init) =>
    init.method === "POST" && url.endsWith("/board") && ++posts === 4 ? new Response("Log in") : stage.fetch(url, init),
  );
  const second = officerAt({ ...stage, transport: failing }, newFolder());
  await expect(createLike(first.folder, quick(), second)).rejects.toMatchObject(problem("server-unavailable"));
  expect((await second.office.overview()).next).toEqual([{ kind: "take-over", folder: first.folder }]);
  expect((await createLike(first.folder, quick(), second)).created).toMatchObject({
    listed: 3,
    next: [{ kind: "open" }],
  });
  await expect(createLike(first.folder, quick(), second)).rejects.toMatchObject(problem("folder-in-use"));

  // A folder from a backup has no copy of the board.
  const restored = copyOfFirst();
  rmSync(join(restored.folder, "record"), { recursive: true });
  const third = await createLike(undefined);
  for (const changed of [true, false]) {
    const updated = await third.office.update(quick(), { random, like: restored.folder });
    expect(updated).toMatchObject({ changed, team: "taken-over", next: [{ kind: "import-voters" }] });
  }
  expect((await createLike(third.folder)).created.guardians).toHaveLength(3);
  await third.office.update(quick(), { random, newTeam: true });
  await expect(third.office.update(quick(), { random, like: first.folder })).rejects.toMatchObject(
    problem("team-left-before"),
  );
});

test("voters who do not fit the new file are not taken in part", async () => {
  const groups = ["north", "south"].map((id) => ({ id, contests: ["statutes", "board"] }));
  const { created } = await createLike(first.folder, quick({ voterGroups: groups }));
  expect(created).toMatchObject({ listed: 0, next: [{ kind: "import-voters" }] });
  expect(created.warnings.map(({ code }) => code)).toContain("voters-do-not-fit");
});

test.each([
  ["team-of-other-group", { group: "electionguard4096" }],
  ["team-of-other-size", { guardians: { count: 3, quorum: 3 } }],
  ["team-term-over", { closes: inDays(600) }],
])("a file that the team cannot serve is refused with %s", async (code, changes) => {
  await expect(createLike(first.folder, quick(changes))).rejects.toMatchObject(problem(code));
});

test("so are too few keys, an unfinished ceremony, a trial's team and a folder without an election", async () => {
  const mixed = (size) =>
    shuffledDraft("mixed", {
      guardians: { count: 1, quorum: 1 },
      ...TIMES,
      ...ballotOf(contestOf("c", size, 0, size)),
    });
  const narrow = await foundOffice(stage, { ...mixed(2), trial: true });
  await expect(createLike(narrow.folder, mixed(2))).rejects.toMatchObject(problem("like-trial"));
  const wide = officerAt(stage, newFolder()).office.create(mixed(400), {
    random,
    box,
    like: narrow.folder,
    trial: true,
  });
  await expect(wide).rejects.toMatchObject(problem("team-has-too-few-keys", { keys: 2 }));

  const begun = await createLike(undefined);
  await begun.office.appointGuardians(
    guardians.map(({ identity }) => ({ name: identity.name, key: newSigningKey(random).public })),
  );
  await expect(createLike(begun.folder)).rejects.toMatchObject(problem("like-ceremony-unfinished"));
  await expect(createLike(newFolder())).rejects.toMatchObject(problem("like-no-election"));
});
