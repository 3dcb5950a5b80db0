/**
 * A published record, checked by the ElectionGuard Design Specification 2.1.0 with its hashes and proofs written out afresh.
 * Each hash's input has the length that section 5.5 gives it. Numbers in brackets are equations.
 */
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groups, hashTranscript, range } from "@ostrakon/crypto-lib";
import { setUp } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { sealShares } from "../../election/protocol/dist/ceremony/shares.js";
import { localEngine } from "../support/jobs.js";
import { referencePower } from "../support/reference.js";
import { seededRandom } from "../support/seeded.js";

const { p, q, g } = groups.electionguard4096;
const record = readFileSync(new URL("../../docs/vectors/homomorphic-electionguard4096.jsonl", import.meta.url), "utf8");
const entries = record.trim().split("\n").map(JSON.parse);
const all = (kind) => entries.filter((entry) => entry.kind === kind).map(({ body }) => body);

const number = (hex) => BigInt(`0x${hex}`);
const b = (value, length) => Buffer.from(value.toString(16).padStart(2 * length, "0"), "hex");
const [small, large] = [(value) => b(value, 4), (value) => b(value, 512)];
const power = (base, exponent) => referencePower(base, ((exponent % q) + q) % q, p);
const product = (values) => values.reduce((x, y) => (x * y) % p, 1n);

function H(key, length, separator, ...parts) {
  const input = Buffer.concat([b(separator, 1), ...parts.flat()]);
  expect(input).toHaveLength(length);
  return createHmac("sha256", key).update(input).digest();
}
const Hq = (...inputs) => number(H(...inputs).toString("hex")) % q;

const [manifest] = all("manifest");
const [key] = all("guardian-key");
const [K, Khat] = key.commitments.map(([first]) => number(first));
const kappa = number(key.kappa);
const file = Buffer.from(canonicalJson(manifest));
const HP = H(Buffer.from("v2.1.0".padEnd(32, "\0")), 1065, 0, large(p), b(q, 32), large(g), small(1), small(1));
const HB = H(HP, 5 + file.length, 0x01, small(file.length), file);
const HE = H(HB, 1025, 0x14, large(K), large(Khat));

const voters = all("roll").flatMap(({ added }) => added.map((voter) => ({ ...voter, keys: [voter.credential.key] })));
for (const { voter, credential } of all("roll").flatMap(({ replaced }) => replaced)) {
  voters[voter - 1].keys.push(credential.key);
}
const ballots = all("ballot").map((ballot) => {
  const voter = voters.find(({ keys }) => keys.includes(ballot.credential));
  const { contests } = manifest.voterGroups.find(({ id }) => id === voter.group);
  const indices = manifest.contests.flatMap(({ id }, i) => (contests.includes(id) ? [i + 1] : []));
  const identifier = hashTranscript(["ostrakon ballot identifier 1", ballot.credential, ballot.salt]);
  return { ...ballot, voter, indices, HI: H(HE, 33, 0x20, identifier) };
});

test("verifications 1 to 4, and the guardians' record (27)", () => {
  ["pk_vote", "pk_data"].forEach((label, i) => {
    const images = [[K, Khat][i], kappa];
    const [c, ...v] = key.proofs[i][0].map(number);
    const h = images.map((image, j) => product([power(g, v[j]), power(image, c)]));
    expect(Hq(HP, 12 + 4 * 512, 0x10, Buffer.from(label), small(1), [...images, ...h].map(large))).toBe(c);
  });
  const HG = H(HB, 1 + 5 * 512, 0x13, [K, Khat, K, Khat, kappa].map(large));
  expect(all("guardian-confirmation")).toMatchObject([
    { fingerprint: HE.toString("hex"), ceremony: digestOf([HG.toString("hex"), all("guardians")[0].keys]) },
  ]);
});

test("a share is encrypted and proved by (15) to (23)", async () => {
  const [zeta, shares] = [12345n, [5n, q - 1n]];
  const route = { from: 3, to: 2, kappa: power(g, zeta) };
  const context = { engine: localEngine, random: seededRandom("share") };
  const { alpha, masked, proof } = await sealShares(context, setUp(manifest), route, shares);
  const [il, C1] = [[small(3), small(2)], Buffer.from(masked, "hex")];

  const [{ challenge, responses }] = proof;
  const gamma = product([power(g, responses[0]), power(alpha, challenge)]);
  expect(Hq(HP, 1097, 0x12, il, large(gamma), large(alpha), C1)).toBe(challenge);

  const secret = H(HP, 1545, 0x11, il, [route.kappa, alpha, power(alpha, zeta)].map(large));
  const pads = [1, 2].map((i) => H(secret, 39, i, Buffer.from("share_enc_keys\0share_encrypt"), il, b(512, 2)));
  const opened = Buffer.concat(pads).map((byte, i) => byte ^ C1[i]);
  expect(opened).toEqual(Buffer.concat(shares.map((share) => b(share, 32))));
});

function expectInRange(HI, indices, [alpha, beta], proof, min) {
  const pairs = proof.map((pair) => pair.map(number));
  const commitments = pairs.flatMap(([c, v], j) => [
    product([power(g, v), power(alpha, c)]),
    product([power(K, v - BigInt(min + j) * c), power(beta, c)]),
  ]);
  const length = 1 + 4 * indices.length + (2 * pairs.length + 2) * 512;
  const c = Hq(HI, length, 0x24, indices.map(small), [alpha, beta, ...commitments].map(large));
  expect(pairs.reduce((sum, [each]) => sum + each, 0n) % q).toBe(c);
}

test("verifications 5 to 8", () => {
  expect(ballots.length).toBeGreaterThan(1);
  for (const { content, indices, HI, tracker } of ballots) {
    const chi = content.map(({ options, proof }, i) => {
      const l = indices[i];
      const { choose, options: listed } = manifest.contests[l - 1];
      const pairs = options.map(({ alpha, beta }) => [number(alpha), number(beta)]);
      pairs.forEach((pair, j) => expectInRange(HI, [l, j + 1], pair, options[j].proof, 0));
      const counted = pairs.flatMap((pair, j) => Array(listed[j].blank ? choose.max : 1).fill(pair));
      const sum = range(2).map((part) => product(counted.map((pair) => pair[part])));
      expectInRange(HI, [l], sum, proof, choose.min);
      return H(HI, 5 + 2 * pairs.length * 512, 0x28, small(l), pairs.flat().map(large));
    });
    const HDI = H(HE, 5, 0x2a, small(0));
    expect(H(HI, 37 + 32 * chi.length, 0x29, chi, small(0), HDI).toString("hex")).toBe(tracker);
  }
});

test("verifications 9 to 11, and the guardian's commitment (88)", () => {
  const last = [...new Map(ballots.map((ballot) => [ballot.voter, ballot])).values()];
  const [[{ counts, proofs }], [committed], [revealed]] = ["result", "commitment", "reveal"].map(all);
  const places = manifest.contests.flatMap(({ id, options }, i) =>
    options.map((option, j) => ({ l: i + 1, j: j + 1, t: counts[id][option.id] })),
  );
  expect(places).toHaveLength(proofs.length);
  places.forEach(({ l, j, t }, place) => {
    const own = last.filter(({ indices }) => indices.includes(l));
    const [A, B] = ["alpha", "beta"].map((part) =>
      product(
        own.map(({ content, indices, voter }) =>
          power(number(content[indices.indexOf(l)].options[j - 1][part]), BigInt(voter.weight)),
        ),
      ),
    );
    const M = product([B, power(K, BigInt(-t))]);
    const [c, v] = proofs[place][0].map(number);
    const commitments = [product([power(g, v), power(K, c)]), product([power(A, v), power(M, c)])];
    expect(Hq(HE, 2569, 0x31, small(l), small(j), [A, B, ...commitments, M].map(large))).toBe(c);

    const part = ["a", "b", "M"].map((name) => number(revealed.items[place][name]));
    const d = H(HE, 2577 + 4, 0x30, [l, j, 1].map(small), [A, B, ...part].map(large), small(1), small(1));
    expect(d.toString("hex")).toBe(committed.items[place]);
  });
});
