/** A program can hold a whole election through `--json`. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { createProgram } from "../../cli/dist/declarations/program.js";
import { ostrakonInProcess } from "../support/command.js";
import { startStage } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { backDoorTo } from "../support/simulation.js";
import { refusing, startSmtp } from "../support/smtp.js";

beforeAll(takeAllShortcuts);

const stage = await startStage("json");
afterAll(() => stage.stop());
const path = (name) => join(stage.folder, name);

const ELECTION_FILE = `title: Members' vote
timezone: UTC
opens: on cue
closes: 2998-01-01 17:00
group: electionguard3072
guardians: 1
max-weight: 2
minimum-ballots: 1
contests:
  - { id: motion, type: yes-no, title: Do you agree? }
  - { id: chair, title: Chair, options: [{ id: ada, name: Ada }, { id: bo, name: Bo }] }
`;

const commandsRun = new Set();
let printed = "";

async function run(line, expectedStatus = 0) {
  const args = [...line.split(" "), "--json"];
  const env = { OSTRAKON_OPERATOR_TOKEN: stage.operatorToken, OSTRAKON_PASSWORD: "the backup's password" };
  const { status, stdout, stderr } = await ostrakonInProcess(args, env, stage.folder);
  expect(status, `${line}\n${stderr}`).toBe(expectedStatus);
  if (status === 0) commandsRun.add(args.slice(0, 2).join(" "));
  printed += stdout + stderr;
  return JSON.parse(stdout);
}

test("every command in the office's folder prints one JSON value, and no secret", async () => {
  const smtp = await startSmtp();
  onTestFinished(smtp.stop);
  const server = `--smtp ${smtp.url} --from vote@example.org`;
  writeFileSync(path("election.yaml"), ELECTION_FILE);
  writeFileSync(path("voters.csv"), "id,email,weight\na,a@example.org,1\nb,b@example.org,1\nc,,1\ne,,1\n");

  const { links, warnings } = await run(`election create election.yaml --box ${stage.url}`);
  expect(warnings).toContainEqual({ code: expect.any(String), params: expect.any(Object) });
  const guardian = guardianInMemory(stage, await joinElection(stage, { link: links.guardian }, "Ann"));
  expect((await run(`election appoint ${cardOf(guardian.identity)}`)).next).toEqual([
    { kind: "await-guardians", task: "make-key", names: ["Ann"] },
    { kind: "import-voters" },
  ]);
  await guardian.attend();
  expect(await run("voters import voters.csv")).toMatchObject({ added: 4, next: [{ kind: "open" }] });
  expect(await run("election update election.yaml")).toMatchObject({ team: "kept" });
  expect(await run("election open")).toMatchObject({ phase: "open", voters: 4, ceremony: expect.any(String) });
  expect(await run("election record-pages")).toMatchObject({ isNew: false });
  expect(await run("voters add d@example.org --weight 1")).toMatchObject({ email: "d@example.org", enrolled: true });
  expect(await run("voters replace a")).toMatchObject({ id: "a", hadVoted: false, annulled: false });
  expect(await run("voters correct c --weight 2")).toMatchObject({ weight: 2 });
  expect(await run("voters remove e")).toMatchObject({ wasOnRoll: true });
  expect(await run("election start")).toMatchObject({ state: "voting" });
  expect(await run("election withdraw chair bo")).toMatchObject({ withdrawn: [{ option: "bo" }] });
  expect(await run("election notice Hello")).toMatchObject({ notices: [{ text: { en: "Hello" } }] });
  // Only an election with certificates takes a revocation list.
  expect((await run("election revocations voters.csv", 2)).error.code).toBe("lists-need-certificates");
  commandsRun.add("election revocations");

  expect(await run("codes mail --dry-run")).toMatchObject({ due: 3, sample: { to: "a@example.org" } });
  smtp.hooks.onRecipient = (address) => address.startsWith("b") && refusing("550 No such user")();
  expect(await run(`codes mail ${server}`, 1)).toMatchObject({ sent: 2, failures: [{ id: "b", state: "refused" }] });
  expect(await run(`codes remind ${server}`)).toMatchObject({ reminder: 1, sent: 2 });
  expect(await run("codes print sheets")).toMatchObject({ count: 2, files: [join("sheets", "sheets-001.html")] });
  expect(await run("codes export codes.csv --all")).toMatchObject({ count: 4, files: ["codes.csv"] });
  expect((await run("codes status")).voters).toMatchObject(
    ["mailed", "on-paper", "on-paper", "mailed"].map((standing) => ({ standing })),
  );
  expect(await run("election extend 2998-02-01 17:00")).toMatchObject({ closes: "2998-02-01T17:00:00.000Z" });

  const { backupTime } = await run("election backup office.backup");
  expect(await run("election restore office.backup --office again")).toMatchObject({ backupTime, voters: 4 });
  expect(await run(`election move ${stage.url}`)).toMatchObject({ moved: false });
  expect(await run("election close", 2)).toEqual({
    error: {
      code: "still-running",
      params: { closes: { instant: "2998-02-01T17:00:00.000Z", timeZone: "UTC" } },
      message: expect.stringContaining("add --early"),
    },
  });
  expect(await run("election close --early")).toMatchObject({ state: "closed" });
  await guardian.attend();
  expect(await run("election write-ins")).toMatchObject({ contests: [] });
  expect((await run("election merge --as-written", 2)).error.code).toBe("nothing-to-merge");
  commandsRun.add("election merge");
  expect(await run("election tally")).toMatchObject({ state: "counted" });
  expect(await run("election status")).toMatchObject({ withheld: { motion: "too-few-ballots" } });
  expect(await run("election export record")).toMatchObject({ hasResult: true });
  const seed = await backDoorTo(stage, path("again"))(({ signer }) => signer.seed);
  expect(await run("election finish")).toMatchObject({ phase: "counted" });
  await run("election create election.yaml --like ostrakon-office --office next");
  expect(await run("election cancel --office next")).toMatchObject({ state: "cancelled" });

  const inFolder = createProgram().commands.flatMap((group) =>
    group.commands
      .filter(({ options }) => options.some(({ long }) => long === "--office"))
      .map((command) => `${group.name()} ${command.name()}`),
  );
  expect([...commandsRun].sort()).toEqual(inFolder.sort());
  const codes = readFileSync(path("codes.csv"), "utf8").match(/(?<=code=)[\w-]+/g);
  expect(codes).toHaveLength(4);
  for (const secret of [...codes, seed, stage.operatorToken]) expect(printed).not.toContain(secret);
});

test.each([
  ["election status --office nowhere", "no-election"],
  ["voters add", "usage"],
  ["codes status --csv", "usage"],
  ["codes mail", "usage"],
  ["election restore missing.backup --office nowhere", "system-error"],
])("%s fails with the code %s", async (line, code) => {
  expect(await run(line, 2)).toEqual({ error: { code, params: expect.any(Object), message: expect.any(String) } });
});
