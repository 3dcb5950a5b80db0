import { readFileSync, writeFileSync } from "node:fs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { checkBackup, openStore } from "@ostrakon/ballot-box";
import { httpTransport } from "@ostrakon/transport/http";
import { ostrakonInProcess } from "../support/command.js";
import { newPath, POSTGRES, query, SQLITE } from "../support/databases.js";
import { problem } from "../support/office.js";
import { closeDatabasesLazily, computeWithoutWorkers } from "../support/shortcuts.js";
import { failure, mortalBox, openSmall } from "./mishaps.js";

beforeAll(computeWithoutWorkers);

const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;
const flipped = (text, at) => text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);

/** The box asks for a pause of many seconds after it has found damage, which this `fetch` shortens. */
async function fetchImpatiently(url, init) {
  const answer = await fetch(url, init);
  if (!answer.headers.has("retry-after")) return answer;
  const headers = { ...Object.fromEntries(answer.headers), "retry-after": "0.001" };
  return new Response(answer.body, { status: answer.status, headers });
}

/** Changes the bytes of a stopped box's SQLite file, and starts the box. */
async function changeFile(box, change) {
  await box.stop();
  const { location } = box.database();
  const bytes = readFileSync(location);
  change(bytes);
  writeFileSync(location, bytes);
  await box.start();
}

async function electionWithBallot(box) {
  const election = await openSmall(box);
  const { receipt } = await election.vote("a");
  await election.vote("b");
  await election.office.overview();
  const whole = await election.board();
  const { salt } = JSON.parse(whole.split("\n")[receipt.position]).body;
  return { election, whole, salt, named: `Entry ${receipt.position} of election ${election.id} is damaged` };
}

describe("a flipped bit in a stored ballot", () => {
  test("is found by the start, the backup and the restore, and is mended from a copy", async () => {
    const box = await mortalBox();
    const { election, whole, salt, named } = await electionWithBallot(box);
    await changeFile(box, (bytes) => (bytes[bytes.indexOf(salt.slice(0, 12)) + 5] ^= 1));
    await expect.poll(() => readiness(box), { timeout: 20_000 }).toBe(503);
    expect((await fetch(`${box.url}/api/elections/${election.id}`)).status).toBe(503);

    const backup = newPath();
    expect(await box.command("backup", backup)).toMatchObject(failure(1, named));
    expect(await ostrakonInProcess(["box", "restore", backup, "--data", newPath()])).toMatchObject(failure(1, named));
    expect((await box.command("restore", "--record", election.record)).stdout).toContain("mended 1 entry");
    expect(await election.board()).toBe(whole);
    await expect.poll(() => readiness(box)).toBe(200);
  });

  test.skipIf(POSTGRES.skip)("keeps a running box from closing", async () => {
    const box = await mortalBox(POSTGRES);
    const { election, salt } = await electionWithBallot({ ...box, transport: httpTransport(fetchImpatiently) });
    await query(box.database().url, `update entries set line = replace(line, '${salt}', '${flipped(salt, 0)}')`);
    await expect(election.office.close({ early: true })).rejects.toMatchObject(problem("server-unavailable"));
    expect(await election.status()).toMatchObject({ phase: "open" });
    await box.command("restore", "--record", election.record);
    await election.office.close({ early: true });
  });
});

test("an entry whose line is whole still loads, and is mended from the box's own board", async () => {
  onTestFinished(closeDatabasesLazily());
  const [box, mirror] = [await mortalBox(), newPath()];
  const { election, whole } = await electionWithBallot(box);
  await box.stop();
  const store = await openStore(box.database().location);
  const row = await store.entry(election.id, 3);
  await store.replace(election.id, { ...row, receipt: flipped(row.receipt, 30) });
  await store.close();
  await box.start();
  expect(await election.board()).toBe(whole);
  await ostrakonInProcess(["mirror", election.link, mirror, "--once"]);
  expect(await box.command("restore", "--record", mirror)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("mended 1 entry"),
  });
});

test("no bit of a row can flip unseen", async () => {
  onTestFinished(closeDatabasesLazily());
  const box = await mortalBox();
  const { election } = await electionWithBallot(box);
  const lines = readFileSync(await box.backUp(), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  async function* withRow(changed, row) {
    yield* lines.filter((line) => line === changed).map((line) => ({ ...line, row }));
    yield* lines;
  }
  const ballot = lines.findLast(({ table }) => table === "entries");
  const key = lines.find(({ row }) => row?.name === "key");
  expect(await checkBackup(withRow(ballot, ballot.row))).toBe(election.manifest.keys.box);
  for (const [line, column] of [
    ...["line", "receipt", "message_id", "election"].map((name) => [ballot, name]),
    [key, "value"],
  ]) {
    const text = line.row[column];
    for (let at = 1; at < text.length - 1; at += 3) {
      // A comma between the key's two halves says nothing about either.
      if (line === key && text[at] === ",") continue;
      const row = { ...line.row, [column]: flipped(text, at) };
      await expect(checkBackup(withRow(line, row)), `${column} at ${at}`).rejects.toThrow("is damaged");
    }
  }
});

test("a zeroed page makes the box unready", async () => {
  const box = await mortalBox();
  const { salt } = await electionWithBallot(box);
  await changeFile(box, (bytes) => {
    const page = 4096 * Math.floor(bytes.indexOf(salt.slice(0, 12)) / 4096);
    bytes.fill(0, page, page + 4096);
  });
  await expect.poll(() => readiness(box), { timeout: 20_000 }).toBe(503);
});

test("a box with a damaged key does not start", async () => {
  onTestFinished(closeDatabasesLazily());
  const box = await mortalBox(SQLITE);
  await box.stop();
  const store = await openStore(box.database().location);
  await store.replaceSetting("key", flipped(await store.setting("key", ""), 20));
  await store.close();
  await expect(box.start()).rejects.toThrow("The key that signs receipts is damaged");
});
