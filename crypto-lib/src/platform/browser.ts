import { startEngine, type EngineOptions } from "../engine/create.js";
import type { Engine } from "../engine/engine.js";
import type { Platform, PoolOptions } from "../pool/workers.js";
import { Pool } from "../pool/pool.js";
import { messageChannel } from "../pool/thread.js";
import { defaultWorkerCount, spawnKernelWorker } from "./kernel-workers.js";

const browser = (): Platform => ({
  cores: defaultWorkerCount(),
  spawn() {
    const worker = spawnKernelWorker();
    return worker && messageChannel(worker);
  },
  loadKernels: async () => (await import("../kernels/load.js")).portableKernels,
});

/** Starts an engine and its workers. Rejects with `KernelUnavailableError` if the chosen kernel cannot run here. */
export const createEngine = (options: EngineOptions = {}): Promise<Engine> => startEngine(browser(), options);

export const createPool = (options: PoolOptions = {}): Promise<Pool> => Pool.start(browser(), options);
