/** One election held by the real commands, on a box whose disk and clock the test can meddle with. */
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished } from "vitest";
import { openStore, startBox } from "@ostrakon/ballot-box";
import { createLogger } from "@ostrakon/server-kit";
import { BoxClient } from "@ostrakon/transport/http";
import { ostrakon, root } from "../support/command.js";
import { newPath, SQLITE } from "../support/databases.js";
import { localEngine as engine } from "../support/jobs.js";
import { castWith, listOf, openOffice } from "../support/office.js";
import { ballotOf, contestOf, exampleDraft } from "../support/election.js";
import { seededRandom } from "../support/seeded.js";

export const TOKEN = "the test's operator token";
export const HOUR_MS = 3_600_000;
export const context = { engine, random: seededRandom("mishaps") };

/** Runs a command that must succeed, and gives all that it printed. */
export async function succeed(args, env, cwd) {
  const { status, stdout, stderr } = await ostrakon(args, env, cwd);
  expect(status, `${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout + stderr;
}

export const failure = (status, words) => ({ status, stderr: expect.stringContaining(words) });

/** The wall clock of the commands that get its `env`. */
export function settableClock() {
  const file = newPath();
  function set(aheadMs) {
    writeFileSync(`${file}.new`, String(aheadMs));
    renameSync(`${file}.new`, file);
  }
  set(0);
  const preload = join(root, "test/support/settable-clock.js");
  return { set, env: { TEST_CLOCK_FILE: file, NODE_OPTIONS: `--import=${JSON.stringify(preload)}` } };
}

/** What `openOffice` and `castWith` need of the box at `url`. */
export function stageAt(url) {
  const folder = newPath();
  mkdirSync(folder);
  return { context, url, folder, box: new BoxClient(url, fetch), operatorToken: TOKEN };
}

/** A box in this process, with a backup from before its first election. It keeps its address through every restore. */
export async function mortalBox(kind = SQLITE) {
  let [database, port, service] = [await kind.create(), 0, undefined];
  const clock = { aheadMs: 0 };
  const now = () => new Date(Date.now() + clock.aheadMs);
  async function start() {
    mkdirSync(database.data, { recursive: true });
    const store = await openStore(database.location);
    const options = { host: "127.0.0.1", port, log: createLogger("test", "silent"), operatorToken: TOKEN, threads: 0 };
    service = await startBox({ ...options, store, now, pages: join(root, "client/dist") });
    port = Number(new URL(service.url).port);
  }
  async function stop() {
    await service?.stop(0);
    service = undefined;
  }
  await start();
  onTestFinished(stop);
  const command = (...args) => ostrakon(["box", ...args, ...database.flags]);
  async function backUp() {
    const file = newPath();
    await succeed(["box", "backup", file, ...database.flags]);
    return file;
  }
  return {
    ...stageAt(service.url),
    clock,
    database: () => database,
    firstBackup: await backUp(),
    start,
    stop,
    command,
    backUp,
    /** Destroys the database, and starts the box on a new one, which `box restore` has filled. */
    async replaceDisk(...args) {
      await stop();
      rmSync(database.data, { recursive: true });
      database = await kind.create();
      const output = await succeed(["box", "restore", ...args, ...database.flags]);
      await start();
      return output;
    },
  };
}

export const smallDraft = (changes) =>
  exampleDraft({
    group: "ristretto255",
    guardians: { count: 1, quorum: 1 },
    ...ballotOf(contestOf("q", 2, 1, 1)),
    ...changes,
  });

/** An open election with the question `q`, and its officer's commands. */
export async function openSmall(stage, voters = ["a", "b", "c", "d"], draft = smallDraft()) {
  const officer = await openOffice(stage, draft, listOf(...voters));
  const { id } = officer.manifest;
  const links = await officer.links();
  return {
    ...officer,
    id,
    link: links[voters[0]].replace(/code=[^&]*&/, ""),
    record: join(officer.folder, "record"),
    run: (args, env) => ostrakon([...args.split(" "), "--office", officer.folder], env),
    must: (args, env) => succeed([...args.split(" "), "--office", officer.folder], env),
    vote: async (voter, option = "q0") =>
      castWith(stage, links[voter] ?? (await officer.links())[voter], { q: [option] }),
    status: () => stage.box.status(id),
    board: async () => (await fetch(`${stage.url}/api/elections/${id}/board`)).text(),
  };
}

export const boardIn = (folder) => readFileSync(join(folder, "board.jsonl"), "utf8");
export const rowsIn = (file) => parse(readFileSync(file), { bom: true, columns: true });
