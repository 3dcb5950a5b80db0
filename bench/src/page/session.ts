import { wrap, type Remote } from "comlink";
import type { Bench } from "../suites/worker.js";

export interface Session {
  readonly bench: Remote<Bench>;
  /** Rejects once the worker has failed, after which its calls never settle. */
  readonly ended: Promise<never>;
  stop(): void;
}

/** A worker to measure in. Stopping it ends the measurement at once, even within a peer library's long call. */
export function startSession(): Session {
  const worker = new Worker(new URL("../suites/worker.ts", import.meta.url), { type: "module" });
  const ended = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () => {
      reject(new Error("The benchmark's worker failed."));
    });
  });
  ended.catch(() => undefined);
  return { bench: wrap<Bench>(worker), ended, stop: worker.terminate.bind(worker) };
}
