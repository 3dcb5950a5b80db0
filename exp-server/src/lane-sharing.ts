import type { Batch, Job, Pool } from "@ostrakon/crypto-lib";

/** The longest that a job waits for others while the threads are busy. */
const MAX_WAIT_MS = 50;

interface Waiting {
  readonly job: Job<bigint>;
  readonly signal: AbortSignal;
  readonly resolve: (power: Promise<bigint>) => void;
}

/** Jobs of one modulus and one length of exponent, fewer than the lanes. */
interface OpenRound {
  readonly shape: Omit<Batch, "jobs">;
  readonly waiting: Waiting[];
  readonly timer: NodeJS.Timeout;
}

/**
 * A client sends a few jobs in each request, which would leave some of the kernel's lanes idle. So the jobs that a
 * batch has left over wait for those of other batches, but never while a thread has nothing to do.
 */
export class LaneSharing {
  readonly #pool: Pick<Pool, "lanes" | "workers" | "powers">;
  readonly #open = new Map<string, OpenRound>();
  #running = 0;

  constructor(pool: Pick<Pool, "lanes" | "workers" | "powers">) {
    this.#pool = pool;
  }

  /** As the pool's. All batches must have the same secrecy. */
  async powers({ jobs, ...shape }: Batch, signal: AbortSignal): Promise<bigint[]> {
    // An even modulus gets no lanes.
    const filling = shape.domain % 2n === 0n ? jobs.length : jobs.length - (jobs.length % this.#pool.lanes);
    const own = filling > 0 ? this.#run({ ...shape, jobs: jobs.slice(0, filling) }, signal) : [];
    const shared = jobs.slice(filling).map((job) => this.#share(shape, job, signal));
    this.#feedIdleThreads();
    return (await Promise.all([own, ...shared])).flat();
  }

  #share(shape: OpenRound["shape"], job: Job<bigint>, signal: AbortSignal): Promise<bigint> {
    const key = `${shape.bits} ${shape.domain.toString(16)}`;
    const start = (): void => {
      this.#start(key);
    };
    const round = this.#open.get(key) ?? { shape, waiting: [], timer: setTimeout(start, MAX_WAIT_MS) };
    this.#open.set(key, round);
    return new Promise((resolve) => {
      if (round.waiting.push({ job, signal, resolve }) === this.#pool.lanes) start();
    });
  }

  #feedIdleThreads(): void {
    for (const key of this.#open.keys()) {
      if (this.#running < Math.max(1, this.#pool.workers)) this.#start(key);
    }
  }

  #start(key: string): void {
    const round = this.#open.get(key);
    if (!round) return;
    const { shape, waiting, timer } = round;
    this.#open.delete(key);
    clearTimeout(timer);
    // Going on for nobody would be work that no client is charged for, and stopping sooner would fail the others.
    const stopping = new AbortController();
    const stopIfUnwanted = (): void => {
      if (waiting.every(({ signal }) => signal.aborted)) stopping.abort(waiting[0].signal.reason);
    };
    for (const { signal } of waiting) signal.addEventListener("abort", stopIfUnwanted);
    stopIfUnwanted();
    const powers = this.#run({ ...shape, jobs: waiting.map(({ job }) => job) }, stopping.signal).finally(() => {
      for (const { signal } of waiting) signal.removeEventListener("abort", stopIfUnwanted);
    });
    for (const [i, { resolve }] of waiting.entries()) resolve(powers.then((all) => all[i]));
  }

  async #run(batch: Batch, signal: AbortSignal): Promise<bigint[]> {
    this.#running++;
    try {
      return await this.#pool.powers(batch, { signal });
    } finally {
      this.#running--;
      this.#feedIdleThreads();
    }
  }
}
