import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { rememberPowers } from "../../../test/support/remembering.js";
import { seededRandom } from "../../../test/support/seeded.js";
import { encrypt, generateKey } from "../elgamal.js";
import { groups } from "../groups/named.js";
import { bitLength } from "../integers.js";
import { Calculator } from "../kernels/calculator.js";
import { createEngine } from "../platform/node.js";
import { claimOf } from "./claim.js";
import { draftRange, finishRange, rangeJobs } from "./prepared-range.js";
import { prove, verify } from "./sigma.js";
import { allOf, decryptsTo, encryptsOneOf, equalLogs, knowsLog, power, samePlaintext } from "./statements.js";
import { hashTranscript } from "./transcript.js";

// An altered proof shares most of its powers with the true one.
afterAll(rememberPowers(Calculator));
const engine = await createEngine({ threads: 0 });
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

/** For each kind of proof: its statements as a function of its public elements, those elements, and the witnesses. */
async function kindsOf(group, [x, r]) {
  const { g, q } = group;
  const pow = async (base, exponent) => (await engine.exp(group, [{ base, exponent }]))[0];
  const [h, f, m] = await Promise.all([1, 2, 3].map(() => pow(g, random.below(q))));
  const [gx, hx, gr, fr, grx] = await Promise.all([pow(g, x), pow(h, x), pow(g, r), pow(f, r), pow(g, (r * x) % q)]);
  const key = (part) => ({ group, parts: [part] });
  const sealed = (alpha, beta) => ({ alpha, betas: [beta] });
  const pedersen = (a, b, c) => [
    {
      terms: [a, b].map((base, witness) => ({ base, witness })),
      image: [{ base: c, exponent: 1n }],
    },
  ];
  return {
    Schnorr: [(e) => [knowsLog(...e)], [g, gx], [x]],
    "Chaum-Pedersen": [(e) => [equalLogs(...e)], [g, gx, h, hx], [x]],
    range: [(e) => encryptsOneOf(group, ...e, 0, 2), [h, gx, group.mul(hx, h)], [x], 1],
    "plaintext equality": [
      (e) => [samePlaintext(key(e[0]), sealed(e[1], e[2]), key(e[3]), sealed(e[4], e[5]))],
      [h, gx, group.mul(hx, m), f, gr, group.mul(fr, m)],
      [x, r],
    ],
    decryption: [(e) => [decryptsTo(key(e[0]), sealed(e[1], e[2]), [e[3]])], [gx, gr, group.mul(grx, m), m], [x]],
    AND: [(e) => [allOf(knowsLog(e[0], e[1]), knowsLog(e[2], e[3]))], [h, hx, f, fr], [x, r]],
    OR: [(e) => [knowsLog(e[0], e[1]), knowsLog(e[2], e[3])], [h, m, f, fr], [r], 1],
    "one's own": [(e) => [pedersen(...e)], [h, f, group.mul(hx, fr)], [x, r]],
  };
}

const KINDS = ["Schnorr", "Chaum-Pedersen", "range", "plaintext equality", "decryption", "AND", "OR", "one's own"];
const SETTINGS = [
  ...["ffdhe2048", "electionguard3072", "ristretto255", "p256", "p28224"].map((name) => [name, undefined]),
  ["ffdhe2048", [256, 256]],
  ["p256", [64, 64]],
];

describe.for(SETTINGS)("%s, with witnesses of %j bits", ([name, bits]) => {
  const group = groups[name];
  const witness = fc.bigInt(1n, (bits ? 1n << BigInt(bits[0]) : group.q) - 2n);

  test.for(KINDS)("a %s proof holds, and fails if any one input changes", (kind) =>
    fc.assert(
      fc.asyncProperty(witness, witness, fc.bigInt(1n, group.q - 1n), async (x, r, offset) => {
        const [statements, elements, witnesses, known] = (await kindsOf(group, [x, r]))[kind];
        const claimFor = (own, purpose = "purpose") => claimOf(group, statements(own), purpose, bits);
        const claim = claimFor(elements);
        const proof = await prove(context, claim, witnesses, known);
        expect(await verify(engine, claim, proof)).toBe(true);

        const [factor] = await engine.exp(group, [{ base: group.g, exponent: offset }]);
        const otherClaims = [
          claimFor(elements, "another purpose"),
          claimOf(group, statements(elements), "purpose", bits ? undefined : [4096, 4096]),
          ...elements.map((element, i) => claimFor(elements.with(i, group.mul(element, factor)))),
        ];
        for (const other of otherClaims) expect(await verify(engine, other, proof)).toBe(false);
        for (const other of alterations(proof, group.q)) expect(await verify(engine, claim, other)).toBe(false);
        for (const wrong of witnesses.map((each, w) => witnesses.with(w, each + 1n))) {
          expect(await verify(engine, claim, await prove(context, claim, wrong, known))).toBe(false);
        }
      }),
      { numRuns: name === "electionguard3072" || bits ? 2 : 1, endOnFailure: true },
    ),
  );
});

describe("a short-exponent proof", async () => {
  const group = groups.ffdhe2048;
  const x = random.bigint(256);
  const [y] = await engine.exp(group, [{ base: group.g, exponent: x }]);

  test("has responses as long as witness and challenge with 128 bits to spare, on both sides of an OR", async () => {
    for (const known of [0, 1]) {
      const statements = [knowsLog(group.g, 9n), knowsLog(group.g, 9n)].with(known, knowsLog(group.g, y));
      for (const { challenge, responses } of await prove(context, claimOf(group, statements, "", [256]), [x], known)) {
        expect(bitLength(challenge)).toBeCloseTo(250, -1.2);
        expect(bitLength(responses[0])).toBeCloseTo(634, -1.2);
      }
    }
  });

  test("cuts a long challenge, which its nonce would not cover", async () => {
    const claim = { ...claimOf(group, [knowsLog(group.g, y)], "", [256]), challenge: () => group.q - 1n };
    const [{ challenge }] = await prove(context, claim, [x]);
    expect(challenge).toBe(BigInt.asUintN(256, group.q - 1n));
  });

  test("refuses a longer witness", () =>
    expect(prove(context, claimOf(group, [knowsLog(group.g, y)], "", [128]), [x])).rejects.toThrow("longer"));
});

test("a statement that skips a witness is refused", () => {
  const { g } = groups.p256;
  for (const statements of [[], [[]], [[power(g, g, 1)]], [[power(g, g, -1)]], [[power(g, g, 0.5)]]]) {
    expect(() => claimOf(groups.p256, statements, "")).toThrow("without a gap");
  }
});

test("a decryption to a negated or zero message fails, although its quotient may be right", async () => {
  const group = groups.ffdhe2048;
  const key = await generateKey(context, group);
  const { alpha, betas } = (await encrypt(context, key.publicKey, [9n])).ciphertext;
  for (const [beta, message, holds] of [
    [betas[0], 9n, true],
    [group.p - betas[0], group.p - 9n, false],
  ]) {
    const claim = claimOf(group, [decryptsTo(key.publicKey, { alpha, betas: [beta] }, [message])], "");
    const bare = { ...claim, statements: [claim.statements[0].map(({ terms, image }) => ({ terms, image }))] };
    expect(await verify(engine, claim, await prove(context, bare, key.exponents))).toBe(holds);
  }
  const zero = claimOf(group, [decryptsTo(key.publicKey, { alpha, betas }, [0n])], "");
  expect(await verify(engine, zero, [{ challenge: 1n, responses: [1n] }])).toBe(false);
});

describe.for([groups.ffdhe2048, groups.electionguard3072, groups.ristretto255, groups.p256])("$name", async (group) => {
  const { g, q } = group;
  const pow = async (base, exponent) => (await engine.exp(group, [{ base, exponent: exponent % q }]))[0];
  const x = random.below(q);
  const [h, y] = [await pow(g, random.below(q)), await pow(g, x)];

  test.for([[2, 3, 4, 5], [0, 1, 3], [1]])(
    "a proof prepared for %j verifies for each value, and for no other",
    async (values) => {
      for (const value of values) {
        for (const encrypted of [value, values.includes(2) ? 6 : 2]) {
          const draft = draftRange(group, random, values);
          const powers = await engine.exp(group, rangeJobs(group, h, draft));
          const beta = await pow(h, x + BigInt(encrypted));
          const claim = claimOf(
            group,
            values.flatMap((own) => encryptsOneOf(group, h, y, beta, own, own)),
            "",
          );
          const proof = finishRange(group, draft, powers, { value, nonce: x }, claim.challenge);
          expect(await verify(engine, claim, proof)).toBe(encrypted === value);
        }
      }
    },
  );
});

test("a proof about a non-member fails, even where its equation holds", async () => {
  const group = groups.ffdhe2048;
  const claim = claimOf(group, [knowsLog(group.g, group.p - 32n)], "");
  let proof;
  // With an even challenge, the sign of -g^5 drops out.
  do proof = await prove(context, { ...claim, statements: [knowsLog(group.g, 32n)] }, [5n]);
  while (proof[0].challenge % 2n === 1n);
  expect(await verify(engine, claim, proof)).toBe(false);
  await expect(prove(context, claim, [5n])).rejects.toThrow("not a member");
});

test("a proof of any other shape fails", () => {
  const { g } = groups.p256;
  const claim = claimOf(groups.p256, [knowsLog(g, g)], "");
  const part = fc.record({ challenge: fc.anything(), responses: fc.oneof(fc.anything(), fc.tuple(fc.anything())) });
  return fc.assert(
    fc.asyncProperty(fc.oneof(fc.anything(), fc.tuple(fc.oneof(fc.anything(), part))), async (proof) => {
      expect(await verify(engine, claim, proof)).toBe(false);
    }),
    { numRuns: 200 },
  );
});

test("statements under keys that would make them meaningless are refused", () => {
  const group = groups.ffdhe2048;
  const sealed = { alpha: 4n, betas: [4n] };
  const otherGenerator = { group: { ...group, g: 4n }, parts: [9n] };
  expect(() => samePlaintext({ group, parts: [9n] }, sealed, otherGenerator, sealed)).toThrow("groups differ");
  expect(() => encryptsOneOf(group, 1n, 4n, 1n, 0, 1)).toThrow("every number");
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
    ["\ud800"],
    ["\ud801"],
    ["\ufffd"],
    ['"\\ud800"'],
  ];
  expect(new Set(transcripts.map((items) => hashTranscript(items).join())).size).toBe(transcripts.length);
});
