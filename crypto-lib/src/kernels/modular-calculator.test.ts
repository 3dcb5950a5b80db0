import { expect, test } from "vitest";
import { referencePower } from "../../../test/support/reference.js";
import { seededRandom } from "../../../test/support/seeded.js";
import { range } from "../lists.js";
import { bigintMachine } from "./bigint.js";
import { ModularCalculator } from "./modular-calculator.js";
import { INSTRUCTION_WORDS, SELECT } from "./program.js";

const random = seededRandom("calculator");
const domain = 2n ** 127n - 1n;

/** A calculator on a machine that keeps what it is asked to do. */
function watched(traits = {}) {
  const seen = { instructions: [], cells: 0 };
  const machine = bigintMachine(domain);
  const spy = {
    ...machine,
    ...traits,
    reserve(count) {
      seen.cells = Math.max(seen.cells, count);
      machine.reserve(count);
    },
    run(programs, secret) {
      const [{ words }] = programs;
      for (let at = 0; at < words.length; at += INSTRUCTION_WORDS) {
        seen.instructions.push([...words.subarray(at, at + (words[at] === SELECT ? 4 : 5))].join());
      }
      machine.run(programs, secret);
    },
  };
  return { seen, calculator: new ModularCalculator({ name: "bigint" }, domain, spy) };
}

const task = (families, options) => ({ domain, bits: 100, secret: true, secretBases: false, families, ...options });
const family = (base, exponents) => ({ base, exponents, uses: exponents.length });

test.for([1, 3, 200])("with %i secret exponents, only the selected digits depend on them", (count) => {
  const traceOf = (exponent, secret) => {
    const { seen, calculator } = watched();
    const exponents = range(count).map(exponent);
    calculator.powers(task([family(5n, exponents)], { secret }));
    const terms = exponents.map((exponent) => ({ base: 7n, exponent }));
    calculator.product({ domain, bits: 100, secret, secretExponents: secret, terms });
    return seen.instructions.join(";");
  };
  const exponents = [() => 0n, () => 2n ** 100n - 1n, () => random.bigint(100)];
  expect(new Set(exponents.map((exponent) => traceOf(exponent, true))).size).toBe(1);
  expect(new Set(exponents.map((exponent) => traceOf(exponent, false))).size).toBe(3);
});

test("a public base that returns earns a table, and a secret one never does", () => {
  const lastCost = (secretBases) => {
    const { seen, calculator } = watched();
    for (let call = 0; call < 100; call++) {
      seen.instructions.length = 0;
      calculator.powers(task([family(5n, [random.bigint(100)])], { secretBases }));
    }
    return seen.instructions.length;
  };
  expect(lastCost(false)).toBeLessThan(lastCost(true) / 2);
});

test("tables stay within their bound, and results stay right when they are dropped", () => {
  const cellBytes = 4096;
  const { seen, calculator } = watched({ cellBytes });
  const families = range(60).map((i) =>
    family(
      BigInt(2 + (i % 45)),
      range(40).map(() => random.bigint(100)),
    ),
  );
  const wanted = families.flatMap(({ base, exponents }) => exponents.map((e) => referencePower(base, e, domain)));
  expect(calculator.powers(task(families))).toEqual(wanted);
  expect(seen.cells * cellBytes).toBeGreaterThan(11 * 2 ** 20);
  expect(seen.cells * cellBytes).toBeLessThan(13 * 2 ** 20);
});
