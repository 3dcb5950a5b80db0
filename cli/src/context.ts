import type { Context } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import type { Checkers } from "@ostrakon/protocol";
import { ThreadedCheckers } from "@ostrakon/protocol/checkers";

/** Runs `work` with an engine on all cores. Its workers would keep the process alive, so they end with the work. */
export async function withContext<T>(work: (context: Context) => Promise<T>): Promise<T> {
  const engine = await createEngine();
  try {
    return await work({ engine, random: createRandom() });
  } finally {
    await engine.close();
  }
}

/** The same for work that checks a whole board. */
export const withCheckers = <T>(work: (context: Context, checkers: Checkers) => Promise<T>): Promise<T> =>
  withContext((context) => {
    const checkers = new ThreadedCheckers(context.engine);
    return work(context, checkers).finally(() => checkers.close());
  });
