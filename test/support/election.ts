import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CompiledQuery } from "kysely";
import { BallotBox, BOX_SCHEMA, Clock, openStore, startBox } from "@ostrakon/ballot-box";
import { CodeService, openCodeStore, startCodeService } from "@ostrakon/code-service";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { readElectionFile } from "@ostrakon/office";
import { createLogger } from "@ostrakon/server-kit";
import { IN_MEMORY, openDatabase } from "@ostrakon/server-kit/database";
import { httpTransport } from "@ostrakon/transport/http";
import { memoryFetch } from "@ostrakon/transport/memory";
import { readKey } from "../../election/ballot-box/dist/storage/key.js";
import { Store } from "../../election/ballot-box/dist/storage/store.js";
import { root, scratchFolder } from "./command.js";
import { seededRandom } from "./seeded.js";
import { inSqlite } from "./sqlite.js";

export const EXAMPLE = join(root, "examples/board-election.yaml");
let example;

/** The example election: `statutes` (yes, no) and `board` (up to two of ada, bo, cy). It counts even one ballot. */
export const exampleDraft = (changes = {}) => ({
  ...structuredClone((example ??= readElectionFile(readFileSync(EXAMPLE)).draft)),
  minimumBallots: 1,
  ...changes,
});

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

const [BOX_TOKEN, CODE_TOKEN] = ["the test's operator token", "the code service's token"];

/** What every stage has. Its engine runs on this thread, and a test moves the box's clock with `clock.aheadMs`. */
async function beginStage(seed) {
  const engine = await createEngine({ threads: 0 });
  const clock = { aheadMs: 0 };
  const common = { context: { engine, random: seededRandom(seed) }, clock, operatorToken: BOX_TOKEN };
  return { engine, common, now: () => new Date(Date.now() + clock.aheadMs) };
}

function clientsOf(fetch, url, codesUrl) {
  const transport = httpTransport(fetch);
  const codeService = codesUrl && { url: codesUrl, client: transport.codeService(codesUrl, CODE_TOKEN) };
  return { fetch, transport, url, box: transport.box(url), codeService, codeToken: CODE_TOKEN };
}

/**
 * A box in this process, and with `codes` a code service. It has no socket, thread or file, so only the stage's own
 * `fetch` and `transport` reach it.
 */
export async function startMemoryStage(seed, { codes = false } = {}) {
  const { engine, common, now } = await beginStage(seed);
  const [url, codesUrl] = ["https://box.invalid", codes ? "https://codes.invalid" : undefined];
  const db = await openDatabase(IN_MEMORY, BOX_SCHEMA);
  const [store, codeStore] = [new Store(db), codes && (await openCodeStore(IN_MEMORY))];
  const servers = {};
  async function restart(meanwhile) {
    for (const origin of Object.keys(servers)) servers[origin] = undefined;
    await meanwhile?.();
    servers[url] = { box: await BallotBox.open({ engine, store, clock: new Clock(now) }), operatorToken: BOX_TOKEN };
    if (!codes) return;
    servers[codesUrl] = {
      codeService: await CodeService.open({ engine, store: codeStore }),
      operatorToken: CODE_TOKEN,
    };
  }
  await restart();
  return {
    ...common,
    ...clientsOf(memoryFetch(servers), url, codesUrl),
    store,
    boxKey: await readKey(store),
    runSql: (text, ...parameters) => db.executeQuery(CompiledQuery.raw(text, parameters)),
    restart,
    // The databases stay open, since closing one of libsql's costs a full garbage collection, and they hold no file.
    stop: () => engine.close(),
  };
}

/** The same on loopback and in SQLite's files, with the pages. `location` names another database for the box. */
export async function startStage(seed, { codes = false, location = undefined } = {}) {
  const { engine, common, now } = await beginStage(seed);
  const folder = scratchFolder();
  let boxKey;
  async function start(ports) {
    const options = { ...local(), threads: 0, now, pages: join(root, "client/dist") };
    const store = await openStore(location ?? join(folder.path, "box.sqlite"));
    const box = await startBox({ ...options, port: ports[0], store, operatorToken: BOX_TOKEN });
    boxKey ??= await readKey(store);
    if (!codes) return [box];
    const codeStore = await openCodeStore(join(folder.path, "codes.sqlite"));
    return [box, await startCodeService({ ...options, port: ports[1], store: codeStore, operatorToken: CODE_TOKEN })];
  }
  let services = await start([0, 0]);
  const urls = services.map(({ url }) => url);
  const stopServices = () => Promise.all(services.map((service) => service.stop(0)));
  return {
    ...common,
    ...clientsOf(fetch, ...urls),
    folder: folder.path,
    boxKey,
    runSql: async (text, ...parameters) => inSqlite(join(folder.path, "box.sqlite"), text, ...parameters),
    async restart(meanwhile) {
      await stopServices();
      await meanwhile?.();
      services = await start(urls.map((url) => Number(new URL(url).port)));
    },
    async stop() {
      await Promise.all([stopServices(), engine.close()]);
      folder.remove();
    },
  };
}

export const startStageWithCodes = (seed) => startStage(seed, { codes: true });

export async function linesOfBoard(stage, { election }) {
  const lines = [];
  for await (const line of stage.box.board(election.manifest.id)(0)) lines.push(line);
  return lines;
}

export const sourceOf = (lines) =>
  async function* (from) {
    yield* lines.slice(from);
  };
