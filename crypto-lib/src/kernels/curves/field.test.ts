import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { mod } from "../../integers.js";
import { range } from "../../lists.js";
import { fixed, ModuleBuilder } from "../wasm/assembler.js";
import { LimbWriter } from "./field.js";
import { plus, times } from "./formula.js";
import { offsetOf } from "./limbs.js";
import { loadCurve } from "./load.js";
import { assembleCurve } from "./module.js";
import { p256 } from "./p256.js";
import { ristretto255 } from "./ristretto255.js";

/** What docs/curves.md allows a limb of size 1 beyond half of the next limb's unit, and a Montgomery product's value. */
const MARGIN = 1.01;
const MONTGOMERY_VALUE = 0.62;
const [A, B, RESULT] = [0x1000, 0x2000, 0x3000];

// On Node 20 this turns relaxed SIMD on.
beforeAll(() => void loadCurve("p256", true));

describe.for([
  { name: "ristretto255", field: ristretto255, count: 6, sizes: [3, 4] },
  { name: "ristretto255", field: ristretto255, count: 12, sizes: [3, 4] },
  { name: "p256", field: p256, count: 6, sizes: [6, 13] },
  { name: "p256", field: p256, count: 12, sizes: [6, 13] },
])("the field of $name on $count limbs", ({ field, count, sizes }) => {
  const { p, span, montgomery, headroom } = field;
  const unit = (i) => 2 ** offsetOf(span, count, i);
  const limit = (i) => (montgomery && i === count - 1 ? MONTGOMERY_VALUE * Number(p) : (MARGIN * unit(i + 1)) / 2);
  const valueOf = (limbs) => limbs.reduce((sum, limb) => sum + BigInt(limb), 0n);

  /** Limbs at the very bound or just within it, mostly of one sign, which drives every column furthest. */
  const extreme = (size) =>
    fc
      .tuple(
        fc.constantFrom(1, -1),
        fc.oneof(fc.constant(0), fc.nat(2 ** count - 1)),
        fc.array(fc.oneof(fc.nat(3), fc.nat(2 ** 18)), { minLength: count, maxLength: count }),
      )
      .map(([sign, flips, gaps]) =>
        gaps.map((gap, i) => {
          const most = Math.floor((size * limit(i)) / unit(i));
          return sign * (-1) ** ((flips >> i) & 1) * (most - (gap % most)) * unit(i);
        }),
      );

  /** Compiles `write`, and runs it on a pair of operands in each lane. */
  function compile(write) {
    const constants = [];
    const place = (values) => fixed(8 * (constants.push(values[0], values[0]) - 2));
    const module = new ModuleBuilder();
    module.define(0, (locals) => {
      const writer = new LimbWriter({ field, count, constants: place }, locals);
      write(writer, fixed(RESULT), fixed(A), fixed(B));
      return writer.body;
    });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module.assemble(1)));
    const memory = new Float64Array(exports.memory.buffer);
    memory.set(constants);
    return (lanes) => {
      lanes.forEach((operands, lane) =>
        operands.forEach((limbs, n) => limbs.forEach((limb, i) => (memory[[A, B][n] / 8 + 2 * i + lane] = limb))),
      );
      exports.run();
      return lanes.map((_, lane) => range(count).map((i) => memory[RESULT / 8 + 2 * i + lane]));
    };
  }

  function expectProduct(limbs, a, b) {
    expect(mod((valueOf(limbs) << BigInt(montgomery ? span : 0)) - valueOf(a) * valueOf(b), p)).toBe(0n);
    expect(limbs.filter((limb, i) => Math.abs(limb) > limit(i) || limb % unit(i) !== 0)).toEqual([]);
  }

  test("multiplies the largest factors that a formula may", () => {
    const run = compile((writer, to, a, b) => writer.multiply(to, a, b));
    expect(sizes[0] * sizes[1]).toBe(headroom);
    const pairs = fc.oneof(...[sizes, [headroom, 1], [1, headroom]].map((own) => fc.tuple(...own.map(extreme))));
    const property = fc.property(fc.tuple(pairs, pairs), (lanes) =>
      run(lanes).forEach((limbs, lane) => expectProduct(limbs, ...lanes[lane])),
    );
    fc.assert(property, { numRuns: 300 });
  });

  test("squares them", () => {
    const run = compile((writer, to, a) => writer.multiply(to, a, a));
    const operand = fc.tuple(extreme(Math.sqrt(headroom)));
    const property = fc.property(fc.tuple(operand, operand), (lanes) =>
      run(lanes).forEach((limbs, lane) => expectProduct(limbs, lanes[lane][0], lanes[lane][0])),
    );
    fc.assert(property, { numRuns: 200 });
  });

  test("finds the canonical residue", () => {
    const run = compile((writer, to, a) => writer.store(to, writer.canonical(writer.load(a))));
    const small = fc.array(fc.integer({ min: -1, max: 1 }), { minLength: count, maxLength: count });
    const operand = fc.tuple(
      fc.oneof(
        extreme(1),
        small.map((limbs) => limbs.map((limb, i) => limb * unit(i))),
      ),
    );
    const property = fc.property(fc.tuple(operand, operand), (lanes) =>
      run(lanes).forEach((limbs, lane) => {
        expect(valueOf(limbs)).toBe(mod(valueOf(lanes[lane][0]), p));
        expect(limbs.filter((limb, i) => limb < 0 || limb >= unit(i + 1))).toEqual([]);
      }),
    );
    fc.assert(property, { numRuns: 200 });
  });
});

test("a formula that could overflow is not assembled", () => {
  const withReady = (ready) => () => assembleCurve({ ...ristretto255, ready }, 6, 1);
  expect(withReady((f, [X, Y]) => [f.mul(times(13, X), Y)])).toThrow("A product could overflow.");
  expect(withReady((_, [X, Y]) => [plus(X, Y)])).toThrow("A coordinate could outgrow its bound.");
});
