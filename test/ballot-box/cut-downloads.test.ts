/** Downloads of the board during which the box loses its database, or whose readers stop reading. */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { MAX_ROLL_CHANGES } from "@ostrakon/protocol";
import { BoxClient } from "@ostrakon/transport/http";
import { POSTGRES, query, SQLITE } from "../support/databases.js";
import { linesOfBoard } from "../support/election.js";
import { BARE_NGINX, COMPRESSING_CADDY, NO_PROXY, SHIPPED_CADDY, SHIPPED_NGINX } from "../support/fronts.js";
import { skipRetryPauses } from "../support/pauses.js";
import { boxOn, onSuiteFinished, openElection } from "../support/polling-place.js";

async function storedLines({ store }, { id }) {
  const lines = [];
  for await (const { line } of store.entries(id, 0)) lines.push(line);
  return lines;
}

async function boxThatLosesItsDatabase(atEnd) {
  const database = await POSTGRES.create();
  const box = await boxOn(database, undefined, { atEnd });
  // Its title has more bytes than characters.
  const election = await openElection(box, 1, { title: { en: "Εκλογές 🗳" } });
  const lines = await election.linesAt(box);
  expect(lines).toEqual(await storedLines(box, election.manifest));
  const name = new URL(database.url).pathname.slice(1);
  const administer = (statement) => query(new URL("/postgres", database.url).href, statement);
  const allow = (connections) => administer(`alter database ${name} allow_connections ${connections}`);

  /** The next download loses the database after three entries. */
  function dropInMidStream({ comesBack }) {
    box.store.entries = async function* (id, from) {
      delete box.store.entries;
      let count = 0;
      try {
        for await (const entry of box.store.entries(id, from)) {
          yield entry;
          if (++count !== 3) continue;
          await allow(false);
          await administer(`select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '${name}'`);
        }
      } finally {
        if (comesBack) await allow(true);
      }
    };
  }
  return { ...election, box, lines, dropInMidStream, bringBack: () => allow(true) };
}

const boardAt = ({ url }, election, fetcher = fetch) => linesOfBoard({ box: new BoxClient(url, fetcher) }, election);

async function fetchWithShortPauses(url, init) {
  const response = await fetch(url, init);
  return response.ok
    ? response
    : new Response(response.body, {
        status: response.status,
        headers: { ...Object.fromEntries(response.headers), "retry-after": "0.01" },
      });
}

describe.skipIf(POSTGRES.skip)("a download that loses the database is resumed or fails, and is never cut short", () => {
  const atEnd = onSuiteFinished();
  let election;
  beforeAll(async () => void (election = await boxThatLosesItsDatabase(atEnd)));
  afterEach(() => election.bringBack());

  test.for([NO_PROXY, BARE_NGINX, SHIPPED_NGINX, SHIPPED_CADDY, COMPRESSING_CADDY])(
    "behind $name",
    async (front, { skip }) => {
      skip(front.skip);
      skipRetryPauses();
      const proxy = await front.start(election.box.url);
      const curl = () =>
        promisify(execFile)("curl", ["-sSf", "--compressed", "--noproxy", "*", `${proxy.url}${election.path}/board`]);
      expect((await curl()).stdout).toBe(`${election.lines.join("\n")}\n`);
      election.dropInMidStream({ comesBack: true });
      await expect(curl()).rejects.toMatchObject({ stderr: expect.stringMatching(/^curl: \((18|52|56)\)/) });

      election.dropInMidStream({ comesBack: true });
      expect(await boardAt(proxy, election)).toEqual(election.lines);
      election.dropInMidStream({ comesBack: false });
      await expect(boardAt(proxy, election, fetchWithShortPauses)).rejects.toThrow("cannot use its database");
    },
  );
});

// The box serves sixteen downloads at a time.
test("twenty downloads that are not read keep nobody from the board, and each can still be finished", async () => {
  const box = await boxOn(await SQLITE.create(), undefined, { trustProxy: 1 });
  const group = "🗳".repeat(64);
  const election = await openElection(box, [{ group, weight: 1 }], { voterGroups: [{ id: group, contests: ["q"] }] });
  // The board must be more than the system's buffers take, and the long id makes it nearly 6 MB.
  for (const part of range(6)) {
    const keys = range(MAX_ROLL_CHANGES).map((i) => String(part * MAX_ROLL_CHANGES + i).padStart(64, "0"));
    await election.office.changeRoll(keys.map((key) => ({ credential: { kind: "code", key }, weight: 1, group })));
  }
  const lines = await storedLines(box, election.manifest);
  const stalled = await Promise.all(
    range(20).map(async () => {
      const headers = { "x-forwarded-for": "192.0.2.0" };
      const request = get(`${box.url}${election.path}/board`, { headers, agent: false });
      onTestFinished(() => void request.destroy());
      return (await once(request, "response"))[0];
    }),
  );
  await sleep(300);

  const statuses = [];
  const asNeighbour = async (url, init) => {
    const response = await fetch(url, { ...init, headers: { "x-forwarded-for": "192.0.2.0" } });
    statuses.push(response.status);
    expect(response.status).toBe(200);
    return response;
  };
  expect((await boardAt(box, election, asNeighbour)).join() === lines.join()).toBe(true);
  expect(await new BoxClient(box.url, asNeighbour).turnout(election.manifest.id)).toMatchObject({ voted: [] });
  expect(statuses).toEqual([200, 200]);
  expect((await buffer(stalled[0])).equals(Buffer.from(`${lines.join("\n")}\n`))).toBe(true);
});
