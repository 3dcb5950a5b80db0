/** The unit U: the processor time of one `mpz_powm` with a modulus of 4096 bits and an exponent of 256. */
import { groups } from "@ostrakon/crypto-lib";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { seeded } from "../../src/suites/suite.js";

const SAMPLE_EVERY_MS = 250;

/** Samples U all through `work`, which must run in another process. So U meets the same load and clock rate as that. */
export async function withUnit<T>(work: () => Promise<T>): Promise<{ result: T; unitMs: number }> {
  const [gmp, random, { p }] = [loadGmpAddon(), seeded("unit"), groups.electionguard4096];
  const samples: number[] = [];
  function sample(): void {
    const [base, exponent] = [random.below(p), random.bigint(256) | (1n << 255n)];
    const before = process.cpuUsage();
    gmp.powm(base, exponent, p);
    const { user, system } = process.cpuUsage(before);
    samples.push((user + system) / 1000);
  }
  sample();
  const sampler = setInterval(sample, SAMPLE_EVERY_MS);
  const result = await work().finally(() => {
    clearInterval(sampler);
  });
  // The median, since this process's garbage collector would add to some samples, and flatter what is measured in U.
  return { result, unitMs: samples.sort((a, b) => a - b)[samples.length >> 1] };
}
