import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createPool } from "@ostrakon/crypto-lib/engine";
import { referencePower } from "../../test/support/reference.js";
import { LaneSharing } from "./lane-sharing.js";

let pool;
beforeAll(async () => void (pool = await createPool({ kernel: "bigint", threads: 0 })));
afterAll(() => pool.close());
afterEach(() => vi.useRealTimers());

/** On one thread of four lanes. `sizes` has the number of jobs in each batch that the pool gets. */
function watched(powers = (batch, options) => pool.powers(batch, options)) {
  const sizes = [];
  const counted = (batch, options) => (sizes.push(batch.jobs.length), powers(batch, options));
  return { sizes, sharing: new LaneSharing({ lanes: 4, workers: 1, powers: counted }) };
}

let nextBase = 2n;
const batchOf = (count, shape) => ({
  domain: 1000003n,
  jobs: Array.from({ length: count }, () => ({ base: nextBase++, exponent: 77n })),
  bits: 7,
  secretBases: false,
  secretExponents: true,
  ...shape,
});
const expected = ({ domain, jobs }) => jobs.map(({ base, exponent }) => referencePower(base, exponent, domain));
const { signal } = new AbortController();

test.for([
  [
    "an idle thread takes a small batch at once, and the rest fill rounds",
    [3, 3, 3, 3, 3].map((n) => batchOf(n)),
    [3, 4, 4, 4],
  ],
  ["only what is left over is shared", [batchOf(9), batchOf(7)], [8, 4, 4]],
  [
    "moduli and lengths stay apart",
    [batchOf(4), batchOf(2), batchOf(2, { bits: 8 }), batchOf(2, { domain: 101n })],
    [4, 2, 2, 2],
  ],
  ["an even modulus does not wait", [batchOf(4), batchOf(5, { domain: 1000n })], [4, 5]],
])("%s", async ([, batches, wanted]) => {
  const { sizes, sharing } = watched();
  expect(await Promise.all(batches.map((batch) => sharing.powers(batch, signal)))).toEqual(batches.map(expected));
  expect(sizes).toEqual(wanted);
});

test("a job does not wait long behind a batch that goes on and on", () => {
  vi.useFakeTimers();
  const { sizes, sharing } = watched(() => new Promise(() => undefined));
  for (const count of [4, 1]) void sharing.powers(batchOf(count), signal);
  expect(sizes).toEqual([4]);
  vi.advanceTimersByTime(50);
  expect(sizes).toEqual([4, 1]);
});

test("a shared round stops when all of its clients have hung up, and not before", async () => {
  const { sharing } = watched();
  const batches = [4, 2, 2, 2, 2].map((count) => batchOf(count));
  const clients = batches.map(() => new AbortController());
  const answers = batches.map((batch, i) => sharing.powers(batch, clients[i].signal));
  for (const i of [1, 3, 4]) clients[i].abort(new Error("Hung up."));
  const [, , stayed, ...left] = await Promise.allSettled(answers);
  expect(stayed.value).toEqual(expected(batches[2]));
  expect(left.map(({ reason }) => reason?.message)).toEqual(["Hung up.", "Hung up."]);
});
