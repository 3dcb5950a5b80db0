import { signal, type Signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Comparison, VoterComparison } from "@ostrakon/protocol/verification";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import type { Checker, Outcome } from "./checker.js";

const startWorker = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** A new object each time, so that a repeated answer takes the focus again. */
export type Answer<Found> = { readonly found: Found } | undefined;

/** The state of the check page. The link reveals the choices, so it is kept only in memory, here and in the worker. */
export class Check {
  /** Undefined while the ballot is being encrypted. */
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly comparison = signal<Answer<Comparison>>(undefined);
  readonly identityComparison = signal<Answer<VoterComparison>>(undefined);
  #link: string | undefined;
  #worker: ProtocolWorker<Checker> | undefined;

  constructor(link: string | undefined) {
    this.#link = link;
  }

  async run(): Promise<void> {
    if (this.#link === undefined) {
      this.forget();
      return;
    }
    // After a worker has died, the page does the work.
    const start = this.#worker?.lost && !this.#worker.unloaded ? undefined : startWorker;
    void this.#worker?.close();
    this.outcome.value = this.comparison.value = this.identityComparison.value = undefined;
    const inPage = async (): Promise<typeof Checker> => (await import("./checker.js")).Checker;
    const worker = (this.#worker = new ProtocolWorker(this.#link, start, inPage, { watched: true }));
    const outcome = await worker
      .ports()
      .then((ports) => worker.call<Outcome>((checker) => checker.check(ports)))
      .catch(() => ({ problem: worker.unloaded ? "unreachable" : "device-failed" }) as const);
    if (this.#worker === worker) this.outcome.value = outcome;
  }

  compare(invitation: string): Promise<void> {
    return this.#ask(this.comparison, (checker) => checker.compare(invitation));
  }

  compareIdentity(identity: string): Promise<void> {
    return this.#ask(this.identityComparison, (checker) => checker.compareIdentity(identity));
  }

  async #ask<Found>(
    answer: Signal<Answer<Found>>,
    question: (checker: Checker | Remote<Checker>) => Found | Promise<Found>,
  ): Promise<void> {
    const worker = this.#worker;
    const found = await worker?.call<Found>(question).catch(() => undefined);
    if (this.#worker !== worker) return;
    if (found) answer.value = { found };
    else this.outcome.value = { problem: "device-failed" };
  }

  forget(): void {
    void this.#worker?.close();
    this.#link = this.#worker = this.comparison.value = this.identityComparison.value = undefined;
    this.outcome.value = { problem: "no-link" };
  }
}
