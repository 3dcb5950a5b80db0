import type { Sample, Trial } from "../src/suites/suite.js";

/** Shared machines are noisy for seconds at a time, so this many rounds are needed to see each side undisturbed. */
const ROUNDS = Number(process.env.OSTRAKON_BENCH_ROUNDS ?? 9);

export interface Best {
  /** The least time for each part, and for their sum under "total". */
  readonly ms: Readonly<Record<string, number>>;
  readonly last: Sample;
}

/**
 * Warms the trials up, runs them by turns on the same inputs, and closes them. Those that give a digest of their
 * results must agree.
 */
export async function bestOf(opening: readonly (Trial | Promise<Trial>)[], rounds = ROUNDS): Promise<Best[]> {
  const trials = await Promise.all(opening.map((trial) => Promise.resolve(trial)));
  try {
    for (const trial of trials) await trial.sample("warm-up", true);
    const best: Best[] = [];
    for (let round = 0; round < Math.min(rounds, ROUNDS); round++) {
      for (const [i, trial] of trials.entries()) {
        const last = await trial.sample(`round ${round}`, false);
        const total = Object.values(last.ms).reduce((a, b) => a + b);
        const parts = Object.entries({ ...last.ms, total });
        best[i] = {
          last,
          ms: Object.fromEntries(parts.map(([part, ms]) => [part, Math.min(ms, best.at(i)?.ms[part] ?? ms)])),
        };
      }
      const digests = new Set(best.flatMap(({ last }) => last.digest ?? []));
      if (digests.size > 1) throw new Error("Two contenders got different results.");
    }
    return best;
  } finally {
    await Promise.all(trials.map(async (trial) => trial.close?.()));
  }
}

/** The same trial without its digest, for one whose work differs from the others'. */
export async function apart(opening: Trial | Promise<Trial>): Promise<Trial> {
  const trial = await opening;
  return { ...trial, sample: async (...args) => ({ ...(await trial.sample(...args)), digest: undefined }) };
}
