/** The page's side of a check: its workers, its progress and its outcome. */
import { batch, signal } from "@preact/signals";
import { proxy } from "comlink";
import { ProtocolWorker } from "../../workers/protocol-worker.js";
import type { Job, Outcome, Progress, Request } from "./job.js";
import { supersedes, type Check } from "./verdict.js";

export type Stage = { readonly name: "idle" | "cancelled" } | ({ readonly name: "running" } & Progress) | Check;

const NOT_LOADED =
  "The page could not download the program that does the check. Check your connection. If that works, reload the page.";
const STOPPED = "The check stopped unexpectedly. The connection may have dropped, or the browser run out of memory.";

/** Resolves to nothing once `cancelled` does. */
async function check(
  request: Request,
  onProgress: (progress: Progress) => void,
  cancelled: Promise<undefined>,
): Promise<Outcome | undefined> {
  const worker = new ProtocolWorker<Job>(
    location.href,
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    async () => (await import("./job.js")).Job,
    // Unlike a booth's, this work is long, and the other threads mostly wait for it.
    { threads: navigator.hardwareConcurrency || undefined },
  );
  let message = NOT_LOADED;
  try {
    const ports = await worker.ports();
    const outcome = worker.call((job) => {
      message = STOPPED;
      return job.run(request, ports, proxy(onProgress));
    });
    return await Promise.race([cancelled, outcome]);
  } catch {
    return { name: "failed", message };
  } finally {
    // A worker that is busy would answer late, and is ended anyway.
    worker.call((job) => job.stop()).catch(() => undefined);
    await worker.close();
  }
}

export class Verification {
  /** Of the latest attempt. */
  readonly stage = signal<Stage>({ name: "idle" });
  /** The check that the result's standing and the minutes go by. A later attempt that shows less leaves it in place. */
  readonly verdict = signal<Check | undefined>(undefined);
  /** Ends the check that is under way. */
  #end: (() => void) | undefined;

  /** The check counts as running, and can be cancelled, while `prepare` works out what to check. */
  async run(prepare: () => Promise<Request>): Promise<void> {
    if (this.#end) return;
    const cancelled = new Promise<undefined>((resolve) => {
      this.#end = () => {
        resolve(undefined);
      };
    });
    const own = this.#end;
    const isCurrent = (): boolean => this.#end === own;
    const onProgress = (progress: Progress): void => {
      if (isCurrent()) this.stage.value = { name: "running", ...progress };
    };
    onProgress({ entries: 0, share: 0 });
    const request = await prepare();
    if (!isCurrent()) return;
    const outcome = await check(request, onProgress, cancelled);
    if (!outcome || !isCurrent()) return;
    this.#end = undefined;
    const latest = { ...outcome, request, finished: new Date().toISOString() };
    batch(() => {
      this.stage.value = latest;
      if (supersedes(latest, this.verdict.value)) this.verdict.value = latest;
    });
  }

  cancel(): void {
    this.#end?.();
    this.#end = undefined;
    this.stage.value = { name: "cancelled" };
  }
}
