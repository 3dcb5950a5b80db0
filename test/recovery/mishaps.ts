/** Elections on a box whose disk and clock the test can meddle with. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished } from "vitest";
import { openStore, startBox } from "@ostrakon/ballot-box";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { createLogger } from "@ostrakon/server-kit";
import { BoxClient } from "@ostrakon/transport/http";
import { ostrakonInProcess } from "../support/command.js";
import { newPath, SQLITE } from "../support/databases.js";
import { ballotOf, contestOf, exampleDraft } from "../support/election.js";
import { castWith, listOf, openOffice } from "../support/office.js";
import { seededRandom } from "../support/seeded.js";

export const TOKEN = "the test's operator token";
export const HOUR_MS = 3_600_000;
export const context = { engine: await createEngine({ threads: 0 }), random: seededRandom("mishaps") };

/** Runs a command that must succeed, and gives all that it printed. */
export async function succeed(args, env, cwd) {
  const { status, stdout, stderr } = await ostrakonInProcess(args, env, cwd);
  expect(status, `${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout + stderr;
}

export const failure = (status, words) => ({ status, stderr: expect.stringContaining(words) });

/** What `openOffice` and `castWith` need of the box at `url`. */
export function stageAt(url) {
  const folder = newPath();
  mkdirSync(folder);
  return { context, url, folder, box: new BoxClient(url, fetch), operatorToken: TOKEN };
}

/** A box in this process, which keeps its address through every restore. `pages` is the folder that it serves. */
export async function mortalBox(kind = SQLITE, pages = undefined) {
  let [database, port, service] = [await kind.create(), 0, undefined];
  const clock = { aheadMs: 0 };
  const now = () => new Date(Date.now() + clock.aheadMs);
  async function start() {
    mkdirSync(database.data, { recursive: true });
    const store = await openStore(database.location);
    const options = { host: "127.0.0.1", port, log: createLogger("test", "silent"), operatorToken: TOKEN, threads: 0 };
    service = await startBox({ ...options, store, now, pages });
    port = Number(new URL(service.url).port);
  }
  async function stop() {
    await service?.stop(0);
    service = undefined;
  }
  await start();
  onTestFinished(stop);
  return {
    ...stageAt(service.url),
    clock,
    database: () => database,
    start,
    stop,
    command: (...args) => ostrakonInProcess(["box", ...args, ...database.flags]),
    async backUp() {
      const file = newPath();
      await succeed(["box", "backup", file, ...database.flags]);
      return file;
    },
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
    trial: true,
    group: "electionguard3072",
    guardians: { count: 1, quorum: 1 },
    ...ballotOf(contestOf("q", 2, 1, 1)),
    ...changes,
  });

/** An open election with the question `q`. */
export async function openSmall(stage, voters = ["a", "b", "c", "d"], draft = smallDraft()) {
  const officer = await openOffice(stage, draft, listOf(...voters));
  const { id } = officer.manifest;
  const links = await officer.links();
  return {
    ...officer,
    id,
    link: links[voters[0]].replace(/code=[^&]*&/, ""),
    record: join(officer.folder, "record"),
    vote: async (voter, option = "q0") =>
      castWith(stage, links[voter] ?? (await officer.links())[voter], { q: [option] }),
    status: () => stage.box.status(id),
    board: async () => (await fetch(`${stage.url}/api/elections/${id}/board`)).text(),
  };
}

/** Has the guardians count, and gives what the verifier finds. */
export async function countOf(box, election) {
  await election.attend();
  return (await verifyRecord(context.engine, box.box.board(election.id))).counts;
}

/** The seeds, the token and the team's key in an office's folder. */
export const secretsOf = ({ at }) => at(({ store }) => store.readSetting("charter"));

export const boardIn = (folder) => readFileSync(join(folder, "board.jsonl"), "utf8");
export const rowsIn = (file) => parse(readFileSync(file), { bom: true, columns: true });
