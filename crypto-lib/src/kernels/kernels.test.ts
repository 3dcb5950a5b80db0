import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { laneAddons } from "../../../test/lanes/variants.js";
import { kernels } from "../../../test/support/kernels.js";
import { referencePower } from "../../../test/support/reference.js";
import { seededRandom } from "../../../test/support/seeded.js";
import { fromHex, readVectors, vectorsFolder } from "../../../test/support/vectors.js";
import { groups } from "../groups/named.js";
import { bitLength, mod } from "../integers.js";
import { range } from "../lists.js";
import { nativeKernel } from "../platform/node-lanes.js";
import { createPool } from "../platform/node.js";
import { Pool } from "../pool/pool.js";

/** Numbers below 2^bits: any, or made of long runs of ones and zeros, which push carries and limb sums furthest. */
const below = (bits) =>
  fc.oneof(
    fc.bigInt(0n, 2n ** BigInt(bits) - 1n),
    fc.constantFrom(0n, 1n, 2n ** BigInt(bits) - 1n, 2n ** BigInt(bits - 1)),
    fc.array(fc.nat(bits), { maxLength: 6 }).map((ends) => ends.reduce((x, end) => x ^ (2n ** BigInt(end) - 1n), 0n)),
  );

const sizes = fc.oneof(
  fc.integer({ min: 1, max: 700 }),
  fc.constantFrom(48, 50, 64, 198, 199, 200, 1024, 1100, 1150, 1200, 2048),
);

const batches = fc.tuple(sizes, fc.integer({ min: 1, max: 300 })).chain(([size, bits]) =>
  fc
    .record({
      modulus: below(size),
      odd: fc.nat(4),
      bases: fc.array(fc.oneof(below(size), fc.constant(-1n)), { minLength: 1, maxLength: 9 }),
      picks: fc.array(fc.tuple(fc.nat(8), below(bits)), { minLength: 1, maxLength: 41, size: "max" }),
      secretBases: fc.boolean(),
      secretExponents: fc.boolean(),
    })
    .map(({ modulus, odd, bases, picks, ...secrecy }) => {
      const domain = odd > 0 ? modulus | 1n : modulus + 1n;
      const jobs = picks.map(([pick, exponent]) => ({ base: mod(bases[pick % bases.length], domain), exponent }));
      return { domain, jobs, bits, ...secrecy };
    }),
);

const references = new Map();

/** Every kernel gets the same batches, so the reference computes each power once. */
const expected = ({ domain, jobs }) =>
  jobs.map(({ base, exponent }) => {
    const key = [base, exponent, domain].map((value) => value.toString(16)).join();
    if (!references.has(key)) references.set(key, referencePower(base, exponent, domain));
    return references.get(key);
  });

const poolOn = (addon) =>
  Pool.start({ cores: 0, loadKernels: async () => ({ native: () => nativeKernel(addon) }) }, { kernel: "native" });

const contenders = kernels.flatMap(({ kernel, skip }) =>
  kernel === "native" && !skip
    ? laneAddons.map(({ name, load }) => ({ name, kernel, skip, open: () => poolOn(load()) }))
    : [{ name: kernel, kernel, skip, open: () => createPool({ kernel, threads: 1 }) }],
);

describe.for(contenders)("$name", ({ kernel, skip, open }) => {
  const it = test.skipIf(skip);
  const random = seededRandom("kernels");
  let pool;
  beforeAll(async () => {
    if (!skip) pool = await open();
  });
  afterAll(() => pool?.close());

  async function agrees(batch) {
    const powers = expected(batch);
    expect(await pool.powers(batch)).toEqual(powers);
    expect(await pool.product(batch)).toBe(powers.reduce((a, b) => (a * b) % batch.domain));
  }

  it("is the kernel that was asked for", () => expect(pool.kernel).toBe(kernel));

  it("agrees with the reference on powers and products", () =>
    fc.assert(fc.asyncProperty(batches, agrees), { numRuns: 150 }));

  it("agrees at the extremes of every large size", async () => {
    for (const size of [1486, 1487, 3072, 3109, 4096, 5840, 5841, 6144, 8191, 8192]) {
      const top = 2n ** BigInt(size);
      for (const domain of [top - 1n, top / 2n + 1n, random.bigint(size) | (top / 2n) | 1n]) {
        const bases = [domain - 1n, domain - 2n, top / 2n - 1n, domain / 3n, random.below(domain)];
        const jobs = bases.map((base) => ({ base, exponent: random.bigint(12) }));
        await agrees({ domain, jobs, bits: 12, secretBases: true, secretExponents: true });
      }
    }
  });

  it("agrees in every named group", async () => {
    for (const { p, g } of Object.values(groups).filter(({ kind }) => kind === "modular")) {
      const jobs = [g, p - 1n, random.below(p)].map((base) => ({ base, exponent: random.bigint(40) }));
      await agrees({ domain: p, jobs, bits: 40, secretBases: false, secretExponents: true });
    }
  });

  it("agrees as tables are built, reused and outgrown", async () => {
    const domain = random.bigint(256) | 1n;
    const base = random.below(domain);
    for (const [count, bits, secretExponents] of [
      [301, 90, true],
      [1, 90, true],
      [3, 70, true],
      [2, 120, true],
      [1501, 64, false],
      [3, 50, false],
    ]) {
      const jobs = range(count).map(() => ({ base, exponent: random.bigint(bits) }));
      await agrees({ domain, jobs, bits, secretBases: false, secretExponents });
    }
  });

  test.skipIf(skip || !vectorsFolder)("gives BoringSSL's results", async () => {
    const vectors = readVectors("modexp-boringssl.json");
    expect(vectors).toHaveLength(110);
    for (const vector of vectors) {
      const [b, exponent, domain, r] = [vector.b, vector.e, vector.m, vector.r].map(fromHex);
      // The native kernel gives a lone power to GMP.
      const jobs = Array(kernel === "native" ? 2 : 1).fill({ base: mod(b, domain), exponent });
      const batch = { domain, jobs, bits: Math.max(1, bitLength(exponent)) };
      // jsbn is slow, and has one way to raise a base, secret or not.
      for (const secret of kernel === "jsbn" ? [true] : [true, false]) {
        expect(await pool.powers({ ...batch, secretBases: secret, secretExponents: secret })).toEqual(
          jobs.map(() => r),
        );
      }
    }
  });
});
