/** Swiss Post's proofs are the same sigma protocol with another hash, so they test the verifier from outside. */
import { createHash } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { readVectors, vectorsFolder } from "../../../test/support/vectors.js";
import { encrypt } from "../elgamal.js";
import { divide } from "../groups/group.js";
import { unvalidatedGroup } from "../groups/modular.js";
import { byteLength, fromBytes, toBytes } from "../integers.js";
import { createEngine } from "../platform/node.js";
import { verify } from "./sigma.js";
import { decryptsTo, knowsLog, power, samePlaintext } from "./statements.js";

const engine = await createEngine();
afterAll(() => engine.close());

function recursiveHash(value) {
  const tagged = (tag, ...bodies) =>
    createHash("sha3-256")
      .update(Buffer.concat([Buffer.of(tag), ...bodies]))
      .digest();
  if (value instanceof Uint8Array) return tagged(0, value);
  if (typeof value === "bigint") return tagged(1, toBytes(value, Math.max(1, byteLength(value))));
  return typeof value === "string" ? tagged(2, Buffer.from(value)) : tagged(3, ...value.map(recursiveHash));
}

const casesIn = (name) =>
  JSON.parse(JSON.stringify(readVectors(`swisspost/${name}.json`)), (_, value) =>
    typeof value === "string" && value.startsWith("0x") ? BigInt(value) : value,
  ).map((each) => ({ ...each, group: unvalidatedGroup("Swiss Post's", each.context, "none") }));

const ciphertextOf = ({ gamma, phis }) => ({ alpha: gamma, betas: phis });

/** For each file: the statement, then what their hash covers besides p and q. */
const PROOFS = {
  "verify-schnorr": ({ g }, { statement: y }) => ({ statement: knowsLog(g, y), f: [g], y, aux: ["SchnorrProof"] }),
  "verify-exponentiation": (_, { bases, statement: y }) => ({
    statement: bases.map((base, i) => power(base, y[i])),
    f: [bases],
    y,
    aux: ["ExponentiationProof"],
  }),
  "verify-plaintext-equality": (group, { upper_c: c, upper_c_prime: d, h, h_prime }) => ({
    statement: samePlaintext({ group, parts: [h] }, ciphertextOf(c), { group, parts: [h_prime] }, ciphertextOf(d)),
    f: [group.g, h, h_prime],
    y: [c.gamma, d.gamma, divide(group, c.phis[0], d.phis[0])],
    aux: ["PlaintextEqualityProof", c.phis[0], d.phis[0]],
  }),
  "verify-decryption": (group, { ciphertext: c, public_key: parts, message }) => ({
    statement: decryptsTo({ group, parts }, ciphertextOf(c), message),
    f: [group.g, c.gamma],
    y: [...parts.slice(0, message.length), ...message.map((m, i) => divide(group, c.phis[i], m))],
    aux: ["DecryptionProof", c.phis, message],
  }),
};

describe.skipIf(!vectorsFolder)("Swiss Post's vectors", () => {
  test.for(Object.keys(PROOFS))("%s", async (name) => {
    const cases = casesIn(name);
    expect(cases.length).toBeGreaterThan(1);
    for (const { group, input, output } of cases) {
      const { statement, f, y, aux } = PROOFS[name](group, input);
      const strings = input.additional_information ?? input.i_aux;
      const hashed = (c) => [
        [group.p, group.q, ...f],
        y,
        Array.isArray(y) ? c : c[0],
        strings.length ? [...aux, strings] : aux,
      ];
      // Their response is u + e * x, and ours u - c * x.
      const claim = { group, statements: [statement], challenge: (c) => -fromBytes(recursiveHash(hashed(c))) };
      const proofWith = (e) => [{ challenge: group.q - e, responses: [input.proof.z].flat() }];
      expect(String(await verify(engine, claim, proofWith(input.proof.e)))).toBe(Object.values(output)[0]);
      expect(await verify(engine, claim, proofWith(input.proof.e + 1n))).toBe(false);
    }
  });

  test("multi-key ElGamal", async () => {
    const cases = casesIn("get-ciphertext");
    expect(cases).toHaveLength(2);
    for (const { group, input, output } of cases) {
      const context = { engine, random: { below: () => input.r } };
      const { ciphertext } = await encrypt(context, { group, parts: input.bold_pk }, input.bold_m);
      expect(ciphertext).toEqual(ciphertextOf(output));
    }
  });
});
