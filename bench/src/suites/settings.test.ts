import { expect, test } from "vitest";
import { cases as ballotCases } from "./ballot.js";
import { cases as curveCases } from "./curves.js";
import { cases as powerCases } from "./exponentiation.js";

const POWERS = { contenders: "bigint", modulus: "1024,2048", exponent: "full", batch: "1", threads: "1" };
const BALLOT = { contenders: "wasm-simd", options: "2", group: "p256", threads: "1", when: "always", servers: "" };

test("an exponent longer than one of the groups allows is refused, with the limit", () => {
  expect(powerCases({ ...POWERS, exponent: "1023" })).toHaveLength(2);
  expect(() => powerCases({ ...POWERS, exponent: "1024" })).toThrow("modulus of 1024 bits, give at most 1023 bits");
});

test("a field for one number refuses several", () => {
  expect(() => powerCases({ ...POWERS, exponent: "1 000, 256" })).toThrow("Exponent: give one whole number");
  expect(() => powerCases({ ...POWERS, exponent: "160, 256" })).toThrow("Exponent: give one whole number");
  expect(() => powerCases({ ...POWERS, threads: "1, 2" })).toThrow("Workers: give one whole number");
  expect(() => curveCases({ contenders: "p256", batch: "1,500" })).toThrow("Multiplications: give one whole number");
});

test("a ballot on a curve is not measured as outsourced", async () => {
  const trial = await ballotCases(BALLOT)[0].open();
  try {
    await expect(trial.sample("seed", false)).rejects.toThrow("Work on a curve is never outsourced");
  } finally {
    await trial.close();
  }
});
