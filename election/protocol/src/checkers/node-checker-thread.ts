import { Worker } from "node:worker_threads";
import { LruCache, type KernelName } from "@ostrakon/crypto-lib";
import type { Election, Setup } from "../election.js";
import type { Checks } from "./checkers.js";
import { KNOWN_ELECTIONS, type Answer, type Batch, type Call, type Outcome } from "./wire.js";

/** A check that waits for its outcome. */
export interface Request {
  readonly check: keyof Checks;
  readonly election: Setup | Election;
  readonly input: unknown;
  /** About how many characters the input has. */
  readonly size: number;
  /** Undefined if the worker ended first. */
  readonly settle: (outcome: Outcome | undefined) => void;
}

/** A ballot leaves only short-lived garbage, and V8 would let each worker keep three times as much of it. */
const LIMITS = { maxYoungGenerationSizeMb: 16 };

const numbers = new WeakMap<Setup, number>();
let lastNumber = 0;

/** One worker, and the batches that it has not answered yet. */
export class CheckerThread {
  readonly #worker: Worker;
  readonly #known = new LruCache<number, true>(KNOWN_ELECTIONS);
  readonly #underWay = new Map<number, readonly Request[]>();
  #lastId = 0;

  constructor(kernel: KernelName, onAnswered: () => void, onEnded: (cause: unknown) => void) {
    // The parent's flags may be ones that a worker refuses, such as --input-type.
    const options = { workerData: kernel, execArgv: [], resourceLimits: LIMITS };
    this.#worker = new Worker(new URL("./node-checker-worker.js", import.meta.url), options);
    this.#worker.on("message", ({ id, outcomes }: Answer) => {
      this.#settle(id, outcomes);
      onAnswered();
    });
    // An error ends the worker, and is then handled as any other end.
    let cause: unknown;
    this.#worker.on("error", (error) => (cause = error));
    this.#worker.on("exit", () => {
      onEnded(cause);
      for (const id of this.#underWay.keys()) this.#settle(id, []);
    });
  }

  get batches(): number {
    return this.#underWay.size;
  }

  send(requests: readonly Request[]): void {
    const batch: Batch = { id: ++this.#lastId, calls: requests.map((request) => this.#callOf(request)) };
    this.#underWay.set(batch.id, requests);
    this.#worker.ref();
    this.#worker.postMessage(batch);
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #callOf({ check, election: owner, input }: Request): Call {
    const election = numbers.get(owner) ?? ++lastNumber;
    numbers.set(owner, election);
    if (this.#known.get(election)) return { check, election, input };
    this.#known.set(election, true);
    const keys = "keys" in owner ? owner.keys.map((key) => owner.group.encode(key)) : undefined;
    return { check, election, input, introduction: { manifest: owner.manifest, keys } };
  }

  #settle(id: number, outcomes: readonly Outcome[]): void {
    const requests = this.#underWay.get(id) ?? [];
    this.#underWay.delete(id);
    // An idle worker does not keep a program from ending.
    if (this.batches === 0) this.#worker.unref();
    requests.forEach(({ settle }, i) => {
      settle(outcomes.at(i));
    });
  }
}
