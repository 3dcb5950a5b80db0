/** Starting kernel workers in a browser. A page can import this without the rest of the library. */

/** Each worker builds its own tables, so more than this cost more than they gain on a ballot. */
const MAX_DEFAULT_WORKERS = 8;
const LOAD_TIMEOUT_MS = 20_000;

export const defaultWorkerCount = (): number => Math.min(navigator.hardwareConcurrency || 2, MAX_DEFAULT_WORKERS);

/** Undefined where workers are missing or forbidden. */
export function spawnKernelWorker(): Worker | undefined {
  try {
    return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  } catch {
    return undefined;
  }
}

export interface KernelWorkers {
  /** One for each worker that loaded, to be passed as `ports` to `createEngine`, in this thread or another. */
  readonly ports: MessagePort[];
  terminate(): void;
}

/** Resolves to a port that the worker serves, or to undefined if it does not load. */
function connect(worker: Worker): Promise<MessagePort | undefined> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LOAD_TIMEOUT_MS);
    const settleOn = (event: string, port?: MessagePort): void => {
      worker.addEventListener(event, () => {
        clearTimeout(timer);
        resolve(port);
      });
    };
    settleOn("message", port1);
    settleOn("error");
    worker.postMessage(null, [port2]);
  });
}

/**
 * Starts kernel workers from a page for an engine in another worker, since older Safari cannot nest workers. By default
 * one core is left for those two threads.
 */
export async function startKernelWorkers(count = Math.max(1, defaultWorkerCount() - 1)): Promise<KernelWorkers> {
  const workers = Array.from({ length: count }, spawnKernelWorker).filter((worker) => worker !== undefined);
  const ports = await Promise.all(workers.map(connect));
  return {
    ports: ports.filter((port) => port !== undefined),
    terminate() {
      for (const worker of workers) worker.terminate();
    },
  };
}
