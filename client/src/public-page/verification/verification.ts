/** The page's side of a check: its workers, its progress and its outcome. */
import { batch, signal } from "@preact/signals";
import { proxy } from "comlink";
import { ProtocolWorker } from "../../workers/protocol-worker.js";
import type { Job, Outcome, Progress, Request } from "./job.js";
import { supersedes, type Check } from "./precedence.js";

export type Stage = { readonly name: "idle" | "cancelled" } | ({ readonly name: "running" } & Progress) | Check;

/** Resolves to undefined as soon as `cancelled` resolves. */
async function check(
  request: Request,
  onProgress: (progress: Progress) => void,
  cancelled: Promise<undefined>,
): Promise<Outcome | undefined> {
  const worker = new ProtocolWorker<Job>(
    location.href,
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    async () => (await import("./job.js")).Job,
    // This takes every core, since the check is long and the page's other threads mostly wait for it.
    { threads: navigator.hardwareConcurrency || undefined },
  );
  let code: "check-not-loaded" | "check-crashed" = "check-not-loaded";
  try {
    const ports = await worker.ports();
    const outcome = worker.call((job) => {
      code = "check-crashed";
      return job.run(request, ports, proxy(onProgress));
    });
    return await Promise.race([cancelled, outcome]);
  } catch {
    return { name: "failed", problem: { code, params: {} } };
  } finally {
    // A worker that is busy would answer late, and is ended anyway.
    worker.call((job) => job.stop()).catch(() => undefined);
    await worker.close();
  }
}

export class Verification {
  /** The state of the latest check. */
  readonly stage = signal<Stage>({ name: "idle" });
  /** The check that the result section and the minutes report. A later check that proves less does not replace it. */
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
