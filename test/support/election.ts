import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openStore, startBox } from "@ostrakon/ballot-box";
import { openCodeStore, startCodeService } from "@ostrakon/code-service";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { readElectionFile } from "@ostrakon/office";
import { createLogger } from "@ostrakon/server-kit";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";
import { root, scratchFolder } from "./command.js";
import { seededRandom } from "./seeded.js";

export { StagedElection } from "../../cli/dist/trial/staged-election.js";

export const EXAMPLE = join(root, "examples/board-election.yaml");

/** The example election: `statutes` (yes, no) and `board` (up to two of ada, bo, cy). */
export const exampleDraft = (changes = {}) => ({ ...readElectionFile(readFileSync(EXAMPLE)).draft, ...changes });

/** The same under a scheme that shuffles. */
export const shuffledDraft = (scheme, changes = {}) =>
  exampleDraft({ scheme, group: "ffdhe2048", exponents: "short", ...changes });

export const contestOf = (id, size, min, max) => ({
  id,
  title: { en: id },
  seats: 1,
  choose: { min, max },
  options: Array.from({ length: size }, (_, i) => ({ id: `${id}${i}`, name: { en: `${id} ${i}` } })),
});

/** Contests, and one voter group that has them all. */
export const ballotOf = (...contests) => ({
  contests,
  voterGroups: [{ id: "all", contests: contests.map(({ id }) => id) }],
});

export const plainRoll = (size) => Array.from({ length: size }, () => ({ group: "all", weight: 1 }));

export const local = () => ({ host: "127.0.0.1", port: 0, log: createLogger("test", "warn") });

/** A real box on loopback and SQLite, with a clock that the test can move, and an engine to talk to it with. */
export async function startStage(seed) {
  const folder = scratchFolder();
  const operatorToken = "the test's operator token";
  const clock = { aheadMs: 0 };
  const now = () => new Date(Date.now() + clock.aheadMs);
  const start = async (port) => {
    const store = await openStore(join(folder.path, "box.sqlite"));
    return startBox({ ...local(), port, store, operatorToken, now, threads: 1, pages: join(root, "client/dist") });
  };
  let service = await start(0);
  const { url } = service;
  const engine = await createEngine({ threads: 1 });
  return {
    context: { engine, random: seededRandom(seed) },
    box: new BoxClient(url, fetch),
    url,
    operatorToken,
    clock,
    folder: folder.path,
    async restart(meanwhile) {
      await service.stop(0);
      await meanwhile?.();
      service = await start(Number(new URL(url).port));
    },
    async stop() {
      await Promise.all([service.stop(0), engine.close()]);
      folder.remove();
    },
  };
}

/** The same with a real code service beside the box. */
export async function startStageWithCodes(seed) {
  const stage = await startStage(seed);
  const operatorToken = "the code service's token";
  const start = async (port) => {
    const store = await openCodeStore(join(stage.folder, "codes.sqlite"));
    return startCodeService({ ...local(), port, store, operatorToken, threads: 1 });
  };
  let service = await start(0);
  const { url } = service;
  return {
    ...stage,
    codeToken: operatorToken,
    codeService: { url, client: new CodeServiceClient(url, fetch, operatorToken) },
    async restart() {
      await Promise.all([service.stop(0), stage.restart()]);
      service = await start(Number(new URL(url).port));
    },
    stop: () => service.stop(0).then(stage.stop),
  };
}

export async function linesOfBoard(stage, { election }) {
  const lines = [];
  for await (const line of stage.box.board(election.manifest.id)(0)) lines.push(line);
  return lines;
}

export const sourceOf = (lines) =>
  async function* (from) {
    yield* lines.slice(from);
  };
