/** What honest servers are sent, and what they can learn from it. */
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { bitLength, groups, range } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { manifestOf } from "@ostrakon/office";
import { newSigningKey, prepareBallot, setUp, verifyBallot, withKeys } from "@ostrakon/protocol";
import { layoutOf, returnKeyDigest } from "@ostrakon/protocol/return-codes";
import { exampleDraft, shuffledDraft } from "../support/election.js";
import { fakeServers } from "../support/fake-servers.js";
import { jobsIn, localEngine } from "../support/jobs.js";
import { seededRandom } from "../support/seeded.js";

const fakes = await fakeServers(6);
afterEach(() => fakes.reset());
afterAll(() => fakes.stop());

const [safe, schnorr] = [groups.ffdhe2048, groups.electionguard3072];
const seenBy = (server) => fakes.all[server].requests.flatMap(({ jobs }) => jobs);

const CHECKS = [{ check: "batch" }, { check: "none" }, ...[1, 3].map((decoys) => ({ check: "decoys", decoys }))];

describe.for([
  ["exponent", 2, 2],
  ["exponent", 5, 5],
  ["base", 2, 2],
  ["base", 3, 3],
  ["both", 4, 4],
  ["both", 5, 4],
  ["both", 6, 6],
  ["none", 2, 1],
])("secret %s with %i servers", ([secret, servers, used]) => {
  test.for(CHECKS)("gives the right powers under %j, and shows no server a secret", async (settings) => {
    const { engine, reports } = await fakes.engine(servers, settings);
    for (const [group, shape] of [
      [safe, {}],
      [safe, { bits: 256, common: "exponent" }],
      [schnorr, { common: "base" }],
    ]) {
      const { jobs, powers } = await jobsIn(group, 2, shape);
      const edges = [0n, 1n].map((exponent) => ({ base: group.g, exponent }));
      const all = shape.common === "exponent" ? jobs : [...jobs, ...edges];
      expect(await engine.exp(group, all, { secret, bits: shape.bits })).toEqual(
        [...powers, 1n, group.g].slice(0, all.length),
      );
      expect(reports.at(-1)).toMatchObject({ outsourced: all.length, faults: [] });

      const sent = range(servers).flatMap(seenBy);
      const shows = (pick) => jobs.some((job) => sent.some((share) => pick(job, share)));
      expect(shows((job, share) => job.base === share.base)).toBe(["exponent", "none"].includes(secret));
      expect(shows((job, share) => job.exponent >> 1n === share.exponent)).toBe(["base", "none"].includes(secret));
    }
    const each = 10 * (used > 1 ? 1 + (settings.decoys ?? 0) : 1);
    expect(range(servers).map((server) => seenBy(server).length)).toEqual(
      range(servers).map((i) => (i < used ? each : 0)),
    );
  });
});

test("shares of a full exponent are uniform below the group's order, and add up modulo it", async () => {
  const { engine } = await fakes.engine(3);
  // A larger batch would travel in several requests, which can overtake each other.
  for (let i = 0; i < 5; i++) await engine.exp(schnorr, Array(80).fill({ base: schnorr.g, exponent: 10n }));
  const shares = range(3).map((server) => seenBy(server).map(({ exponent }) => exponent));
  for (const own of shares) {
    const quarters = range(4).map((i) => own.filter((share) => (4n * share) / schnorr.q === BigInt(i)).length);
    expect(quarters.reduce((a, b) => a + b)).toBe(400);
    for (const count of quarters) expect(Math.abs(count - 100)).toBeLessThan(35);
  }
  expect(new Set(range(400).map((i) => (shares[0][i] + shares[1][i] + shares[2][i]) % schnorr.q))).toEqual(
    new Set([5n]),
  );
});

test("a short exponent is shared over the integers, with 128 bits to spare", async () => {
  const { engine } = await fakes.engine(2);
  const { jobs } = await jobsIn(safe, 40, { bits: 256, common: "base" });
  await engine.exp(safe, jobs, { bits: 256 });
  const [masks, sums] = [0, 1].map((server) => seenBy(server).map(({ exponent }) => exponent));
  expect(sums.map((sum, i) => sum - masks[i])).toEqual(jobs.map(({ exponent }) => exponent >> 1n));
  expect(Math.max(...masks.map(bitLength))).toBe(384);
});

test.for([safe, schnorr])(
  "a secret base is blinded with fresh members of $name, and its exponent is not negated",
  async (group) => {
    const { engine } = await fakes.engine(2);
    await engine.exp(group, Array(20).fill({ base: group.g, exponent: 6n }), { secret: "base" });
    const sent = [0, 1].flatMap(seenBy);
    expect(new Set(sent.map(({ base }) => base)).size).toBe(40);
    expect(new Set(sent.map(({ exponent }) => exponent))).toEqual(new Set([3n]));
    expect(await localEngine.exp(group, [], { untrusted: sent.map(({ base }) => base) })).toEqual([]);
  },
);

test("a decoy's place differs from job to job and from server to server", async () => {
  const { engine } = await fakes.engine(2, { check: "decoys" });
  await engine.exp(schnorr, (await jobsIn(schnorr, 40, { common: "base" })).jobs);
  const [first, second] = [0, 1].map((server) => seenBy(server).map(({ exponent }) => exponent));
  const placeOfDecoy = (own, other, job) => Number(other.includes(own[2 * job + 1]));
  expect(
    new Set(range(40).map((job) => `${placeOfDecoy(first, second, job)}${placeOfDecoy(second, first, job)}`)).size,
  ).toBe(4);
});

test("a request names nobody", async () => {
  const { engine } = await fakes.engine(2);
  await engine.exp(schnorr, [{ base: schnorr.g, exponent: 5n }]);
  const [{ headers, path }] = fakes.all[0].requests;
  expect(path).toBe("/api/modexp");
  expect(Object.keys(headers).filter((name) => /cookie|referer|authorization|^x-/.test(name))).toEqual([]);
});

test.for([
  [["https://a.example", "https://A.example:443/other"], "listed twice"],
  [["https://a.example", "https://a.example."], "listed twice"],
  [["http://localhost:1", "http://127.0.0.1:1"], "listed twice"],
  [["https://a.example", "http://b.example"], "must use HTTPS"],
  [["https://a.example", "http://127.0.0.1.example"], "must use HTTPS"],
  [["https://a.example", "https://voter:secret@b.example"], "no user name"],
  [["https://a.example", "https://b.example/?voter=7"], "query"],
  [["a.example"], "not a URL"],
])("the list %j is refused before anything is sent", ([servers, message]) =>
  expect(createEngine({ outsource: { servers } })).rejects.toThrow(message),
);

test.for([
  [schnorr, "exponent", 1, "too-few-servers"],
  [schnorr, "base", 1, "too-few-servers"],
  [schnorr, "both", 3, "too-few-servers"],
  [groups.ristretto255, "exponent", 2, "curve"],
])("what cannot be hidden stays local, case %#", async ([group, secret, servers, reason]) => {
  const { engine, reports } = await fakes.engine(servers);
  const [square] = await engine.exp(group, [{ base: group.g, exponent: 2n }], { secret });
  expect(group.equals(square, group.mul(group.g, group.g))).toBe(true);
  expect([reports[0].reason, range(servers).flatMap(seenBy)]).toEqual([reason, []]);
});

describe("a ballot", () => {
  const random = seededRandom("ballots");
  const keys = { office: "0".repeat(64), box: "0".repeat(64) };
  const manifest = manifestOf(exampleDraft({ group: schnorr.name }), { id: "0".repeat(32), trial: true, keys });
  const election = withKeys(
    setUp(manifest),
    [5n, 7n].map((secret) => schnorr.g ** secret % schnorr.p),
  );
  const prepare = (engine) => prepareBallot({ engine, random }, election, { key: newSigningKey(random), group: "all" });

  test("causes the same requests whatever the vote, and none once a choice is known", async () => {
    const traffic = [];
    for (const choices of [{}, { statutes: ["no"], board: ["ada", "cy"] }]) {
      const { engine } = await fakes.engine(2);
      const shape = () =>
        fakes.all.map(({ requests }) => requests.map(({ bytes, jobs }) => [bytes, jobs.map(({ base }) => base)]));
      const prepared = await prepare(engine);
      const before = shape();
      await prepared.choose(choices);
      await prepared.seal(choices, null);
      expect(shape()).toEqual(before);
      traffic.push(before);
      await fakes.reset();
    }
    expect(traffic[0][0]).toHaveLength(2);
    expect(traffic[1]).toEqual(traffic[0]);
  });

  test.for(["mixed", "return-codes"])(
    "under %s shows the servers no option and nothing of the voter's",
    async (scheme) => {
      const slotKeys = [11n, 13n, 17n].map((root) => safe.encode(root ** 20n));
      const codeService = scheme === "mixed" ? undefined : { url: "https://codes.example", key: keys.box, slotKeys };
      const own = manifestOf(shuffledDraft(scheme), { id: "0".repeat(32), trial: true, keys, codeService });
      const shuffled = withKeys(setUp(own), [3n ** 40n]);
      const traffic = [];
      for (const choices of [{}, { statutes: ["no"], board: ["ada", "cy"] }]) {
        const { engine, reports } = await fakes.engine(4);
        const shape = () =>
          fakes.all.map(({ requests }) => requests.map(({ bytes, jobs }) => [bytes, jobs.map(({ base }) => base)]));
        const prepared = await prepareBallot({ engine, random }, shuffled, {
          key: newSigningKey(random),
          group: "all",
        });
        const before = shape();
        await prepared.choose(choices);
        const { body } = await prepared.seal(choices, null);
        await verifyBallot(
          localEngine,
          shuffled,
          { group: "all", sheet: { returnKey: returnKeyDigest(body.content.returnKey ?? "") } },
          body,
        );
        expect(shape()).toEqual(before);
        expect(reports.map(({ outsourced, jobs }) => outsourced === jobs)).toEqual([true, true]);
        const options = layoutOf(own).contests.flatMap(({ contest, primes }) =>
          primes.slice(0, contest.options.length),
        );
        expect(before.flat(3).filter((base) => options.includes(base))).toEqual([]);
        traffic.push(before);
        await fakes.reset();
      }
      expect(traffic[1]).toEqual(traffic[0]);
    },
  );

  test("gets the batch check even from an engine that is set to check nothing", async () => {
    fakes.all[1].behave = ({ answers, p }) => void (answers[0] = (answers[0] * schnorr.g) % p);
    const { engine, reports } = await fakes.engine(2, { check: "none" });
    const { body } = await (await prepare(engine)).seal({ board: ["bo"] }, null);
    await verifyBallot(localEngine, election, { group: "all" }, body);
    expect(reports).toMatchObject([{ outsourced: 0, faults: [{ server: fakes.all[1].url, kind: "wrong-answer" }] }]);
  });
});
