import { checkPrimeSync, createECDH, getDiffieHellman } from "node:crypto";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { referencePower } from "../../../test/support/reference.js";
import { fromHex, readVectors, vectorsFolder } from "../../../test/support/vectors.js";
import { jacobiVartime } from "../jacobi.js";
import { createEngine } from "../platform/node.js";
import { customGroup } from "./custom.js";
import { decodeScalar, inverses } from "./group.js";
import { unvalidatedGroup } from "./modular.js";
import { groups } from "./named.js";
import { smallPrimes } from "./small-primes.js";

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.close());

describe.for(Object.values(groups))("$name", (group) => {
  const { g, q, identity } = group;

  test("has a generator of order q", async () => {
    const [inverse] = await engine.exp(group, [{ base: g, exponent: q - 1n }], { untrusted: [g] });
    expect(group.equals(group.mul(inverse, g), identity)).toBe(true);
    expect(group.equals(g, identity)).toBe(false);
  });

  test("decodes its own encodings and no other spelling", () => {
    const element = group.inverse(group.mul(g, g));
    const hex = group.encode(element);
    expect(group.equals(group.decodeUnchecked(hex), element)).toBe(true);
    for (const other of [hex.toUpperCase(), `00${hex}`, hex.slice(2), "", "ff".repeat(group.elementBytes)]) {
      expect(group.decodeUnchecked(other)).toBeUndefined();
    }
    expect(decodeScalar(group, q.toString(16).padStart(2 * group.scalarBytes, "0"))).toBeUndefined();
  });

  test("inverts many elements at once", () => {
    const elements = [g, identity, group.mul(g, g)];
    const products = inverses(group, elements).map((inverse, i) => group.encode(group.mul(inverse, elements[i])));
    expect(products).toEqual(Array(3).fill(group.encode(identity)));
  });
});

test.for(["electionguard3072", "electionguard4096"])(
  "%s has a prime cofactor, as the batch check assumes",
  async (name) => {
    const { p, q } = groups[name];
    expect((p - 1n) % (2n * q)).toBe(0n);
    // Solovay and Strassen's test, which a composite passes with a chance of 2^-40 at most. OpenSSL's takes far longer.
    const n = (p - 1n) / (2n * q);
    const jobs = fc.sample(fc.noBias(fc.bigInt(2n, n - 2n)), 40).map((base) => ({ base, exponent: n >> 1n }));
    const powers = await engine.exp(unvalidatedGroup("ring", { p: n, q: n, g: 1n }, "other"), jobs, { secret: "none" });
    expect(powers).toEqual(jobs.map(({ base }) => ({ 1: 1n, [-1]: n - 1n })[jacobiVartime(base, n)]));
  },
);

test("the Jacobi symbol follows Euler's criterion", () => {
  fc.assert(
    fc.property(fc.constantFrom(3n, 13n, 2n ** 127n - 1n, 2n ** 255n - 19n), fc.bigInt(), fc.nat(90), (p, x, twos) => {
      const value = x << BigInt(twos);
      expect((BigInt(jacobiVartime(value, p)) + p) % p).toBe(referencePower(value, p >> 1n, p));
    }),
    { numRuns: 500 },
  );
});

test("the Jacobi symbol is right for long, lopsided and composite arguments", () => {
  const [p, r] = [2n ** 521n - 1n, 2n ** 448n - 2n ** 224n - 1n];
  const legendre = (x, prime) => Number((referencePower(x, prime >> 1n, prime) + 1n) % prime) - 1;
  const long = fc.tuple(fc.bigInt(0n, p * r), fc.nat(969), fc.constantFrom(1n, -1n, r));
  fc.assert(
    fc.property(long, ([x, shift, factor]) => {
      const value = (x >> BigInt(shift)) * factor;
      const overP = legendre(value, p);
      expect(jacobiVartime(value, p)).toBe(overP);
      expect(jacobiVartime(value, p * r)).toBe(overP * legendre(value, r) + 0);
    }),
    { numRuns: 500 },
  );
});

test("the small primes of a safe-prime group are all its primes but g, in order", () => {
  const { p, q, g } = groups.ffdhe2048;
  const members = Array.from({ length: 100 }, (_, n) => BigInt(n)).filter(
    (n) => n !== g && checkPrimeSync(n) && referencePower(n, q, p) === 1n,
  );
  expect(smallPrimes(groups.ffdhe2048, members.length)).toEqual(members);
  expect(() => smallPrimes(groups.electionguard3072, 1)).toThrow("safe-prime");
});

describe.for(["ristretto255", "p256", "p28224"])("the curve %s", (name) => {
  const group = groups[name];
  const doubleAndAdd = (base, exponent) =>
    [...exponent.toString(2)].reduce(
      (sum, bit) => group.mul(group.mul(sum, sum), bit === "1" ? base : group.identity),
      group.identity,
    );

  // Forty are enough for the base to get a table.
  test.for([3, 40])("gives the right %i powers of a base, with secret exponents or public ones", async (count) => {
    const base = doubleAndAdd(group.g, BigInt(count + 7));
    const exponents = [0n, 1n, group.q - 1n, ...fc.sample(fc.bigInt(0n, group.q - 1n), count - 3)];
    const jobs = [...exponents.map((exponent) => ({ base, exponent })), { base: group.identity, exponent: 5n }];
    const expected = jobs.map((job) => group.encode(doubleAndAdd(job.base, job.exponent)));
    for (const secret of ["exponent", "none"])
      expect((await engine.exp(group, jobs, { secret })).map(group.encode)).toEqual(expected);
  });

  test("decodes only what it would encode", () => {
    expect(group.equals(group.decodeUnchecked(group.encode(group.identity)), group.identity)).toBe(true);
    const bytes = fc.uint8Array({ minLength: group.elementBytes, maxLength: group.elementBytes });
    const hexes = fc
      .sample(bytes, 300)
      .map((each, i) => Buffer.from(each.with(0, i % 5).with(1, each[1] & 1)).toString("hex"));
    const accepted = hexes.filter(group.decodeUnchecked);
    expect(accepted.length).toBeGreaterThan(5);
    expect(accepted.map((hex) => group.encode(group.decodeUnchecked(hex)))).toEqual(accepted);
  });
});

test("p256 agrees with OpenSSL", async () => {
  const openssl = createECDH("prime256v1");
  const exponent = groups.p256.q / 3n;
  openssl.setPrivateKey(exponent.toString(16), "hex");
  const [point] = await engine.exp(groups.p256, [{ base: groups.p256.g, exponent }]);
  expect(groups.p256.encode(point)).toBe(openssl.getPublicKey("hex", "compressed"));
});

describe("a custom group", () => {
  const p = fromHex(getDiffieHellman("modp14").getPrime("hex"));
  const safe = { p, q: p >> 1n, g: 2n };

  test("learns its cofactor", async () => {
    expect((await customGroup(engine, safe)).cofactor).toBe("none");
    expect((await customGroup(engine, groups.electionguard3072)).cofactor).toBe("large-prime");
    const { q } = groups.electionguard3072;
    // A prime whose cofactor is a multiple of 3.
    const other = 6n * q * (2n ** 1790n + 365n) + 1n;
    const g = referencePower(2n, (other - 1n) / q, other);
    expect((await customGroup(engine, { p: other, q, g })).cofactor).toBe("other");
  });

  const eg = groups.electionguard3072;
  test.for([
    [{ p: 23n, q: 11n, g: 2n }, "p must have 2048 to 8192 bits"],
    [{ ...safe, q: 2n }, "q must have at least 224 bits"],
    [{ ...safe, q: safe.q - 2n }, "2q must divide p - 1"],
    [{ ...safe, g: p - 1n }, "g must have order q"],
    [{ ...safe, g: 1n }, "above 1"],
    [{ p: eg.p, q: eg.p >> 1n, g: eg.g }, "q must be prime"],
    [{ p: p * p, q: safe.q, g: referencePower(2n, p, p * p) }, "p must be prime"],
  ])("is refused, case %#", ([parameters, message]) =>
    expect(customGroup(engine, parameters)).rejects.toThrow(message),
  );
});

describe.skipIf(!vectorsFolder)("published values", () => {
  test("RFC 7919 and ElectionGuard", () => {
    const published = readVectors("groups-rfc3526-rfc7919.json");
    for (const [name, file] of Object.entries({ electionguard4096: "group-2", electionguard3072: "group-2-3072" })) {
      const { large_prime: p, small_prime: q, generator: g } = readVectors(`electionguard/${file}.json`);
      published[name] = { p, q, g };
    }
    for (const { name, p, q, g } of Object.values(groups).filter(({ kind }) => kind === "modular")) {
      expect([p, q, g]).toEqual([published[name].p, published[name].q, published[name].g].map(fromHex));
    }
  });

  test("RFC 9496", async () => {
    const group = groups.ristretto255;
    const { multiples, invalid } = readVectors("ristretto255-rfc9496.json");
    const jobs = multiples.map((_, i) => ({ base: group.g, exponent: BigInt(i) }));
    expect((await engine.exp(group, jobs)).map(group.encode)).toEqual(multiples);
    expect(invalid.map(group.decodeUnchecked)).toEqual(invalid.map(() => undefined));
  });
});
