import { expect, test } from "vitest";
import { fakeServers } from "../../../test/support/fake-servers.js";
import { cases as ballotCases } from "./ballot.js";
import { cases as curveCases } from "./curves.js";
import { cases as powerCases } from "./exponentiation.js";

const POWERS = { contenders: "bigint", modulus: "1024,2048", exponent: "full", batch: "1", threads: "1" };
const BALLOT = {
  contenders: "auto",
  options: "2",
  group: "electionguard3072",
  threads: "1",
  when: "always",
  servers: "",
};

test("an exponent longer than one of the groups allows is refused, with the limit", () => {
  expect(powerCases({ ...POWERS, exponent: "1023" })).toHaveLength(2);
  expect(() => powerCases({ ...POWERS, exponent: "1024" })).toThrow("modulus of 1024 bits, give at most 1023 bits");
});

test("a field for one number refuses several", () => {
  expect(() => powerCases({ ...POWERS, exponent: "1 000, 256" })).toThrow(
    "Exponent, in bits or “full”: give one whole number",
  );
  expect(() => powerCases({ ...POWERS, exponent: "160, 256" })).toThrow(
    "Exponent, in bits or “full”: give one whole number",
  );
  expect(() => powerCases({ ...POWERS, threads: "1, 2" })).toThrow("Kernel workers: give one whole number");
  expect(() => curveCases({ contenders: "p256", batch: "1,500" })).toThrow(
    "Multiplications in a batch: give one whole number",
  );
});

test("a ballot that the servers did not help with is not measured as outsourced", async () => {
  const fakes = await fakeServers(2);
  await fakes.stop();
  const urls = fakes.all.map(({ url }) => url);
  for (const [changes, cause] of [
    [{ group: "p256" }, "Work on a curve is never outsourced"],
    [{}, "more servers"],
    [{ servers: urls.join(" ") }, new RegExp(`^(${urls.join("|")}): .*reach`)],
  ]) {
    const trial = await ballotCases({ ...BALLOT, ...changes })[0].open();
    await expect(trial.sample("seed", false).finally(trial.close)).rejects.toThrow(cause);
  }
});
