import { ristretto255_hasher } from "@noble/curves/ed25519.js";
import { p256_hasher } from "@noble/curves/nist.js";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../../test/support/seeded.js";
import { decrypt, encrypt, generateKey, multiplyCiphertexts } from "../elgamal.js";
import { demandMembers } from "../engine/engine.js";
import { unvalidatedGroup } from "../groups/modular.js";
import { groups } from "../groups/named.js";
import { bitLength } from "../integers.js";
import { range } from "../lists.js";
import { createEngine } from "../platform/node.js";
import { hashTranscript } from "../proofs/transcript.js";
import { generators } from "./generators.js";
import { hasherFor } from "./hash-to-curve.js";
import { shuffle } from "./prove.js";
import { shuffleDigest } from "./statement.js";
import { verifyShuffleOfMembers } from "./verify.js";

const engine = await createEngine();
const context = { engine, random: seededRandom("shuffle") };
afterAll(() => engine.close());
const group = groups.ffdhe2048;
const OTHERS = ["electionguard4096", "electionguard3072", "ristretto255", "p256"];
const hex = (bytes) => Buffer.from(bytes).toString("hex");

async function encrypted(group, size, width) {
  const secret = await generateKey(context, group, width);
  const key = secret.publicKey;
  let last = group.identity;
  const messages = range(size).map(() => range(width).map(() => (last = group.mul(last, group.g))));
  const inputs = await Promise.all(messages.map(async (own) => (await encrypt(context, key, own)).ciphertext));
  return { secret, key, messages, inputs };
}

async function shuffled(group, size, width, options) {
  const { secret, key, messages, inputs } = await encrypted(group, size, width);
  const { outputs, proof } = await shuffle(context, { key, inputs, purpose: "test" }, options);
  return { secret, messages, statement: { key, inputs, outputs, purpose: "test" }, proof };
}

test("the outputs are fresh encryptions of the same rows, with a proof that holds", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 1, max: 3 }),
      fc.boolean(),
      async (size, width, short) => {
        const { secret, messages, statement, proof } = await shuffled(group, size, width, { short });
        expect(await verifyShuffleOfMembers(engine, statement, proof)).toBe(true);
        const opened = await Promise.all(statement.outputs.map((each) => decrypt(engine, secret, each)));
        expect(opened.map(String).sort()).toEqual(messages.map(String).sort());
        expect(new Set([...statement.inputs, ...statement.outputs].map(({ alpha }) => alpha)).size).toBe(2 * size);
      },
    ),
    { numRuns: 6, examples: [[1, 1, true]] },
  ));

test("the order changes, the responses are as long as q, and progress reaches its end", async () => {
  const reports = [];
  const { secret, messages, statement, proof } = await shuffled(group, 12, 1, {
    short: true,
    onProgress: (...r) => reports.push(r),
  });
  expect(await Promise.all(statement.outputs.map((each) => decrypt(engine, secret, each)))).not.toEqual(messages);
  const responses = [...proof.s, ...proof.rows.flatMap(({ S, s }) => [S, s])];
  expect(Math.min(...responses.map(bitLength))).toBeGreaterThan(2020);
  expect(reports.at(-1)[0]).toBe(reports.at(-1)[1]);
});

/** Copies of `value` with each of its numbers changed in turn. An element stays a member. */
function* changes(group, value, key) {
  if (typeof value === "bigint" && ["S", "s"].includes(key)) yield (value + 1n) % group.q;
  else if (value.constructor === group.g.constructor) yield group.mul(value, group.g);
  else if (typeof value === "string") yield `${value}!`;
  else {
    for (const [name, item] of Object.entries(value).filter(([name]) => name !== "group")) {
      for (const changed of changes(group, item, Array.isArray(value) ? key : name)) {
        yield Array.isArray(value) ? value.with(Number(name), changed) : { ...value, [name]: changed };
      }
    }
  }
}

test.for(["ffdhe2048", "electionguard3072", "ristretto255"])(
  "in %s, changing any one number of the statement or the proof makes it fail",
  async (name) => {
    const group = groups[name];
    const { statement, proof } = await shuffled(group, 2, 2);
    const all = [...changes(group, { statement, proof })];
    expect(all).toHaveLength(2 + 2 * 6 + 1 + 2 * 5 + 6 + 4);
    const [first, second] = proof.rows;
    const others = [
      { ...proof, s: proof.s.with(0, proof.s[0] + group.q) },
      { ...proof, t: proof.t.slice(0, -1) },
      // These cancel in a batch without weights.
      {
        ...proof,
        rows: [
          { ...first, S: first.S + 1n },
          { ...second, S: second.S - 1n },
        ],
      },
    ];
    for (const changed of [...all, ...others.map((other) => ({ statement, proof: other }))]) {
      expect(await verifyShuffleOfMembers(engine, changed.statement, changed.proof)).toBe(false);
    }
  },
);

/** Lets the prover re-encrypt other ciphertexts than those that it hashes, so that only the equations can catch it. */
function twoFaced(shown, used) {
  return Object.assign([...used], { map: (...args) => shown.map(...args) });
}

describe.for(["ffdhe2048", ...OTHERS])("in %s", (name) => {
  const group = groups[name];
  const nothing = { alpha: group.identity, betas: [group.identity, group.identity] };

  test.for([
    ["duplicates a row", ([a, , c]) => [a, a, c]],
    ["moves a factor between rows", ([a, b, c]) => [multiplyCiphertexts(group, a, b), nothing, c]],
    [
      "swaps one column only",
      ([a, b, c]) => [{ ...a, betas: [a.betas[0], b.betas[1]] }, { ...b, betas: [b.betas[0], a.betas[1]] }, c],
    ],
    ["does nothing wrong", (rows) => rows, true],
  ])("a prover who %s", async ([, cheat, holds = false]) => {
    const { key, inputs } = await encrypted(group, 3, 2);
    const { outputs, proof } = await shuffle(context, { key, inputs: twoFaced(inputs, cheat(inputs)), purpose: "" });
    expect(await verifyShuffleOfMembers(engine, { key, inputs, outputs, purpose: "" }, proof)).toBe(holds);
  });
});

describe.for(OTHERS)("in %s", (name) => {
  const group = groups[name];
  const text = (elements) => elements.map(group.encode).join();
  const reread = (element) => group.decodeUnchecked(group.encode(element));
  const rereadRow = ({ alpha, betas }) => ({ alpha: reread(alpha), betas: betas.map(reread) });

  test.for([1, 8])(
    "%i rows, one of identities, keep their messages, with a proof that survives encoding",
    async (size) => {
      const { secret, key, messages, inputs } = await encrypted(group, size, 1);
      [inputs[0], messages[0]] = [{ alpha: group.identity, betas: [group.identity] }, [group.identity]];
      const reports = [];
      const onProgress = (...report) => reports.push(report);
      const { outputs, proof } = await shuffle(context, { key, inputs, purpose: "test" }, { onProgress });
      const rows = proof.rows.map((row) => ({ ...row, c: reread(row.c), C: reread(row.C), T: reread(row.T) }));
      const statement = { key, inputs: inputs.map(rereadRow), outputs: outputs.map(rereadRow), purpose: "test" };
      expect(await verifyShuffleOfMembers(engine, statement, { ...proof, rows, t: proof.t.map(reread) })).toBe(true);
      const opened = await Promise.all(outputs.map((each) => decrypt(engine, secret, each)));
      expect(opened.map(text).sort()).toEqual(messages.map(text).sort());
      expect(new Set([...inputs, ...outputs].map(({ alpha }) => group.encode(alpha))).size).toBe(2 * size);
      expect(reports.at(-1)[0]).toBe(reports.at(-1)[1]);
    },
  );

  test("short exponents are refused", async () => {
    await expect(shuffled(group, 1, 1, { short: true })).rejects.toThrow("Short exponents are for safe-prime groups");
  });

  test("the digest covers g", () => {
    const digestWith = (g) =>
      shuffleDigest({ key: { group: { ...group, g }, parts: [] }, inputs: [], outputs: [], purpose: "" }, []);
    expect(digestWith(reread(group.g))).toEqual(digestWith(group.g));
    expect(digestWith(group.inverse(group.g))).not.toEqual(digestWith(group.g));
  });
});

test("a seeded proof in a safe-prime group is the one that the released version makes", async () => {
  const seeded = { engine, random: seededRandom("fixed") };
  const { publicKey: key } = await generateKey(seeded, group);
  const inputs = [
    { alpha: 4n, betas: [9n] },
    { alpha: 16n, betas: [25n] },
  ];
  const { proof } = await shuffle(seeded, { key, inputs, purpose: "test" });
  expect(hex(hashTranscript(proof.s))).toBe("56a0b5bb1d9f0bb47282e278dd94fe208441495d8e7b2e886b20c9ac88c625e7");
});

/** The last 12 bytes of h, h_1 and h_2. */
const FIRST_GENERATORS = {
  ffdhe2048: ["a5593d20e284fb64419b2104", "753917f68a7211590e4e7b07", "66a51e34b11baf3d8d639a99"],
  ffdhe3072: ["b2eb1792495e45ec67f15207", "2ed3cd5c937377cac82779b5", "aee16ed227fd9c093fe0b33a"],
  ffdhe4096: ["60b976c47ba3a9f016b07a92", "f48f681c4db5b512ed4d83ce", "03db74b06e757c44875c2c6e"],
  ffdhe6144: ["a8336f23bc34f18e7dc9bb50", "2d4c60b4ff9f6b2d72fe25c7", "f6ef5bc4fb09826c2448fc5e"],
  ffdhe8192: ["257300a4858b45edc4a0dc70", "9ea8e0c84f78b2cd161f242c", "91096a2aa43d6cef01455f95"],
  electionguard4096: ["4802895de9fb55322ca40cf8", "663d0c4352ecbd7f50b5e96f", "98da73d706cce022d63fcfe7"],
  electionguard3072: ["6b13e51036b4754fae39b23d", "582e1e93a75e88e1534a6025", "a030b97830984f66d5845fc2"],
  ristretto255: ["66b1043cb349e4b556e7d66e", "9d9debf0c05a742367df4114", "fa5df360d777ef8f3ab7250e"],
  p256: ["88e897a2382db4994789f8b4", "f54777dcbd8e180dc6fccbc4", "bb3caf47f740403f0fe0373c"],
};

test.for(Object.entries(FIRST_GENERATORS))(
  "the generators of %s are fixed, different members",
  async ([name, first]) => {
    const group = groups[name];
    const all = await generators(engine, group, group.kind === "curve" ? 70 : 10);
    expect(all.slice(0, 3).map((h) => group.encode(h).slice(-24))).toEqual(first);
    await demandMembers(engine, group, all);
    expect(new Set([group.identity, group.g, ...all].map(group.encode)).size).toBe(all.length + 2);
  },
);

test.for([
  ["ristretto255", ristretto255_hasher, "ristretto255_XMD:SHA-512_R255MAP_RO_"],
  ["p256", p256_hasher, "P256_XMD:SHA-256_SSWU_RO_"],
])("the hash to %s agrees with noble's", ([name, reference, suite]) => {
  const messages = range(40).map((i) => hashTranscript(i));
  const DST = `ostrakon-shuffle-generators-2-with-${suite}`;
  expect(messages.map(hasherFor(name)).map(groups[name].encode)).toEqual(
    messages.map((message) => reference.hashToCurve(message, { DST }).toHex()),
  );
});

/** The engine, and a list of the sizes of the batches that it is given. */
function counting() {
  const sizes = [];
  return [{ exp: (group, jobs, options) => (sizes.push(jobs.length), engine.exp(group, jobs, options)) }, sizes];
}

test("generators are made once, until another group takes their place", async () => {
  const [counted, sizes] = counting();
  const upTo = (count) => generators(counted, groups.electionguard3072, count);
  await generators(engine, groups.p256, 0);
  (await upTo(2)).fill(1n);
  const extended = await upTo(4);
  expect(await upTo(1)).toEqual(extended.slice(0, 2));
  await generators(engine, groups.p256, 0);
  expect(await upTo(4)).toEqual(extended);
  expect(sizes).toEqual([3, 2, 0, 5]);
});

test("no more than 65,536 generators are kept", async () => {
  const sizes = [];
  const echo = { exp: async (_, jobs) => (sizes.push(jobs.length), jobs.map(({ base }) => base)) };
  const small = unvalidatedGroup("small", { p: 2n ** 61n - 1n, q: 1321n, g: 2n }, "other");
  for (let i = 0; i < 2; i++) await generators(echo, small, 2 ** 16);
  expect(sizes).toEqual([2 ** 16 + 1, 1]);
});

test("a generator that is the identity, and a curve without a standard hash, are refused", async () => {
  const tiny = unvalidatedGroup("tiny", { p: 2n ** 61n - 1n, q: 3n, g: 2n }, "other");
  await expect(generators(engine, tiny, 20)).rejects.toThrow("generator in tiny is the identity");
  await expect(generators(engine, groups.p28224, 1)).rejects.toThrow("p28224 has none");
});
