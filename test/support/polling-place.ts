/** One small election on real boxes, in this process or as commands, with ballots that are made beforehand. */
import { mkdirSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { BallotBox, Clock, openStore, startBox } from "@ostrakon/ballot-box";
import { range } from "@ostrakon/crypto-lib";
import { cardOf, createIdentity, createMemoryNotes, fetchInvitation, openGuardian } from "@ostrakon/guardian";
import { parseGuardianCard } from "@ostrakon/guardian";
import { OfficeSigner } from "@ostrakon/office";
import { Auditor, checkElection, credentialOf, fingerprintOf, guardianLink, newVotingCode } from "@ostrakon/protocol";
import { prepareBallot, receiptOf } from "@ostrakon/protocol";
import { IN_MEMORY } from "@ostrakon/server-kit/database";
import { attendInTurn } from "@ostrakon/simulation";
import { BoxClient, httpTransport } from "@ostrakon/transport/http";
import { memoryFetch } from "@ostrakon/transport/memory";
import { ostrakonServer } from "./command.js";
import { ballotOf, contestOf, exampleDraft, local, plainRoll, sourceOf } from "./election.js";
import { localEngine as engine } from "./jobs.js";
import { recordingLogger } from "./logs.js";
import { seededRandom } from "./seeded.js";
import { closeAs } from "./signer.js";

export const TOKEN = "the test's operator token";

/** A third kind of database, beside those of databases.ts. A box on it is reached without a socket. */
export const MEMORY = {
  name: "memory",
  boxes: 1,
  skip: false,
  create: async () => ({ store: await openStore(IN_MEMORY) }),
};

/** A box in this process, with a clock that the test can move. `atEnd` gets the function that stops it. */
export async function boxOn(database, clock = { aheadMs: 0 }, { atEnd = onTestFinished, ...options } = {}) {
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
  atEnd(stop);
  return { url: service.url, store, stop, log };
}

/** Like `onTestFinished`, for what lasts until the end of the file or `describe` in which this is called. */
export function onSuiteFinished() {
  const endings = [];
  afterAll(async () => {
    for (const end of endings.toReversed()) await end();
  });
  return (end) => void endings.push(end);
}

/** A `database` of this kind and its `boxes`, for all tests of a `describe`. Each test finds their `clock` right. */
export function sharedBoxes(kind, options = {}) {
  const [shared, atEnd] = [{ clock: { aheadMs: 0 } }, onSuiteFinished()];
  beforeAll(async () => {
    shared.database = await kind.create({ atEnd });
    const start = () => boxOn(shared.database, shared.clock, { ...options, atEnd });
    shared.boxes = await Promise.all(range(kind.boxes).map(start));
  });
  beforeEach(() => void (shared.clock.aheadMs = 0));
  return shared;
}

/** A box in memory has a `fetch` of its own. */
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

/** The smallest election: one guardian, and one question, `q`, whose options are `q0` and `q1`. */
export const SMALLEST = { guardians: { count: 1, quorum: 1 }, ...ballotOf(contestOf("q", 2, 1, 1)) };

const context = { engine, random: seededRandom("polling place") };
const HOUR_MS = 3_600_000;

/** Appoints the election's only guardian, who makes its key. Gives the function that has the guardian attend again. */
async function holdCeremony(office, url, transport) {
  const link = guardianLink(url, office.setup);
  const identity = createIdentity(context.random, await fetchInvitation(link, transport), "Guardian");
  await office.appoint([parseGuardianCard(cardOf(identity), identity.teamHash)]);
  const [box, notes] = [transport.box(url), createMemoryNotes()];
  const guardian = await openGuardian({ context, box, identity, notes, approve: async () => true });
  await attendInTurn([guardian]);
  return () => attendInTurn([guardian]);
}

/** Opens the smallest election. The box is the subject here, so the `office` is only a signer, with no database. */
export async function openElection(host, roll, changes = {}) {
  const transport = httpTransport(fetchOf(host));
  const client = transport.box(host.url);
  const [opens, closes] = [-1, 30 * 24].map((hours) => new Date(Date.now() + hours * HOUR_MS).toISOString());
  const draft = exampleDraft({ ...SMALLEST, group: "electionguard3072", opens, closes, ...changes });
  const office = await OfficeSigner.create(client, draft, {
    random: context.random,
    operatorToken: TOKEN,
    trial: true,
  });
  const { manifest } = office;
  const attend = await holdCeremony(office, host.url, transport);
  const election = await checkElection(engine, await client.status(manifest.id));
  const voters = (Array.isArray(roll) ? roll : plainRoll(roll)).map((each) => ({
    ...each,
    code: newVotingCode(context.random),
  }));
  await office.enrol(election, voters);
  await office.publish("open", { fingerprint: fingerprintOf(election) });
  const nextVoter = () => credentialOf(manifest.id, voters.shift().code);
  const path = `/api/elections/${manifest.id}`;

  async function ballot(key = nextVoter(), replaces = null, option = "q0") {
    return (await prepareBallot(context, election, { key, group: "all" })).seal({ q: [option] }, replaces);
  }

  async function linesAt(box) {
    return (await (await fetchOf(box)(`${box.url}${path}/board`)).text()).trimEnd().split("\n");
  }

  return {
    office,
    election,
    context,
    manifest,
    path,
    nextVoter,
    ballot,
    ballots: (count) => Promise.all(Array.from({ length: count }, () => ballot())),
    linesAt,

    close: () => closeAs(office, client),
    /** Closes the election if it is open, and gives its counts. */
    async count() {
      if (!office.closedBoard) await closeAs(office, client);
      return (await attend()).result?.counts;
    },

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
