import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { startEngine, type EngineOptions } from "../engine/create.js";
import type { Engine } from "../engine/engine.js";
import { useGeneratedCurves } from "../groups/generated-curves.js";
import { loadCurve } from "../kernels/curves/load.js";
import type { Platform, PoolOptions } from "../pool/workers.js";
import { Pool } from "../pool/pool.js";
import { WORKER_SLICE_MS, type Channel } from "../pool/thread.js";

useGeneratedCurves(loadCurve);

function spawn(): Channel {
  // The parent's flags may be ones that a worker refuses, such as --input-type.
  const worker = new Worker(new URL("../../dist/platform/node-worker.js", import.meta.url), { execArgv: [] });
  return {
    sliceMs: WORKER_SLICE_MS,
    send(request) {
      worker.postMessage(request);
    },
    listen(onReply, onFailure) {
      worker.on("message", onReply).on("error", onFailure).on("exit", onFailure);
      // An idle engine does not keep a program from ending.
      worker.unref();
    },
    async close() {
      await worker.terminate();
    },
  };
}

const node: Platform = {
  cores: availableParallelism(),
  spawn,
  loadKernels: async () => (await import("./node-kernels.js")).nodeKernels,
};

/** Starts an engine and its workers. Rejects with `KernelUnavailableError` if the chosen kernel cannot run here. */
export const createEngine = (options: EngineOptions = {}): Promise<Engine> => startEngine(node, options);

export const createPool = (options: PoolOptions = {}): Promise<Pool> => Pool.start(node, options);
