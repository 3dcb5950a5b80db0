import { afterAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../../test/support/seeded.js";
import { groups } from "../groups/named.js";
import { createEngine } from "../platform/node.js";
import { draftRange, finishRange, rangeJobs } from "./prepared-range.js";
import { claimOf, prove, verify } from "./sigma.js";
import { encryptsOneOf, equalLogs, knowsLog } from "./statements.js";
import { hashTranscript } from "./transcript.js";

const engine = await createEngine();
const random = seededRandom("proofs");
const context = { engine, random };
afterAll(() => engine.close());

/** The proof with each of its numbers changed in turn, and then in other shapes. */
function alterations(proof, q) {
  const withPart = (i, change) => proof.with(i, { ...proof[i], ...change });
  const changed = proof.flatMap(({ challenge, responses }, i) => [
    withPart(i, { challenge: (challenge + 1n) % q }),
    withPart(i, { challenge: challenge + q }),
    withPart(i, { responses: [...responses, 0n] }),
    ...responses.map((response, w) => withPart(i, { responses: responses.with(w, (response + 1n) % q) })),
    ...responses.map((response, w) => withPart(i, { responses: responses.with(w, response + q) })),
  ]);
  return [...changed, proof.slice(1), [...proof, { challenge: 0n, responses: [0n] }]];
}

describe.for([groups.ffdhe2048, groups.electionguard3072, groups.ristretto255])("$name", async (group) => {
  const { g, q } = group;
  const pow = async (base, exponent) => (await engine.exp(group, [{ base, exponent: exponent % q }]))[0];
  const x = random.below(q);
  const h = await pow(g, random.below(q));
  const [y, z] = [await pow(g, x), await pow(h, x)];

  test.for([
    ["Schnorr", (elements) => [knowsLog(...elements)], [g, y]],
    ["Chaum-Pedersen", (elements) => [equalLogs(...elements)], [g, y, h, z]],
    ["range", (elements) => encryptsOneOf(group, ...elements, 0, 2), [h, y, group.mul(z, h)], 1],
  ])("a %s proof holds, and fails if any one input changes", async ([, statements, elements, known]) => {
    const claim = claimOf(group, statements(elements), "purpose");
    const proof = await prove(context, claim, [x], known);
    expect(await verify(engine, claim, proof)).toBe(true);

    const otherClaims = [
      claimOf(group, statements(elements), "another purpose"),
      ...elements.map((element, i) => claimOf(group, statements(elements.with(i, group.mul(element, g))), "purpose")),
    ];
    for (const other of otherClaims) expect(await verify(engine, other, proof)).toBe(false);
    for (const other of alterations(proof, q)) expect(await verify(engine, claim, other)).toBe(false);
    expect(await verify(engine, claim, await prove(context, claim, [(x + 1n) % q], known))).toBe(false);
  });

  test("a range proof prepared before the value is known verifies for each value, and for no other", async () => {
    const [min, max] = [2, 5];
    for (let value = min; value <= max; value++) {
      for (const encrypted of [value, max + 1]) {
        const draft = draftRange(group, random, min, max);
        const powers = await engine.exp(group, rangeJobs(group, h, draft));
        const claim = claimOf(group, encryptsOneOf(group, h, y, await pow(h, x + BigInt(encrypted)), min, max), "");
        const proof = finishRange(group, draft, powers, { value, nonce: x }, claim.challenge);
        expect(await verify(engine, claim, proof)).toBe(encrypted === value);
      }
    }
  });
});

test("a proof about a non-member fails, even where its equation holds", async () => {
  const group = groups.ffdhe2048;
  const claim = claimOf(group, [knowsLog(group.g, group.p - 32n)], "");
  let proof;
  // With an even challenge, the sign of -g^5 drops out.
  do proof = await prove(context, claim, [5n]);
  while (proof[0].challenge % 2n === 1n);
  expect(await verify(engine, claim, proof)).toBe(false);
});

test("transcripts that differ only in type or grouping hash differently", () => {
  const transcripts = [
    ["a", "b"],
    ["ab"],
    [["a"], "b"],
    [["a", "b"]],
    [97, "b"],
    [Uint8Array.of(97), "b"],
    [],
    [[]],
    [""],
  ];
  expect(new Set(transcripts.map((items) => hashTranscript(items).join())).size).toBe(transcripts.length);
});
