import { Worker } from "node:worker_threads";
import { concatBytes } from "@noble/hashes/utils.js";
import { sign, type SigningKey } from "@ostrakon/protocol";

/** Fewer signatures cost less than the messages to a thread and back, so a quiet box starts none. */
const FEWEST_FOR_THREAD = 4;
/** A thread that has been idle for this long ends, and gives its memory back. */
const IDLE_MS = 10_000;

/** Signs a group's entries with the box's key, in a thread of its own if they are many. */
export class Signer {
  readonly #key: SigningKey;
  /** Those who wait for the thread, which answers in order. */
  readonly #waiting: ((signatures: string[] | undefined) => void)[] = [];
  #thread: { readonly worker: Worker; readonly idle: NodeJS.Timeout } | undefined;

  constructor(key: SigningKey) {
    this.#key = key;
  }

  async signAll(hashes: readonly Uint8Array[]): Promise<string[]> {
    // Node throws where the system allows no further thread.
    const signatures =
      hashes.length < FEWEST_FOR_THREAD ? undefined : await this.#signInThread(hashes).catch(() => undefined);
    return signatures ?? hashes.map((hash) => sign(this.#key, hash));
  }

  /** Undefined if the thread ends first. */
  async #signInThread(hashes: readonly Uint8Array[]): Promise<string[] | undefined> {
    const { worker, idle } = (this.#thread ??= this.#start());
    idle.refresh();
    worker.ref();
    worker.postMessage(concatBytes(...hashes));
    return await new Promise((answered) => this.#waiting.push(answered));
  }

  #start(): { worker: Worker; idle: NodeJS.Timeout } {
    const options = { workerData: this.#key.secret, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 2 } };
    const worker = new Worker(new URL("./signer-worker.js", import.meta.url), options);
    const idle = setTimeout(() => void worker.terminate(), IDLE_MS).unref();
    worker.on("message", (signatures: string[]) => {
      this.#waiting.shift()?.(signatures);
      if (this.#waiting.length === 0) worker.unref();
    });
    // An error ends the worker, and is then handled as any other end.
    worker.on("error", () => undefined);
    worker.on("exit", () => {
      clearTimeout(idle);
      this.#thread = undefined;
      for (const answered of this.#waiting.splice(0)) answered(undefined);
    });
    return { worker, idle };
  }
}
