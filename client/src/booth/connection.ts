/** The page's side of its workers: one for the protocol, and the kernel workers that it is linked to. */
import { proxy, transfer, wrap, type Remote } from "comlink";
import { startKernelWorkers, type KernelWorkers } from "@ostrakon/crypto-lib/kernel-workers";
import { collectEntropy, type EntropyEvent } from "@ostrakon/prng";
import type { Attempt, Listener, Switches } from "./session/api.js";
import type { Session } from "./session/session.js";

const ENTROPY_EVERY_MS = 250;
const MAX_WAITING_EVENTS = 1000;

type AnySession = Session | Remote<Session>;

export class Connection {
  readonly #session: Promise<AnySession>;
  readonly #stopEntropy: () => void;
  #worker: Worker | undefined;
  /** Rejects when the protocol worker fails, whose calls would otherwise wait for ever. */
  #failure = new Promise<never>(() => undefined);
  #kernels: Promise<KernelWorkers> = startKernelWorkers();
  #kernelsUsed = false;

  constructor(link: string) {
    this.#session = this.#startWorker(link).catch(async () => {
      this.#worker?.terminate();
      this.#failure = new Promise<never>(() => undefined);
      return new (await import("./session/session.js")).Session(link);
    });
    this.#stopEntropy = this.#forwardEntropy();
  }

  async call<T>(use: (session: AnySession) => T | Promise<T>): Promise<T> {
    const session = await this.#session;
    return Promise.race([use(session), this.#failure]);
  }

  async begin(switches: Switches, listener: Listener): Promise<Attempt<object>> {
    // Ports can be handed over only once.
    if (this.#kernelsUsed) {
      (await this.#kernels).terminate();
      this.#kernels = startKernelWorkers();
    }
    this.#kernelsUsed = true;
    const { ports } = await this.#kernels;
    return this.call((session) => session.begin(switches, transfer(ports, ports), proxy(listener)));
  }

  /** Ends the workers, and with them every secret that they held. */
  async close(): Promise<void> {
    this.#stopEntropy();
    await this.call((session) => session.end());
    this.#worker?.terminate();
    (await this.#kernels).terminate();
  }

  async #startWorker(link: string): Promise<AnySession> {
    const worker = new Worker(new URL("./session/worker.ts", import.meta.url), { type: "module" });
    this.#worker = worker;
    this.#failure = new Promise((_, reject) => {
      worker.addEventListener("error", () => {
        reject(new Error("The protocol worker failed."));
      });
    });
    return Promise.race([new (wrap<typeof Session>(worker))(link), this.#failure]);
  }

  #forwardEntropy(): () => void {
    const waiting: EntropyEvent[] = [];
    const stopCollecting = collectEntropy((event) => waiting.length < MAX_WAITING_EVENTS && waiting.push(event));
    const forward = (): void => {
      const events = waiting.splice(0);
      // A failed worker is reported by the call that the voter waits for.
      if (events.length > 0) this.call((session) => session.addEntropy(events)).catch(() => undefined);
    };
    forward();
    const timer = setInterval(forward, ENTROPY_EVERY_MS);
    return () => {
      stopCollecting();
      clearInterval(timer);
    };
  }
}
