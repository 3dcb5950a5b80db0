import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "../../../test/support/seeded.js";
import { decrypt, encrypt, generateKey, multiplyCiphertexts } from "../elgamal.js";
import { groups } from "../groups/named.js";
import { bitLength } from "../integers.js";
import { jacobiVartime } from "../jacobi.js";
import { range } from "../lists.js";
import { createEngine } from "../platform/node.js";
import { shuffle } from "./prove.js";
import { generators } from "./statement.js";
import { verifyShuffleOfMembers } from "./verify.js";

const engine = await createEngine();
const context = { engine, random: seededRandom("shuffle") };
afterAll(() => engine.close());
const group = groups.ffdhe2048;

async function encrypted(size, width) {
  const secret = await generateKey(context, group, width);
  const key = secret.publicKey;
  const messages = range(size).map((i) => range(width).map((j) => BigInt(2 + i * width + j) ** 2n));
  const inputs = await Promise.all(messages.map(async (own) => (await encrypt(context, key, own)).ciphertext));
  return { secret, key, messages, inputs };
}

async function shuffled(size, width, options) {
  const { secret, key, messages, inputs } = await encrypted(size, width);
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
        const { secret, messages, statement, proof } = await shuffled(size, width, { short });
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
  const { secret, messages, statement, proof } = await shuffled(12, 1, {
    short: true,
    onProgress: (...r) => reports.push(r),
  });
  expect(await Promise.all(statement.outputs.map((each) => decrypt(engine, secret, each)))).not.toEqual(messages);
  const responses = [...proof.s, ...proof.rows.flatMap(({ S, s }) => [S, s])];
  expect(Math.min(...responses.map(bitLength))).toBeGreaterThan(2020);
  expect(reports.at(-1)[0]).toBe(reports.at(-1)[1]);
});

/** Copies of `value` with each of its numbers changed in turn. An element stays a member. */
function* changes(value, key) {
  if (typeof value === "bigint") yield ["S", "s"].includes(key) ? (value + 1n) % group.q : group.mul(value, 4n);
  else if (typeof value === "string") yield `${value}!`;
  else {
    for (const [name, item] of Object.entries(value).filter(([name]) => name !== "group")) {
      for (const changed of changes(item, Array.isArray(value) ? key : name)) {
        yield Array.isArray(value) ? value.with(Number(name), changed) : { ...value, [name]: changed };
      }
    }
  }
}

test("changing any one number of the statement or the proof makes it fail", async () => {
  const { statement, proof } = await shuffled(2, 2);
  const all = [...changes({ statement, proof })];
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
});

/** Lets the prover re-encrypt other ciphertexts than those that it hashes, so that only the equations can catch it. */
function twoFaced(shown, used) {
  return Object.assign([...used], { map: (...args) => shown.map(...args) });
}

test.for([
  ["duplicates a row", ([a, , c]) => [a, a, c]],
  ["moves a factor between rows", ([a, b, c]) => [multiplyCiphertexts(group, a, b), { alpha: 1n, betas: [1n, 1n] }, c]],
  [
    "swaps one column only",
    ([a, b, c]) => [{ ...a, betas: [a.betas[0], b.betas[1]] }, { ...b, betas: [b.betas[0], a.betas[1]] }, c],
  ],
  ["does nothing wrong", (rows) => rows, true],
])("a prover who %s", async ([, cheat, holds = false]) => {
  const { key, inputs } = await encrypted(3, 2);
  const { outputs, proof } = await shuffle(context, { key, inputs: twoFaced(inputs, cheat(inputs)), purpose: "" });
  expect(await verifyShuffleOfMembers(engine, { key, inputs, outputs, purpose: "" }, proof)).toBe(holds);
});

test("the generators are different members, in safe-prime groups only", () => {
  const all = generators(group, 50);
  expect(new Set(all.filter((h) => jacobiVartime(h, group.p) === 1 && bitLength(h) > 2000)).size).toBe(51);
  expect(() => generators(groups.electionguard3072, 1)).toThrow("safe-prime");
});
