import { ristretto255 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { kernels } from "../../../../test/support/kernels.js";
import { seededRandom } from "../../../../test/support/seeded.js";
import { readVectors, vectorsFolder } from "../../../../test/support/vectors.js";
import { NotAMemberError } from "../../engine/engine.js";
import { decodeAllUnchecked, encodeAll } from "../../groups/curves.js";
import { groups } from "../../groups/named.js";
import { Point } from "../../groups/point.js";
import { range } from "../../lists.js";
import { createEngine } from "../../platform/node.js";
import { loadCurve } from "./load.js";
import { nobleCurves } from "./noble.js";

const SECRECIES = ["exponent", "base", "both", "none"];

describe.for([
  { group: groups.ristretto255, Points: ristretto255.Point },
  { group: groups.p256, Points: p256.Point },
])("$group.name", ({ group, Points }) => {
  const { name, q, p } = group;
  const random = seededRandom(name);
  /** noble's encoding of g^log. Every base here has a known logarithm, so a whole product costs the oracle one power. */
  const oracle = (log) => (log % q === 0n ? "00".repeat(group.elementBytes) : Points.BASE.multiply(log % q).toHex());
  const known = (log) => ({ log, base: group.decodeUnchecked(oracle(log)) });
  const logs = [0n, 1n, q - 1n, 2n, ...range(4).flatMap(() => ((log) => [log, q - log])(random.below(q)))];
  const bases = logs.map(known);
  const scalars = fc.oneof(
    fc.bigInt(0n, q - 1n),
    fc.constantFrom(0n, 1n, 2n, 3n, 4n, q - 1n, q - 2n, q - 3n, q >> 1n, (q >> 1n) + 1n),
    fc
      .array(fc.nat(256), { maxLength: 4 })
      .map((ends) => ends.reduce((x, end) => x ^ (2n ** BigInt(end) - 1n), 0n) % q),
  );

  describe.for(kernels.filter(({ kernel }) => ["wasm-fma", "wasm-simd", "bigint"].includes(kernel)))(
    "on $kernel",
    ({ kernel, skip }) => {
      const generated = kernel !== "bigint";
      let engine;
      beforeAll(async () => {
        if (!skip) engine = await createEngine({ kernel, threads: 0 });
      });
      afterAll(() => engine?.close());

      async function agrees(products, options) {
        const wanted = products.map((terms) =>
          oracle(terms.reduce((sum, { log, exponent }) => sum + log * exponent, 0n)),
        );
        const results = await engine.multiExp(group, products, options);
        expect(results.map(group.encode)).toEqual(wanted);
        // A result brings its encoding with it, so its coordinates need a check of their own.
        expect(results.map((point) => group.encode(group.mul(point, group.identity)))).toEqual(wanted);
      }

      test.skipIf(skip)("agrees with the oracle on products of edge scalars, inverses and the identity", () => {
        const term = fc.tuple(fc.constantFrom(...bases), scalars).map(([base, exponent]) => ({ ...base, exponent }));
        const products = fc.array(fc.array(term, { maxLength: 6 }), { maxLength: 5 });
        // Each run has points of its own, or the bases would all soon have tables.
        const renewed = (lists) => {
          const factor = pick();
          const own = new Map(
            logs.map((log) => [
              log,
              { log, base: group.mul(group.mul(bases[logs.indexOf(log)].base, factor), group.inverse(factor)) },
            ]),
          );
          return lists.map((terms) => terms.map(({ log, exponent }) => ({ ...own.get(log), exponent })));
        };
        let walk = group.g;
        const pick = () => (walk = group.mul(walk, walk));
        return fc.assert(
          fc.asyncProperty(products, fc.constantFrom(...SECRECIES), (lists, secret) =>
            agrees(renewed(lists), { secret }),
          ),
          { numRuns: generated ? 40 : 3 },
        );
      });

      test.skipIf(skip || !generated).for(["exponent", "none"])(
        "agrees as bases share doublings, get tables and lose them, with secret %s",
        async (secret) => {
          const fresh = range(11).map(() => known(random.below(q)));
          const powers = (base, count) => fc.sample(scalars, count).map((exponent) => [{ ...base, exponent }]);
          await agrees(
            [2, 3, 5, 9, 14].flatMap((count, i) => powers(fresh[i], count)),
            { secret },
          );
          // More bases than there are tables, and then the first and the last again.
          for (const base of [...fresh, bases[0], fresh[0], fresh[10]])
            await agrees([powers(base, 50).flat()], { secret });
        },
      );

      test.skipIf(skip || !generated).for([
        [63, "none", 256],
        [131, "both", 256],
        [301, "none", 256],
        [70, "none", 1],
        [200, "none", 128],
        [4201, "none", 256],
      ])("agrees on a product of %i terms with secret %s and %i bits", async ([count, secret, bits]) => {
        let last = bases[0];
        const terms = fc.sample(scalars, count).map((exponent, i) => {
          // Every other point is the one before it again, so a bucket meets P + P and P - P.
          if (i % 2 === 0) last = { log: last.log + bases[4].log, base: group.mul(last.base, bases[4].base) };
          return { ...last, exponent: BigInt.asUintN(bits, exponent) };
        });
        await agrees([terms], { secret, bits });
      });
    },
  );

  describe.for([true, false])("with fused multiply-adds %s", (fused) => {
    const [kernel, noble] = [loadCurve(name, fused), nobleCurves[name]];

    test("adds, compares and encodes every pair of points as noble does", () => {
      for (const a of bases) {
        for (const b of bases) {
          const sum = kernel.add(Point.demandOn(name, a.base), Point.demandOn(name, b.base));
          expect(kernel.encode([sum])).toEqual(
            noble.encode([noble.add(Point.demandOn(name, a.base), Point.demandOn(name, b.base))]),
          );
          expect(kernel.equals(sum, Point.demandOn(name, a.base))).toBe(b.log === 0n);
          expect(kernel.equals(Point.demandOn(name, a.base), Point.demandOn(name, b.base))).toBe(a === b);
        }
      }
    });

    test("decodes what noble decodes, and nothing else", () => {
      const near = [0n, p, 2n ** 255n, 2n ** 256n].flatMap((x) => range(41).map((i) => x + BigInt(i - 20)));
      const numbers = [...near.filter((x) => x > 0n && x < 2n ** 256n), ...range(100).map(() => random.bigint(255))];
      const hexes = numbers.flatMap((x) => {
        const hex = x.toString(16).padStart(64, "0");
        if (name === "p256") return ["00", "02", "03", "04", "82"].map((prefix) => prefix + hex);
        return Buffer.from(hex, "hex").reverse().toString("hex");
      });
      const encoded = (points) => points.map((point) => point && noble.encode([point])[0]);
      const wanted = noble.decode(hexes).map((point, i) => point && hexes[i]);
      expect(wanted.filter(Boolean).length).toBeGreaterThan(10);
      expect(encoded(kernel.decode(hexes))).toEqual(wanted);
      // Each now has the other lane.
      expect(encoded(kernel.decode(hexes.slice(1)))).toEqual(wanted.slice(1));
    });

    test.skipIf(name !== "ristretto255" || !vectorsFolder)("follows RFC 9496's vectors", () => {
      const { multiples, invalid } = readVectors("ristretto255-rfc9496.json");
      let point = Point.demandOn(name, group.identity);
      for (const hex of multiples) {
        expect(kernel.encode([point])).toEqual([hex]);
        point = kernel.add(point, kernel.decode([multiples[1]])[0]);
      }
      expect(invalid.length).toBeGreaterThan(20);
      expect(kernel.decode(invalid)).toEqual(invalid.map(() => undefined));
    });
  });

  test("decodes a list as it decodes each of its texts", () => {
    const [one, two] = [oracle(1n), oracle(2n)];
    const texts = ["", one, oracle(0n), "ff".repeat(group.elementBytes), two, one.toUpperCase(), two];
    const logsOf = (points) => points.map((point) => point && bases.find(({ base }) => group.equals(base, point)).log);
    const wanted = [undefined, 1n, 0n, undefined, 2n, undefined, 2n];
    expect(logsOf(decodeAllUnchecked(group, texts))).toEqual(wanted);
    expect(logsOf(texts.map(group.decodeUnchecked))).toEqual(wanted);
  });

  test("encodes a list in which some points know their encodings", () => {
    const points = bases.map(({ base }, i) => (i % 4 === 1 ? base : group.mul(base, group.identity)));
    expect(encodeAll(group, points)).toEqual(logs.map(oracle));
    expect(points.map(group.encode)).toEqual(logs.map(oracle));
  });

  test("a point has nothing that could be changed, and jobs count as they were when the call was made", async () => {
    const engine = await createEngine({ threads: 0 });
    const { g } = group;
    expect(Reflect.ownKeys(g)).toEqual([]);
    const jobs = [{ base: g, exponent: 5n }];
    const calls = [
      engine.exp(group, [{ base: g, exponent: 2n }]),
      engine.exp(group, jobs),
      engine.multiExp(group, [jobs]),
    ];
    jobs.pop().exponent = 7n;
    expect((await Promise.all(calls)).flat().map(group.encode)).toEqual([2n, 5n, 5n].map(oracle));
    await engine.close();
  });

  test("refuses forged points", async () => {
    const engine = await createEngine({ threads: 0 });
    const { g } = group;
    expect(() => new g.constructor(Symbol(), name, Point.demandOn(name, g))).toThrow(
      "Points come from a group or an engine.",
    );
    const copy = Object.assign(Object.create(Object.getPrototypeOf(g)), g);
    const refusal = `An element of ${name} must be one of its points.`;
    for (const forged of [copy, { ...g }, Points.BASE, groups.p28224.g, null, 5n]) {
      await expect(engine.exp(group, [], { untrusted: [g, forged] })).rejects.toEqual(new NotAMemberError(1));
      await expect(engine.exp(group, [{ base: forged, exponent: 1n }])).rejects.toThrow(refusal);
      for (const use of ["mul", "equals", "inverse", "encode"]) expect(() => group[use](forged, g)).toThrow(refusal);
    }
    await engine.close();
  });
});
