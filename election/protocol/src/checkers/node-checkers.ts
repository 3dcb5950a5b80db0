import type { Engine } from "@ostrakon/crypto-lib";
import type { Election, Setup } from "../election.js";
import { Refusal } from "../refusal.js";
import type { Checkers, Checks } from "./checkers.js";
import { localCheckers } from "./local.js";
import { CheckerThread, type Request } from "./node-checker-thread.js";
import type { Outcome } from "./wire.js";

/** A worker takes as long to start as a hundred ballots take to check, so a small election never starts one. */
const CHECKS_BEFORE_WORKERS = 200;
/** The second waits in the worker, which is then never idle while its answer travels. */
const BATCHES_FOR_A_THREAD = 2;
/** Enough to spread the cost of a message, and little enough that nobody waits long behind one batch. */
const BATCH_CHARACTERS = 2 ** 15;
/** Workers that keep ending, or cannot start, leave the work to the calling thread. */
const LOSSES_BORNE = 8;

export interface ThreadedOptions {
  readonly checksBeforeWorkers?: number;
  /** Hears of each worker that ends by itself or cannot start. Its checks are still made. */
  readonly onLoss?: (cause: unknown) => void;
}

/** Checkers on as many worker threads as the engine has, so that the calling thread only applies the board's rules. */
export class ThreadedCheckers implements Checkers {
  readonly #engine: Engine;
  readonly #local: Checkers;
  readonly #threads = new Set<CheckerThread>();
  readonly #waiting: Request[] = [];
  readonly #onLoss: ThreadedOptions["onLoss"];
  #checksBeforeWorkers: number;
  #lossesLeft = LOSSES_BORNE;
  #isDispatchDue = false;
  #isClosed = false;

  constructor(engine: Engine, { checksBeforeWorkers = CHECKS_BEFORE_WORKERS, onLoss }: ThreadedOptions = {}) {
    this.#onLoss = onLoss;
    this.#engine = engine;
    this.#local = localCheckers(engine);
    this.#checksBeforeWorkers = checksBeforeWorkers;
  }

  get threads(): number {
    return this.#local.threads;
  }

  readonly readPosted = this.#delegate("readPosted", ({ text }) => text.length);
  readonly readFirstBallot = this.#delegate("readFirstBallot", ({ text }) => text.length);
  readonly readBallotEntry = this.#delegate("readBallotEntry", (line) => line.length);
  readonly verifyProofs = this.#delegate("verifyProofs", ({ bodyJson }) => bodyJson.length);
  readonly addUp = this.#delegate("addUp", () => BATCH_CHARACTERS);

  /** Stops the workers, and rejects the checks that are under way. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#dispatch();
    await Promise.all([...this.#threads].map((thread) => thread.close()));
  }

  get #mayUseWorkers(): boolean {
    return this.#engine.threads > 0 && this.#lossesLeft > 0 && !this.#isClosed;
  }

  #delegate<C extends keyof Checks>(check: C, sizeOf: (input: Parameters<Checks[C]>[1]) => number): Checks[C] {
    const run = async (election: Setup, input: Parameters<Checks[C]>[1]): Promise<unknown> => {
      if (this.#isClosed) throw new Error("The checkers are closed.");
      const isEarly = this.#checksBeforeWorkers-- > 0;
      const outcome =
        isEarly || !this.#mayUseWorkers
          ? undefined
          : await new Promise<Outcome | undefined>((settle) => {
              this.#enqueue({ check, election, input, size: sizeOf(input), settle });
            });
      // What a lost worker held is done here too. Another might be lost on the same input.
      if (!outcome) return this.#runLocally(check, election, input);
      if ("value" in outcome) return outcome.value;
      const { reason, error, stack } = outcome;
      throw reason ? new Refusal(reason, error) : Object.assign(new Error(error), { stack });
    };
    return run as Checks[C];
  }

  #runLocally(check: keyof Checks, election: Setup, input: unknown): Promise<unknown> {
    if (this.#isClosed) throw new Error("The checkers were closed.");
    return this.#local[check](election as Election, input as never);
  }

  #enqueue(request: Request): void {
    this.#waiting.push(request);
    this.#dispatchSoon();
  }

  /** The calls of one turn of the event loop share their messages. */
  readonly #dispatchSoon = (): void => {
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    setImmediate(() => {
      this.#isDispatchDue = false;
      this.#dispatch();
    });
  };

  #dispatch(): void {
    const waiting = this.#waiting;
    if (!this.#mayUseWorkers) for (const { settle } of waiting.splice(0)) settle(undefined);
    const share = Math.ceil(waiting.length / this.threads);
    while (waiting.length > 0) {
      const thread = this.#findThread();
      if (!thread) return;
      let [count, size] = [0, 0];
      while (count < Math.min(share, waiting.length) && size < BATCH_CHARACTERS) size += waiting[count++].size;
      thread.send(waiting.splice(0, count));
    }
  }

  /** An idle thread, or else a new one, or else one with room for a further batch. */
  #findThread(): CheckerThread | undefined {
    const least = [...this.#threads].sort((a, b) => a.batches - b.batches).at(0);
    if (least?.batches !== 0 && this.#threads.size < this.threads) return this.#startThread();
    return least && least.batches < BATCHES_FOR_A_THREAD ? least : undefined;
  }

  #startThread(): CheckerThread | undefined {
    try {
      const thread = new CheckerThread(this.#engine.kernel, this.#dispatchSoon, (cause) => {
        this.#threads.delete(thread);
        this.#noteLoss(cause);
      });
      this.#threads.add(thread);
      return thread;
    } catch (cause) {
      // Node throws at once where the system allows no further thread.
      this.#noteLoss(cause);
      return undefined;
    }
  }

  #noteLoss(cause: unknown): void {
    this.#lossesLeft--;
    if (!this.#isClosed) this.#onLoss?.(cause);
    this.#dispatchSoon();
  }
}
