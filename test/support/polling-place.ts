/** One small election on real boxes, in this process or as commands, with ballots that are made beforehand. */
import { mkdirSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { BallotBox, Clock, openStore, startBox } from "@ostrakon/ballot-box";
import { Auditor, credentialOf, prepareBallot, receiptOf } from "@ostrakon/protocol";
import { IN_MEMORY } from "@ostrakon/server-kit/database";
import { BoxClient, httpTransport } from "@ostrakon/transport/http";
import { memoryFetch } from "@ostrakon/transport/memory";
import { ostrakonServer } from "./command.js";
import { ballotOf, contestOf, exampleDraft, local, plainRoll, sourceOf } from "./election.js";
import { simulate } from "./simulation.js";
import { localEngine as engine } from "./jobs.js";
import { recordingLogger } from "./logs.js";
import { seededRandom } from "./seeded.js";

export const TOKEN = "the test's operator token";

/** A third kind of database, beside those of databases.ts. A box on it is reached without a socket. */
export const MEMORY = {
  name: "memory",
  boxes: 1,
  skip: false,
  create: async () => ({ store: await openStore(IN_MEMORY) }),
};

/** A box in this process, with a clock that the test can move. It stops when the test ends. */
export async function boxOn(database, clock = { aheadMs: 0 }, options = {}) {
  const now = () => new Date(Date.now() + clock.aheadMs);
  if (database.store) {
    const [{ store }, url] = [database, "https://box.invalid"];
    const box = await BallotBox.open({ engine, store, clock: new Clock(now, options.steadyMs) });
    return { url, store, fetch: memoryFetch({ [url]: { box, operatorToken: TOKEN } }) };
  }
  mkdirSync(database.data, { recursive: true });
  const store = await openStore(database.location);
  const { logger, log } = recordingLogger("warn");
  const settings = { ...local(), log: logger, store, operatorToken: TOKEN, now, threads: 0 };
  const service = await startBox({ ...settings, ...options });
  let stopping;
  const stop = () => (stopping ??= service.stop(0));
  onTestFinished(stop);
  return { url: service.url, store, stop, log };
}

/** Only a box in memory has a `fetch` of its own. */
const fetchOf = (box) => box.fetch ?? fetch;

export const clientOf = (box) => new BoxClient(box.url, fetchOf(box));

/** The same as `ostrakon box`. */
export async function boxProcess({ flags }, env = { OSTRAKON_OPERATOR_TOKEN: TOKEN }) {
  const box = await ostrakonServer(["box", ...flags, "--threads", "1"], { env });
  onTestFinished(() => box.stop("SIGKILL"));
  return box;
}

/** Holds up the next message that `box` takes in, until the test lets it go on. */
export function stallNext({ store }) {
  let reach, resume;
  const [reached, resumed] = [new Promise((done) => (reach = done)), new Promise((done) => (resume = done))];
  store.length = async (election) => {
    delete store.length;
    reach();
    await resumed;
    return store.length(election);
  };
  return { reached, resume };
}

/** Opens an election with one question, `q`, whose options are `q0` and `q1`. */
export async function openElection(host, roll, changes = {}) {
  const context = { engine, random: seededRandom("polling place") };
  const small = {
    group: "electionguard3072",
    guardians: { count: 1, quorum: 1 },
    ...ballotOf(contestOf("q", 2, 1, 1)),
  };
  const simulated = await simulate(
    { context, url: host.url, transport: httpTransport(fetchOf(host)), operatorToken: TOKEN },
    exampleDraft({ ...small, ...changes }),
    Array.isArray(roll) ? roll : plainRoll(roll),
  );
  const { election } = simulated;
  const { manifest } = election;
  const voters = simulated.voters.values();
  const nextVoter = () => credentialOf(manifest.id, voters.next().value.code);
  const path = `/api/elections/${manifest.id}`;

  async function ballot(key = nextVoter(), replaces = null, option = "q0") {
    return (await prepareBallot(context, election, { key, group: "all" })).seal({ q: [option] }, replaces);
  }

  async function linesAt(box) {
    return (await (await fetchOf(box)(`${box.url}${path}/board`)).text()).trimEnd().split("\n");
  }

  return {
    simulated,
    context,
    manifest,
    path,
    nextVoter,
    ballot,
    ballots: (count) => Promise.all(Array.from({ length: count }, () => ballot())),
    linesAt,

    /** Sends once, where `BoxClient` would try again. */
    async post(box, message, headers = {}) {
      const response = await fetchOf(box)(`${box.url}${path}/board`, {
        method: "POST",
        body: JSON.stringify(message),
        headers,
      });
      const json = await response.json();
      const { ok, status } = response;
      return ok ? { status, receipt: json } : { ...json, retryAfter: response.headers.get("retry-after") };
    },

    /** Verifies the whole board, finds each receipt's entry on it, and gives the election's state. */
    async audit(box, receipts = []) {
      const lines = await linesAt(box);
      const { state } = await new Auditor(engine, sourceOf(lines)).catchUp();
      expect(receipts.map(({ position }) => lines[position] && receiptOf(JSON.parse(lines[position])))).toEqual(
        receipts,
      );
      return state;
    },
  };
}

export const receiptsIn = (answers) => answers.flatMap(({ receipt }) => receipt ?? []);
