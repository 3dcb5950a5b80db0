import type { Engine, ExpOptions } from "@ostrakon/crypto-lib";

/** Stages count from 1. How many follow is not known. */
export type StageListener = (stage: number, done: number, total: number) => void;

/** An engine that tells how far its work is, for code that does not. Calls that overlap are one stage. */
export function withProgress(engine: Engine, onStage: StageListener): Engine {
  let [stage, running, done, total] = [0, 0, 0, 0];

  async function meter<E>(
    jobs: number,
    options: ExpOptions<E> | undefined,
    run: (options?: ExpOptions<E>) => Promise<E[]>,
  ): Promise<E[]> {
    if (jobs === 0) return run(options);
    if (running++ === 0) [stage, done, total] = [stage + 1, 0, 0];
    const cost = jobs * (options?.bits ?? 1);
    total += cost;
    let counted = 0;
    const onProgress = (own: number, of: number): void => {
      const share = Math.round((cost * own) / of);
      done += share - counted;
      counted = share;
      options?.onProgress?.(own, of);
      onStage(stage, done, total);
    };
    return run({ ...options, onProgress }).finally(() => running--);
  }

  return {
    kernel: engine.kernel,
    threads: engine.threads,
    exp: (group, jobs, options) => meter(jobs.length, options, (own) => engine.exp(group, jobs, own)),
    multiExp: (group, products, options) =>
      meter(products.flat().length, options, (own) => engine.multiExp(group, products, own)),
    close: () => engine.close(),
  };
}
