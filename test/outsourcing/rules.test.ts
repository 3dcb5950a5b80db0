/** Rules of outsourcing that leave every result right when they are broken, until somebody cheats. */
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { groups, postToServer, range, toBytes } from "@ostrakon/crypto-lib";
import { manifestOf } from "@ostrakon/office";
import { newSigningKey, prepareBallot, setUp, verifyBallot, withKeys } from "@ostrakon/protocol";
import { shuffledDraft } from "../support/election.js";
import { fakeServers } from "../support/fake-servers.js";
import { jobsIn, localEngine } from "../support/jobs.js";
import { referencePower } from "../support/reference.js";
import { seededRandom } from "../support/seeded.js";

const fakes = await fakeServers(3);
afterEach(() => (vi.restoreAllMocks(), fakes.reset()));
afterAll(() => fakes.stop());

const group = groups.ffdhe2048;
const two = await jobsIn(group, 2, { bits: 256, common: "base" });
const short = { bits: 256 };

test("a share goes to the origin that was checked, even from a page", async () => {
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new TypeError("fetch failed"));
  const { engine } = await fakes.engine(2, { servers: ["https:a.example", "https:/b.example/path/?"] });
  expect(await engine.exp(group, two.jobs, short)).toEqual(two.powers);
  expect(fetch.mock.calls.map(([url]) => new URL(url, "https://box.example/vote/").href)).toEqual([
    "https://a.example/api/modexp",
    "https://b.example/path/api/modexp",
  ]);
  expect(fetch.mock.calls[0][1]).toMatchObject({ credentials: "omit", referrerPolicy: "no-referrer" });
});

test.for([
  [2048, 256, true, 500],
  [3072, 3072, false, 40],
  [8192, 8192, false, 3],
])("no body passes 8 KiB, and answers keep their order: %i bits", async ([bits, exponentBits, commonBase, count]) => {
  const [fake] = fakes.all;
  const modulus = 2n ** BigInt(bits) - 1n;
  const jobs = range(count).map((i) => ({ base: 2n, exponent: BigInt(i) }));
  fake.behave = ({ number }) => (number === 1 ? sleep(100) : undefined);
  const answers = await postToServer(fake.url, { modulus, jobs, exponentBits, commonBase }, 60_000);
  expect(answers).toEqual(jobs.map(({ exponent }) => 2n ** exponent));
  const longest = Math.max(...fake.requests.map(({ bytes }) => bytes));
  expect([longest > 6000, longest <= 8192]).toEqual([true, true]);
});

test.for([2, 3])("none of %i servers can tell a short exponent's share from its decoy by size", async (count) => {
  const { engine } = await fakes.engine(count, { check: "decoys" });
  await engine.exp(group, Array(120).fill({ base: group.g, exponent: 10n }), short);
  const seen = range(count).map((i) => fakes.all[i].requests.flatMap(({ jobs }) => jobs.map((job) => job.exponent)));
  const decoys = new Set(seen[0].filter((exponent) => seen[1].includes(exponent)));
  expect(decoys.size).toBe(120);
  for (const own of seen) {
    const largerHalf = own.toSorted((a, b) => (a < b ? -1 : 1)).slice(120);
    expect(Math.abs(largerHalf.filter((exponent) => decoys.has(exponent)).length - 60)).toBeLessThan(16);
  }
});

test.for([
  ["knows the weights passes", 0n, true],
  ["misses their lowest bit is caught", 1n, false],
  ["misses their 64th bit is caught", 1n << 63n, false],
])("weights are drawn after the answers, so only then can they be fixed: a lie that %s", async ([, miss, passes]) => {
  const seeded = seededRandom("weights");
  const weights = [seeded.bigint(64), seeded.bigint(64)];
  const fixed = [];
  const random = { ...seeded, bytes: (count) => fixed.pop() ?? seeded.bytes(count) };
  fakes.all[1].behave = ({ answers, p }) => {
    // Under these weights the two errors cancel.
    answers[0] = (answers[0] * referencePower(group.g, weights[1] ^ miss, p)) % p;
    answers[1] = (answers[1] * group.inverse(referencePower(group.g, weights[0], p))) % p;
    fixed.push(Uint8Array.from(weights.flatMap((weight) => [...toBytes(weight, 8)])));
  };
  const { engine, reports } = await fakes.engine(2, {}, { random });
  const powers = await engine.exp(group, two.jobs, short);
  expect([powers[0] !== two.powers[0], reports[0].outsourced]).toEqual([passes, passes ? 2 : 0]);
});

test.for(["none", "decoys"])("a mixed ballot gets the batch check from an engine that is set to %s", async (check) => {
  const random = seededRandom("mixed");
  const keys = { office: "0".repeat(64), box: "0".repeat(64) };
  const manifest = manifestOf(shuffledDraft("mixed"), { id: "0".repeat(32), trial: true, keys });
  const election = withKeys(setUp(manifest), [3n ** 40n]);
  // No proof covers the key's power, so the box would take the marked vote.
  fakes.all[1].behave = ({ answers, p, number }) => void (number === 1 && (answers[1] = (answers[1] * group.g) % p));
  const { engine, reports } = await fakes.engine(2, { check });
  const prepared = await prepareBallot({ engine, random }, election, { key: newSigningKey(random), group: "all" });
  await verifyBallot(localEngine, election, { group: "all" }, (await prepared.seal({}, null)).body);
  // Each contest's row has an alpha and one beta.
  expect(fakes.all[1].requests[0].jobs).toHaveLength(2 * manifest.contests.length);
  expect(reports[0]).toMatchObject({ outsourced: 0, faults: [{ server: fakes.all[1].url, kind: "wrong-answer" }] });
});

test.for([
  ["always", "declined", 1],
  ["never", "never", 0],
])("under %s, nothing is sent for a voter who would decline", async ([when, reason, questions]) => {
  const approve = vi.fn(async () => false);
  const { engine, reports } = await fakes.engine(2, { when, approve });
  for (let i = 0; i < 2; i++) expect(await engine.exp(group, two.jobs, short)).toEqual(two.powers);
  expect(reports).toMatchObject([{ reason }, { reason }]);
  expect(approve).toHaveBeenCalledTimes(questions);
  expect(fakes.all.flatMap(({ requests }) => requests)).toEqual([]);
});
