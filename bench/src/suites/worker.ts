import { expose } from "comlink";
import type { Case, Sample, Settings, SuiteName, Trial } from "./suite.js";

const SUITES: Record<SuiteName, () => Promise<{ cases(settings: Settings): Case[] }>> = {
  exponentiation: () => import("./exponentiation.js"),
  primitives: () => import("./primitives.js"),
  ballot: () => import("./ballot.js"),
  "return-codes": () => import("./return-codes.js"),
  curves: () => import("./curves.js"),
  transfer: () => import("./transfer.js"),
};

let cases: Case[] = [];
let trial: Trial | undefined;

/** One suite's cases, of which one is open at a time. */
const bench = {
  async plan(suite: SuiteName, settings: Settings): Promise<Omit<Case, "open">[]> {
    cases = (await SUITES[suite]()).cases(settings);
    return cases.map(({ contender, work }) => ({ contender, work }));
  },
  async open(index: number): Promise<void> {
    await bench.close();
    trial = await cases[index].open();
  },
  sample(seed: string, warmUp: boolean): Promise<Sample> {
    if (!trial) throw new Error("No case is open.");
    return trial.sample(seed, warmUp);
  },
  async close(): Promise<void> {
    await trial?.close?.();
    trial = undefined;
  },
};

export type Bench = typeof bench;

expose(bench);
