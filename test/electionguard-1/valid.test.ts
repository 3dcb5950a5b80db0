import { expect, test } from "vitest";
import { verifyRecord } from "../../election/observer/src/electionguard-1/index.js";
import { inMemory, startVerifier } from "../support/electionguard-1/files.js";
import { BALLOTS, COUNTS, writeRecord } from "../support/electionguard-1/record.js";

const { engine, verify } = await startVerifier();
const submitted = (id) => `submitted_ballots/submitted_ballot_${id}.json`;
const warningsOf = ({ warnings }) => warnings.map(({ reason, file }) => [reason, file]);
const many = (count, state) =>
  Array.from({ length: count }, (_, i) => ({ id: `n${i}`, style: "town", chosen: ["bo"], state }));

test("an honest record gives its counts", async () => {
  const verdict = await verify(writeRecord());
  expect(verdict).toMatchObject({ valid: true, format: "electionguard-1", warnings: [] });
  expect(verdict.counts).toEqual(COUNTS);
  expect(verdict.ballots).toEqual({ cast: 2, spoiled: 1, undecided: 0 });
  expect(verdict.guardians).toEqual({ count: 3, quorum: 2, present: 2 });
});

test.each([
  ["nobody absent", { absent: [] }],
  ["one guardian", { coordinates: { solo: 1 }, quorum: 1 }],
  ["two absent", { coordinates: { g1: 1, g2: 2, g3: 3, g4: 9, g5: 2 ** 40 }, quorum: 3, absent: ["g1", "g4"] }],
  ["its lists in another order", { cheats: { contest: (json) => json.ballot_selections.reverse() } }],
])("a record with %s is valid", async (_, plan) => {
  expect((await verify(writeRecord(plan))).counts).toEqual(COUNTS);
});

test("a record without ballots counts zeros", async () => {
  const { counts } = await verify(writeRecord({ ballots: [] }));
  expect(counts).toEqual({ mayor: { ada: 0, bo: 0 }, council: { cy: 0, di: 0 }, unused: { ed: 0 } });
});

test("the manifest's dates may be in any zone", async () => {
  const record = writeRecord();
  Object.assign(record["manifest.json"], { start_date: "2027-02-28T23:30:00.9-08:30", end_date: "2027-03-08 16:00" });
  expect((await verify(record)).counts).toEqual(COUNTS);
});

test("a broken chain is a warning", async () => {
  const gap = writeRecord({ cheats: { ballot: (json) => json.object_id === "b" && (json.code_seed = 5n) } });
  let first;
  const fork = writeRecord({ cheats: { ballot: (json) => (json.code_seed = first ??= json.code_seed) } });
  const unrooted = writeRecord();
  unrooted["encryption_devices/device_1.json"].location = "Bern";
  for (const [record, ids] of [
    [gap, "b"],
    [fork, "bc"],
    [unrooted, "a"],
  ]) {
    const verdict = await verify(record);
    expect(verdict.counts).toEqual(COUNTS);
    expect(warningsOf(verdict)).toEqual([...ids].map((id) => ["broken-chain", submitted(id)]));
  }
});

test("undecided ballots and stray files are warnings, of which only the first are listed", async () => {
  const record = writeRecord({ ballots: [...BALLOTS, ...many(1, 999)] });
  for (let i = 0; i < 25; i++) record[`guardians/${i}.txt`] = "";
  const verdict = await verify(record);
  expect(verdict).toMatchObject({ counts: COUNTS, ballots: { undecided: 1 } });
  expect(warningsOf(verdict)).toContainEqual(["undecided-ballot", submitted("n0")]);
  expect(verdict.warnings).toHaveLength(22);
  expect(verdict.warnings.at(-1).message).toBe("5 more of the kind ignored-file.");
});

test("several ballots are in flight, but never all, and progress counts them", async () => {
  const files = inMemory(writeRecord({ ballots: many(12, 1) }));
  const seen = { read: 0, done: 0, ahead: 0, progress: [] };
  const watched = {
    ...files,
    read(path) {
      if (path.startsWith("submitted_ballots/")) seen.ahead = Math.max(seen.ahead, ++seen.read - seen.done);
      return files.read(path);
    },
  };
  const verdict = await verifyRecord(engine, watched, (done, total) => seen.progress.push([(seen.done = done), total]));
  expect(verdict.counts.mayor).toEqual({ ada: 0, bo: 12 });
  expect(seen.ahead).toBe(5);
  expect(seen.progress).toEqual(Array.from({ length: 13 }, (_, i) => [i + 1, 13]));
});

test("a failing disk is no verdict on the record", async () => {
  const files = inMemory(writeRecord());
  const read = (path) => (path === submitted("b") ? Promise.reject(new Error("disk")) : files.read(path));
  await expect(verifyRecord(engine, { ...files, read })).rejects.toThrow("disk");
});
