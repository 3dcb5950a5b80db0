import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { laneAddons } from "../../../test/lanes/variants.js";
import { hasGmp, variants } from "../../../test/support/kernels.js";
import { referencePower } from "../../../test/support/reference.js";
import { KernelUnavailableError } from "../kernels/kernel.js";
import { ModularCalculator } from "../kernels/modular-calculator.js";
import { MULTIPLY, Program, SELECT, SQUARE } from "../kernels/program.js";
import { range } from "../lists.js";
import { loadGmpAddon } from "./gmp.js";
import { nativeKernel } from "./node-lanes.js";

/** Every limb of `width` bits is `limb`. */
const repeated = (limb, width, bits) =>
  BigInt.asUintN(
    bits,
    BigInt(
      `0b${limb
        .toString(2)
        .padStart(width, "0")
        .repeat(Math.ceil(bits / width))}`,
    ),
  );

/** Any number, or one whose limbs are the largest or the most negative that a variant has. */
const numbers = (bits) =>
  fc.oneof(
    fc.bigInt(0n, 2n ** BigInt(bits) - 1n),
    fc.constantFrom(
      0n,
      2n ** BigInt(bits) - 1n,
      repeated(2n ** 49n - 1n, 50, bits),
      repeated(2n ** 49n - 1n, 50, bits) + 1n,
    ),
  );

/** With a limb of ones at the end, all but the last two leave the radix no more room than it needs. */
const sizes = fc.oneof(fc.integer({ min: 2, max: 1200 }), fc.constantFrom(98, 101, 2048, 2077, 8148, 8161, 8191, 8192));

const CELLS = 3;
const cell = fc.nat(CELLS - 1);
const instructions = fc.array(fc.tuple(fc.constantFrom(MULTIPLY, SQUARE, SELECT), cell, cell, cell), { maxLength: 6 });

const rounds = sizes.chain((bits) =>
  fc.record({
    modulus: fc
      .tuple(numbers(bits), fc.constantFrom(1n, 2n ** 52n - 1n))
      .map(([any, end]) => BigInt.asUintN(bits, any | end) | (1n << BigInt(bits - 1))),
    lanes: fc.array(fc.tuple(fc.array(numbers(bits), { minLength: CELLS, maxLength: CELLS }), instructions), {
      minLength: 1,
      maxLength: 8,
    }),
  }),
);

describe.for(laneAddons)("$name", ({ load }) => {
  let kernel;
  beforeAll(() => void (kernel = nativeKernel(load())));

  test("runs unlike programs side by side, on the extremes of its limbs", () => {
    const agrees = ({ modulus, lanes }) => {
      const machine = kernel.machine(modulus);
      machine.reserve((CELLS + 1) * machine.lanes);
      // A cell holds value / radix^power.
      const expected = [];
      const programs = lanes.slice(0, machine.lanes).map(([values, steps], lane) => {
        const [program, first] = [new Program(), lane * (CELLS + 1)];
        const cells = [...values, 0n].map((value) => ({ value: value % modulus, power: 0n }));
        cells.forEach(({ value }, i) => machine.write(first + i, value));
        const times = (a, b) => ({ value: (a.value * b.value) % modulus, power: a.power + b.power + 1n });
        for (const [operation, out, a, b] of steps) {
          if (operation === MULTIPLY) {
            program.multiply(first + out, first + a, first + b);
            cells[out] = times(cells[a], cells[b]);
          } else if (operation === SQUARE) {
            program.square(first + out, first + a, b + 1);
            cells[out] = range(b + 1).reduce((x) => times(x, x), cells[a]);
          } else {
            program.select(first + CELLS, first, CELLS, a);
            cells[CELLS] = cells[a];
          }
        }
        expected.push(...cells);
        return program;
      });
      machine.run(programs, true);
      const scale = (power) => loadGmpAddon().powm(machine.radix, power, modulus);
      const found = expected.map(({ power }, i) => (machine.read(i) * scale(power)) % modulus);
      expect(found).toEqual(expected.map(({ value }) => value));
      expect(expected.filter((_, i) => machine.read(i) >= modulus)).toEqual([]);
    };
    fc.assert(fc.property(rounds, agrees), { numRuns: 100 });
  });

  test("wipes the cells that it is told to, and no others", () => {
    const machine = kernel.machine(1009n);
    machine.reserve(4);
    for (const at of range(4)) machine.write(at, 5n);
    machine.wipe(1, 3);
    expect(range(4).map((at) => machine.read(at) % 1009n)).toEqual([5n, 0n, 0n, 5n]);
  });
});

test.skipIf(!hasGmp)("without a variant the kernel is unavailable, and says why", () => {
  const load = () => nativeKernel({ ...loadGmpAddon(), variants: [] });
  expect(load).toThrow(KernelUnavailableError);
  expect(load).toThrow("needs a processor with");
});

describe.skipIf(variants.length === 0)("the native kernel", () => {
  const addon = hasGmp && loadGmpAddon();
  const [{ name, lanes } = {}] = variants;

  test("never uses a variant that is wrong, even in its last lane alone", () => {
    function LaneMachine(variant, modulus) {
      const machine = new addon.LaneMachine(name, modulus);
      const run = machine.run.bind(machine);
      const skipLastLane = (...programs) => run(...programs.slice(0, lanes - 1));
      return Object.defineProperty(machine, "run", { value: variant === "wrong" ? skipLastLane : run });
    }
    const wrong = { name: "wrong", lanes };
    expect(() => nativeKernel({ ...addon, LaneMachine, variants: [wrong] })).toThrow("gave wrong results with wrong");
    expect(nativeKernel({ ...addon, LaneMachine, variants: [wrong, { name, lanes: 1 }] }).lanes).toBe(1);
  });

  test.for([
    ["a lone power", 1009n, () => 1, () => 1],
    ["nothing of a round with two", 1009n, () => 2, () => 0],
    ["one that is left over", 1009n, () => lanes + 1, () => 1],
    ["an even modulus", 1008n, () => lanes, () => lanes],
    ["a modulus above 8192 bits", 2n ** 8192n + 1n, () => lanes, () => lanes],
  ])("leaves %s to GMP", ([, domain, jobs, left]) => {
    const kernel = nativeKernel();
    const power = vi.fn(kernel.power);
    const families = range(jobs()).map((i) => ({ base: BigInt(2 + i), exponents: [77n], uses: 1 }));
    const task = { domain, families, bits: 7, secret: true, secretBases: true };
    expect(new ModularCalculator({ power }, domain, kernel.machine(domain)).powers(task)).toEqual(
      families.map(({ base }) => referencePower(base, 77n, domain)),
    );
    expect(power).toHaveBeenCalledTimes(left());
  });

  const run = (machine, ...words) => machine.run(Int32Array.from(words));
  test.each([
    ["no such variant", () => new addon.LaneMachine("mmx", 7n)],
    ["Expected a variant's name", () => new addon.LaneMachine(4, 7n)],
    ["Expected a bigint", () => new addon.LaneMachine(name, 7)],
    ["not negative", () => new addon.LaneMachine(name, -7n)],
    ["The modulus must be odd", () => new addon.LaneMachine(name, 0n)],
    ["The modulus must be odd", () => new addon.LaneMachine(name, 8n)],
    ["The modulus is out of range", () => new addon.LaneMachine(name, 1n)],
    ["The modulus is out of range", () => new addon.LaneMachine(name, 2n ** 8192n + 1n)],
    ["Illegal invocation", (machine) => machine.read.call({}, 0)],
    ["The number of cells is out of range", (machine) => machine.reserve(-1)],
    ["The number of cells is out of range", (machine) => machine.reserve(2 ** 30)],
    ["Expected a number", (machine) => machine.read("0")],
    ["Expected a whole number", (machine) => machine.read(0.5)],
    ["Expected a whole number", (machine) => machine.read(NaN)],
    ["Expected a whole number", (machine) => machine.read(2 ** 32)],
    ["A cell is out of range", (machine) => machine.read(200)],
    ["A cell is out of range", (machine) => machine.write(-1, 0n)],
    ["must be below the modulus", (machine) => machine.write(0, 7n)],
    ["must be below the modulus", (machine) => machine.write(0, 2n ** 64n)],
    ["A cell is out of range", (machine) => machine.wipe(2, 1)],
    ["A cell is out of range", (machine) => machine.wipe(0, 201)],
    ["Expected a program", (machine) => machine.run([0, 0, 0, 0, 0])],
    ["more programs than lanes", (machine) => machine.run(...range(lanes + 1).map(() => new Int32Array()))],
    ["ends within an instruction", (machine) => run(machine, MULTIPLY, 0, 0, 0)],
    ["Unknown instruction", (machine) => run(machine, 3, 0, 0, 0, 0)],
    ["A cell is out of range", (machine) => run(machine, MULTIPLY, 200, 0, 0, 0)],
    ["A cell is out of range", (machine) => run(machine, MULTIPLY, 0, -1, 0, 0)],
    ["A cell is out of range", (machine) => run(machine, MULTIPLY, 0, 0, 200, 0)],
    ["must be at least 1", (machine) => run(machine, SQUARE, 0, 0, 0, 0)],
    ["A cell is out of range", (machine) => run(machine, SELECT, 0, 199, 2, 0)],
    ["too many entries", (machine) => run(machine, SELECT, 0, 1, 129, 0)],
    ["The digit is outside its table", (machine) => run(machine, SELECT, 0, 1, 3, 3)],
    ["must not write into its table", (machine) => run(machine, SELECT, 3, 1, 3, 0)],
  ])("has a machine that throws: %s", (message, call) => {
    const machine = new addon.LaneMachine(name, 7n);
    machine.reserve(200);
    expect(() => call(machine)).toThrow(message);
  });
});
