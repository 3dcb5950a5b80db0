/** What the box relies on in PostgreSQL, beyond the outages in test/ballot-box/. */
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../election/ballot-box/dist/storage/store.js";
import { POSTGRES, query } from "../support/databases.js";

const ELECTION = "f".repeat(32);

async function opened(url) {
  const store = await openStore({ url });
  onTestFinished(() => store.close());
  return store;
}

async function bystander(url) {
  const client = new pg.Client(url).on("error", () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

describe.skipIf(POSTGRES.skip)("PostgreSQL", () => {
  test("that ends idle sessions leaves a ballot's hold in place", async () => {
    const { url } = await POSTGRES.create();
    await query(url, `alter database ${new URL(url).pathname.slice(1)} set idle_session_timeout = 500`);
    const store = await opened(url);
    const locks = await store.withBallotLock(ELECTION, async () => {
      const [ended] = await once(await bystander(url), "error");
      expect(ended.message).toContain("idle-session timeout");
      return query(url, "select 1 from pg_locks where locktype = 'advisory'");
    });
    expect(locks).toHaveLength(1);
  });

  test("takes two deposits of the same codes in opposite orders at once", async () => {
    const { url } = await POSTGRES.create();
    const [store, blocker] = [await opened(url), await bystander(url)];
    const codes = [..."abc"].map((credential) => ({ credential, sealed: "00" }));
    // Both get as far as they can, and then go on together.
    await blocker.query(`begin; insert into finalisation_codes values ('${ELECTION}', 'b', '00')`);
    const both = Promise.all([codes, codes.toReversed()].map((each) => store.deposit(ELECTION, each)));
    const waiting = async () => (await blocker.query("select 1 from pg_locks where not granted")).rows;
    await vi.waitFor(async () => expect(await waiting()).toHaveLength(2), 20_000);
    await blocker.query("rollback");
    expect(await both).toEqual([true, true]);
  });

  test("lets a box wait for ballots under way, though more keep coming to the other box", async () => {
    const { url } = await POSTGRES.create();
    const [busy, closing] = [await opened(url), await opened(url)];
    /** Resolves, once a ballot is held, to the function that ends it. */
    const hold = () =>
      new Promise((held, failed) => busy.withBallotLock(ELECTION, () => new Promise(held)).catch(failed));
    const endFirst = await hold();
    let outlasted = false;
    const outlasting = closing.waitForBallots(ELECTION).then(() => (outlasted = true));
    let endLast = await hold();
    // Each ballot comes before the last has ended, so the box is never without one.
    async function overlap() {
      const end = await hold();
      endLast();
      endLast = end;
      await setTimeout(50);
    }
    for (let i = 0; i < 10; i++) await overlap();
    expect(outlasted).toBe(false);
    endFirst();
    while (!outlasted) await overlap();
    endLast();
    await outlasting;
  });

  test("that has ended a hold's connection takes the next hold on another", async () => {
    const { url } = await POSTGRES.create();
    const store = await opened(url);
    const locks = (what) => query(url, `select ${what} from pg_locks where locktype = 'advisory'`);
    await store.withBallotLock(ELECTION, async () => {
      expect(await locks("pg_terminate_backend(pid, 20000)")).toHaveLength(1);
      expect(await vi.waitFor(() => store.withBallotLock(ELECTION, () => locks("1")), 20_000)).toHaveLength(1);
    });
  });
});
