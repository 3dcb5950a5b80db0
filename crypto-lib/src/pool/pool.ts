import { KERNEL_NAMES, type KernelName } from "../kernels/kernel.js";
import type { Domain, Results, Task } from "../kernels/task.js";
import { Workers, type Platform, type PoolOptions } from "./workers.js";
import { slicePowers, sliceProduct, type Batch, type Slice, type Slicer } from "./slices.js";
import { Speedometer } from "./speedometer.js";
import { ThreadLostError, type Thread } from "./thread.js";

export interface RunOptions {
  /** Aborting rejects the call with the signal's reason, and stops the work within a slice. */
  readonly signal?: AbortSignal;
  /** Hears how many of the jobs are done, each time that grows. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** A task, with its cost and the number of the batch's jobs that it covers. */
export interface Piece {
  readonly task: Task;
  readonly cost: number;
  readonly jobs: number;
}

/** A batch of any kind: what cuts it into pieces, and what takes their results. */
export interface Work<P extends Piece = Piece> {
  readonly domain: Domain;
  readonly jobs: number;
  readonly slicer: { readonly remainingCost: number; next(budget: number): P | undefined };
  accept(piece: P, results: Results): void;
}

/** A batch under way. */
interface Run extends Work {
  /** Slices whose thread was lost. */
  readonly orphans: Piece[];
  /** How many more threads may be lost on it. */
  lossesLeft: number;
  fail(reason: unknown): void;
}

const MAX_THREADS = 256;
/** A batch that keeps killing its workers is given up, but not before it has lost this many, or each thread once. */
const LOSSES_BORNE = 3;
/** Below this, a message costs a noticeable share of the slice. */
const MIN_SLICE_MS = 4;

/**
 * Threads that exponentiate. It takes any modulus and never reduces an exponent. Batches take turns slice by slice,
 * so a small one does not wait behind a large one.
 */
export class Pool {
  readonly #workers: Workers;
  readonly #idle: Thread[];
  /** In the order of their next turn. */
  readonly #runs = new Set<Run>();
  readonly #speedometer = new Speedometer();
  #closed = false;

  private constructor(workers: Workers, threads: Thread[]) {
    this.#workers = workers;
    this.#idle = threads;
  }

  static async start(platform: Platform, options: PoolOptions): Promise<Pool> {
    const { kernel = "auto", threads } = options;
    if (kernel !== "auto" && !KERNEL_NAMES.includes(kernel)) {
      throw new RangeError(`There is no kernel "${kernel}". Choose auto, ${KERNEL_NAMES.join(", ")}.`);
    }
    if (threads !== undefined && (!Number.isInteger(threads) || threads < 0 || threads > MAX_THREADS)) {
      throw new RangeError(`The number of threads must be a whole number from 0 to ${MAX_THREADS}.`);
    }
    const workers = new Workers(platform, kernel);
    return new Pool(workers, await workers.start(options));
  }

  get kernel(): KernelName {
    return this.#workers.kernel;
  }

  /** How many modular powers a thread computes side by side. */
  get lanes(): number {
    return this.#workers.lanes;
  }

  /** 0 when the caller's own thread does the work. */
  get workers(): number {
    return this.#workers.workers;
  }

  /** Each job's power, in order. */
  powers(batch: Batch, options: RunOptions = {}): Promise<bigint[]> {
    return this.#modular(batch, slicePowers(batch, this.width, this.lanes), options);
  }

  /** The product of the jobs' powers. */
  async product(batch: Batch, options: RunOptions = {}): Promise<bigint> {
    const { domain, jobs } = batch;
    const pieces =
      jobs.length === 0 ? [] : await this.#modular(batch, sliceProduct(batch, this.width, this.lanes), options);
    return pieces.reduce((a, b) => (a * b) % domain, 1n % domain);
  }

  /** Stops the workers. Batches under way are rejected. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#failAll(new Error("The engine was closed."));
    await this.#workers.close();
  }

  /** How many threads share a batch. */
  get width(): number {
    return Math.max(1, this.#workers.size);
  }

  async #modular({ domain, jobs }: Batch, slicer: Slicer, options: RunOptions): Promise<bigint[]> {
    const results: bigint[] = [];
    const accept = ({ positions }: Slice, values: Results): void => {
      positions.forEach((position, i) => (results[position] = (values as bigint[])[i]));
    };
    await this.run({ domain, jobs: jobs.length, slicer, accept }, options);
    return results;
  }

  /** Resolves once every piece has been accepted. */
  async run<P extends Piece>(work: Work<P>, { signal, onProgress }: RunOptions): Promise<void> {
    if (this.#closed) throw new Error("The engine is closed.");
    signal?.throwIfAborted();
    const { domain, jobs, slicer } = work;
    if (jobs === 0) return;
    const { promise, resolve, reject } = withResolvers<undefined>();
    let done = 0;
    const run: Run = {
      domain,
      jobs,
      slicer,
      orphans: [],
      // Counted now, since the number of workers shrinks with each thread that cannot be replaced.
      lossesLeft: Math.max(LOSSES_BORNE, this.width),
      accept(piece: P, results) {
        work.accept(piece, results);
        done += piece.jobs;
        onProgress?.(done, jobs);
        if (done === jobs) resolve(undefined);
      },
      fail: (reason) => {
        this.#runs.delete(run);
        reject(reason);
      },
    };
    const abort = (): void => {
      run.fail(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    this.#runs.add(run);
    this.#dispatch();
    try {
      await promise;
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#runs.delete(run);
    }
  }

  #dispatch(): void {
    for (const run of this.#runs) {
      const thread = this.#idle.at(-1);
      if (!thread) return;
      const slice = run.orphans.pop() ?? run.slicer.next(this.#budget(run, thread));
      if (!slice) continue;
      this.#idle.pop();
      // The loop comes to this run again, after all the others.
      this.#runs.delete(run);
      this.#runs.add(run);
      void this.#work(thread, run, slice);
    }
  }

  /** Slices shrink towards the end of a batch, so that the threads finish together. */
  #budget({ domain, slicer }: Run, thread: Thread): number {
    const speed = this.#speedometer.speed(domain);
    const share = this.width === 1 ? Infinity : slicer.remainingCost / (2 * this.width);
    return Math.min(speed * thread.sliceMs, Math.max(speed * MIN_SLICE_MS, share));
  }

  async #work(thread: Thread, run: Run, slice: Piece): Promise<void> {
    try {
      const { results, ms } = await thread.run(slice.task);
      this.#speedometer.record(run.domain, slice.cost, ms);
      if (this.#runs.has(run)) run.accept(slice, results);
    } catch (error) {
      if (error instanceof ThreadLostError) {
        run.orphans.push(slice);
        if (--run.lossesLeft < 0) run.fail(error);
        await this.#replace(thread);
        return;
      }
      run.fail(error);
    }
    this.#idle.push(thread);
    this.#dispatch();
  }

  async #replace(lost: Thread): Promise<void> {
    try {
      const fresh = await this.#workers.replace(lost);
      if (fresh) this.#idle.push(fresh);
      this.#dispatch();
    } catch (error) {
      this.#closed = true;
      this.#failAll(error);
    }
  }

  #failAll(reason: unknown): void {
    for (const run of this.#runs) run.fail(reason);
  }
}

/** `Promise.withResolvers`, which Node 20 lacks. */
function withResolvers<T>(): { promise: Promise<T>; resolve: (value: T) => void; reject: (reason: unknown) => void } {
  let resolve!: (value: T) => void;
  let reject!: (reason: unknown) => void;
  const promise = new Promise<T>((...settlers) => ([resolve, reject] = settlers));
  return { promise, resolve, reject };
}
