import { KernelUnavailableError } from "../kernels/kernel.js";
import type { KernelChoice, KernelLoaders } from "../kernels/load.js";
import type { Task } from "../kernels/task.js";
import type { Reply, Request, Started, TaskResult } from "./messages.js";

/** A way to reach a worker, whatever its platform. */
export interface Channel {
  /** How long a slice of work should take there. */
  readonly sliceMs: number;
  /** How long a slice may take before the worker counts as lost. */
  readonly patienceMs?: number;
  send(request: Request): void;
  listen(onReply: (reply: Reply) => void, onFailure: () => void): void;
  close(): void | Promise<void>;
}

export const WORKER_SLICE_MS = 50;
/** A port gives no sign when the worker behind it dies, so silence has to be the sign. */
const START_TIMEOUT_MS = 20_000;
const TASK_TIMEOUT_MS = 120_000;
/** In a browser somebody is waiting, and a worker that is given up too early costs only its slice. */
const BROWSER_TASK_TIMEOUT_MS = 30_000;

/** The worker did not load, died or stopped answering. Its task can be given to another. */
export class ThreadLostError extends Error {
  override readonly name = "ThreadLostError";
}

export class Thread {
  readonly #channel: Channel;
  #settle: ((reply: Reply | undefined) => void) | undefined;
  #lost = false;

  constructor(channel: Channel) {
    this.#channel = channel;
    channel.listen((reply) => this.#settle?.(reply), this.#lose);
  }

  get sliceMs(): number {
    return this.#channel.sliceMs;
  }

  async start(choice: KernelChoice): Promise<Started> {
    return (await this.#ask({ start: choice }, START_TIMEOUT_MS)) as Started;
  }

  async run(task: Task): Promise<TaskResult> {
    return (await this.#ask({ task }, this.#channel.patienceMs ?? TASK_TIMEOUT_MS)) as TaskResult;
  }

  async close(): Promise<void> {
    this.#lose();
    await this.#channel.close();
  }

  readonly #lose = (): void => {
    this.#lost = true;
    this.#settle?.(undefined);
  };

  async #ask(request: Request, timeoutMs: number): Promise<Reply> {
    // In Node this timer also keeps the process alive while a worker is busy.
    const timer = setTimeout(this.#lose, timeoutMs);
    const reply = await new Promise<Reply | undefined>((resolve) => {
      this.#settle = resolve;
      if (this.#lost) resolve(undefined);
      else this.#channel.send(request);
    }).finally(() => {
      clearTimeout(timer);
    });
    if (!reply) throw new ThreadLostError("A worker was lost.");
    if (!("error" in reply)) return reply;
    const { name, message } = reply.error;
    throw name === "KernelUnavailableError" ? new KernelUnavailableError(message) : new Error(message);
  }
}

/** A timer waits for a millisecond, which is longer than many slices take. Only Node has a quicker way to let others run. */
const defer = (work: () => void): unknown => (typeof setImmediate === "function" ? setImmediate : setTimeout)(work);

/** Runs the kernel on the caller's own thread, in slices short enough to leave room for frames between them. */
export async function inlineChannel(loadKernels: () => Promise<KernelLoaders>): Promise<Channel> {
  const { createResponder } = await import("./messages.js");
  const respond = createResponder(await loadKernels());
  let deliver: ((reply: Reply) => void) | undefined;
  return {
    sliceMs: 20,
    send(request) {
      defer(() => void respond(request).then(deliver));
    },
    listen(onReply) {
      deliver = onReply;
    },
    close() {
      deliver = undefined;
    },
  };
}

/**
 * A channel to a browser's worker, directly or through a port that it listens on.
 *
 * @internal Node's types lack `Worker`, so this declaration would not compile for a user there.
 */
export function messageChannel(target: Worker | MessagePort): Channel {
  return {
    sliceMs: WORKER_SLICE_MS,
    patienceMs: BROWSER_TASK_TIMEOUT_MS,
    send(request) {
      target.postMessage(request);
    },
    listen(onReply, onFailure) {
      target.onmessage = ({ data }: MessageEvent<Reply>) => {
        onReply(data);
      };
      target.addEventListener("messageerror", onFailure);
      target.addEventListener("error", onFailure);
    },
    close() {
      if ("terminate" in target) target.terminate();
      else target.close();
    },
  };
}
