/** The pages' forms, as the runner fills them in. */
import type { Settings } from "../src/suites/suite.js";

export const BALLOT_OPTIONS = 250;

export const powers = (contenders: string, modulus: number, batch: number, more: Settings = {}): Settings => ({
  contenders,
  modulus: String(modulus),
  batch: String(batch),
  exponent: "full",
  bases: "distinct",
  threads: "1",
  ...more,
});

export const ballot = (contenders: string, more: Settings = {}): Settings => ({
  contenders,
  options: String(BALLOT_OPTIONS),
  group: "electionguard4096",
  when: "never",
  threads: "1",
  ...more,
});
