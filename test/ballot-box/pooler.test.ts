import { describe, expect, test } from "vitest";
import { BOX_SCHEMA } from "@ostrakon/ballot-box";
import { range } from "@ostrakon/crypto-lib";
import { backUp } from "@ostrakon/server-kit/database";
import { query } from "../support/databases.js";
import { POOLED } from "../support/pgbouncer.js";
import { boxOn, openElection, receiptsIn } from "../support/polling-place.js";

/** The tests' server has the setting off. */
const DEMAND_DURABILITY = `
  alter table entries add check (current_setting('synchronous_commit') = 'on') not valid`;
const CHANGED_IN_SESSION = "select name from pg_settings where source = 'session' and name <> 'application_name'";

describe.skipIf(POOLED.skip)("behind PgBouncer in transaction mode", () => {
  test.for([
    ["keeps sessions as they are", ["server_round_robin = 1"]],
    ["resets the session after each transaction", ["server_reset_query_always = 1"]],
  ])("that %s, boxes migrate, take ballots durably, close and leave nothing behind", async ([, settings]) => {
    const database = await POOLED.create({ settings });
    const boxes = await Promise.all([boxOn(database), boxOn(database)]);
    await query(database.direct, DEMAND_DURABILITY);
    const { close, ballots, post, audit } = await openElection(boxes[0], 8);
    const receipts = receiptsIn(await Promise.all((await ballots(8)).map((ballot, i) => post(boxes[i % 2], ballot))));
    expect(receipts).toHaveLength(8);
    const locks = () => query(database.direct, "select pid from pg_locks where locktype = 'advisory'");
    await expect.poll(locks, { timeout: 15_000 }).toEqual([]);
    await close();
    expect(await audit(boxes[1], receipts)).toMatchObject({ phase: "closed", turnout: 8 });

    let backup = "";
    await backUp(database.location, BOX_SCHEMA, async (lines) => {
      for await (const line of lines) backup += line;
    });
    for (const { signature } of receipts) expect(backup).toContain(signature);
    const changed = await Promise.all(range(4).map(() => query(database.url, CHANGED_IN_SESSION)));
    expect(changed.flat().filter(({ name }) => name !== "client_encoding")).toEqual([]);
  });

  test("a pooler in statement mode is refused", async () => {
    await expect(boxOn(await POOLED.create({ settings: ["pool_mode = statement"] }))).rejects.toThrow(
      "statement pooling mode",
    );
  });
});
