/** Format 2's ballots under the schemes that shuffle, apart from any board. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decrypt, divide } from "@ostrakon/crypto-lib";
import { credentialOf, prepareBallot, schemeOf, verifyBallot } from "@ostrakon/protocol";
import { ballotFrameOf, primesOf } from "@ostrakon/protocol/return-codes";
import { marksOf } from "../../election/protocol/dist/choices.js";
import { readCiphertext } from "../../election/protocol/dist/schemes/mixed/content.js";
import { byPlaintext, rowLayoutOf } from "../../election/protocol/dist/schemes/mixed/layout.js";
import { trackerOf } from "../../election/protocol/dist/schemes/mixed/row.js";
import { decodeRow, keysNeededBy, rowWidthOf, votesIn } from "../../election/protocol/dist/schemes/rows.js";
import { alteredRows } from "../support/altered-client.js";
import { context, electionOf, group, manifestWith, newVoter, teamKey } from "../support/code-stage.js";
import { contestOf } from "../support/election.js";
import { changes } from "../support/forgery.js";
import { damagedJson } from "../support/json-trees.js";

const { engine } = context;
const [a, b, long] = [contestOf("a", 3, 0, 2), contestOf("b", 3, 0, 2), contestOf("long", 200, 190, 195)];
const idsOf = ({ options }, count) => options.slice(0, count).map(({ id }) => id);
const elementsOf = (vote) => readCiphertext(vote, (hex) => BigInt(`0x${hex}`));

async function seal(election, choices, voter = newVoter()) {
  const key = credentialOf(election.manifest.id, voter.code);
  const prepared = await prepareBallot(context, election, { key, group: "all" });
  return { ballot: (await prepared.seal(choices, null)).body, opening: prepared.opening() };
}

const verify = (election, ballot) => verifyBallot(engine, election, { group: "all" }, ballot);

const answersIn = ({ manifest }, { content }) =>
  Promise.all(
    votesIn(content).map(async (vote, i) =>
      decodeRow(manifest, manifest.contests[i], await decrypt(engine, teamKey, elementsOf(vote))),
    ),
  );

describe.each(["short", "full"])("a mixed ballot with %s exponents", async (exponents) => {
  const election = electionOf(manifestWith([a, long, b], { exponents }));
  const choices = { a: ["a2"], long: idsOf(long, 192), b: [] };
  const { ballot, opening } = await seal(election, choices);

  test("has a row for each contest, as wide as that needs, which holds its answer", async () => {
    const { manifest } = election;
    await verify(election, ballot);
    expect(manifest.contests.map((contest) => rowWidthOf(manifest, contest))).toEqual([1, 2, 1]);
    expect(votesIn(ballot.content).map((vote) => vote.length - 1)).toEqual([1, 2, 1]);
    expect([keysNeededBy(manifest), keysNeededBy({ ...manifest, scheme: "homomorphic" })]).toEqual([2, 2]);
    expect(await answersIn(election, ballot)).toEqual(Object.values(choices));
  });

  test("uses no key twice under one nonce", () => {
    const rows = votesIn(ballot.content).map(elementsOf);
    expect(new Set(rows.map(({ alpha }) => alpha)).size).toBe(3);
    const layout = rowLayoutOf(election.manifest, long);
    const { primes } = layout.contests[0];
    const plaintexts = byPlaintext(layout, [...primes.slice(0, 192), ...primes.slice(200, 203)]);
    const [first, second] = rows[1].betas.map((beta, j) => divide(group, beta, plaintexts[j]));
    expect(first).not.toBe(second);
  });

  test("is encrypted again to its tracker, and with other choices to another", async () => {
    const frame = ballotFrameOf(election, "all", ballot.credential, ballot.salt);
    const again = (own) =>
      schemeOf(election.manifest).encryptAgain(engine, frame, opening.ballotNonce, marksOf(frame.contests, own));
    expect(await again(choices)).toBe(ballot.tracker);
    expect(await again({ ...choices, b: ["b0"] })).not.toBe(ballot.tracker);
  });
});

describe("a row", async () => {
  const election = electionOf(manifestWith([a, b]));
  const voter = newVoter();
  const { ballot } = await seal(election, { a: ["a0"], b: ["b1"] }, voter);
  const [rowA, rowB] = ballot.content.rows;

  /** The ballot with other rows, and the tracker that they give. */
  function withRows(own, base, rows) {
    const frame = ballotFrameOf(own, "all", base.credential, base.salt);
    return { ...base, content: { rows }, tracker: trackerOf(frame, votesIn({ rows })) };
  }

  const expectUnproved = (own, forged, id) =>
    expect(verify(own, forged)).rejects.toMatchObject({
      reason: "invalid-proof",
      message: expect.stringContaining(`the row for "${id}"`),
    });

  test("is refused on another voter's ballot, even under the same salt", async () => {
    await verify(election, withRows(election, ballot, [rowA, rowB]));
    const { ballot: other } = await seal(election, {});
    await expectUnproved(election, withRows(election, other, [other.content.rows[0], rowB]), "b");
    await expectUnproved(election, withRows(election, { ...ballot, credential: other.credential }, [rowA, rowB]), "a");
  });

  test("is refused in another contest", () => expectUnproved(election, withRows(election, ballot, [rowA, rowA]), "b"));

  test("is refused in another election of the same team", async () => {
    const second = electionOf(manifestWith([a, b]));
    expect(second.keys).toEqual(election.keys);
    await expectUnproved(second, withRows(second, ballot, [rowA, rowB]), "a");
  });

  test("is refused if its plaintext is multiplied by something", async () => {
    const { alpha, betas } = elementsOf(rowB.vote);
    const vote = [alpha, group.mul(betas[0], 4n)].map((element) => group.encode(element));
    await expectUnproved(election, withRows(election, ballot, [rowA, { ...rowB, vote }]), "b");
  });

  test("is refused if it is missing, too wide, or outside the group", async () => {
    const outside = { ...rowB, vote: rowB.vote.with(1, (group.p - 1n).toString(16)) };
    for (const [rows, reason] of [
      [[rowA], "malformed"],
      [[rowA, { ...rowB, vote: [...rowB.vote, rowB.vote[1]] }], "malformed"],
      [[rowA, outside], "foreign-element"],
    ])
      await expect(verify(election, withRows(election, ballot, rows))).rejects.toMatchObject({ reason });
  });

  test("is refused with any one value changed, or damaged", async () => {
    const all = [...changes({ ...ballot, replaces: [] })];
    expect(all).toHaveLength(3 + 2 * (2 + 2));
    for (const changed of all) await expect(verify(election, changed)).rejects.toHaveProperty("reason");
    await fc.assert(
      fc.asyncProperty(damagedJson(ballot.content), async (content) => {
        await expect(verify(election, { ...ballot, content })).rejects.toHaveProperty("reason");
      }),
    );
  });

  test("that is no vote voids only its contest", async () => {
    const [[a0], [b0, b1]] = [a, b].map((contest) => primesOf(election.manifest, contest));
    const { body } = (await alteredRows(context, election, voter, [[a0 * a0], [b0 * b1]])).message;
    await verify(election, body);
    expect(await answersIn(election, body)).toEqual([undefined, ["b0", "b1"]]);
  });
});

describe("decoding", () => {
  const [mixed, withCodes] = ["mixed", "return-codes"].map((scheme) => manifestWith([a, b, long], { scheme }));
  const [ofA, ofB, ofLong] = mixed.contests.map((contest) => primesOf(mixed, contest));

  test("accepts exactly one encoding of each vote", () => {
    const products = new Set([1n, ...ofA].flatMap((x, _, all) => all.flatMap((y) => all.map((z) => x * y * z))));
    const answers = [...products]
      .map((product) => decodeRow(mixed, a, [product])?.join())
      .filter((x) => x !== undefined);
    expect(answers.sort()).toEqual(["", "a0", "a0,a1", "a0,a2", "a1", "a1,a2", "a2"]);
  });

  test("takes any fillers in any order only with return codes", () => {
    const layout = rowLayoutOf(mixed, long);
    const slots = [...ofLong.slice(0, 192), ...ofLong.slice(200, 203)];
    const both = (own) => [mixed, withCodes].map((manifest) => decodeRow(manifest, long, byPlaintext(layout, own)));
    const chosen = idsOf(long, 192);
    expect(both(slots)).toEqual([chosen, chosen]);
    expect(both(slots.with(-1, ofLong[204]))).toEqual([undefined, chosen]);
    expect(both(slots.toReversed())).toEqual([undefined, chosen]);
    expect(both(slots.with(-1, slots[0]))).toEqual([undefined, undefined]);
  });

  test("takes no prime of another contest, and no row of another width", () => {
    expect(new Set([...ofA, ...ofB, ...ofLong]).size).toBe(5 + 5 + 205);
    for (const manifest of [mixed, withCodes]) {
      expect(decodeRow(manifest, a, [ofB[0] * ofB[1]])).toBeUndefined();
      expect(decodeRow(manifest, a, [ofA[0] * ofA[1], 1n])).toBeUndefined();
    }
  });
});
