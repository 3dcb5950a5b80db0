/** A page's side of its workers: one for the protocol, and the kernel workers that it is linked to. */
import { transfer, wrap, type Remote } from "comlink";
import { startKernelWorkers, type KernelWorkers } from "@ostrakon/crypto-lib/kernel-workers";

/** The class that a protocol worker exposes. It is made with the page's address. */
type SessionClass<Session> = new (link: string) => Session;

/**
 * A worker that the browser kills gives no sign, so the page sends it heartbeats. Missed heartbeats are counted, and not
 * seconds, since a hidden tab's clock runs on while its threads sleep.
 */
const HEARTBEAT_MS = 1000;
const MAX_MISSED_HEARTBEATS = 30;

interface WorkerOptions {
  /** How many kernel workers there are. */
  readonly threads?: number;
  /** Give the worker up when it misses its heartbeats. Leave this off if one step of its work can take 30 seconds. */
  readonly watched?: boolean;
}

export class ProtocolWorker<Session extends object> {
  readonly #session: Promise<Session | Remote<Session>>;
  readonly #threads: number | undefined;
  #stopWorker: (() => void) | undefined;
  /** Rejects when the protocol worker fails, whose calls would otherwise wait for ever. */
  #failure = new Promise<never>(() => undefined);
  #lost = false;
  #unloaded = false;
  #kernels: Promise<KernelWorkers>;
  #kernelsUsed = false;

  /**
   * `inPage` loads the same class into the page, for where there is no `start` or the worker does not start.
   */
  constructor(
    link: string,
    start: (() => Worker) | undefined,
    inPage: () => Promise<SessionClass<Session>>,
    { threads, watched = false }: WorkerOptions = {},
  ) {
    this.#threads = threads;
    this.#kernels = startKernelWorkers(threads);
    const loadInPage = async (): Promise<Session> => {
      this.#stopWorker?.();
      [this.#failure, this.#lost] = [new Promise<never>(() => undefined), false];
      return new (await inPage())(link);
    };
    this.#session = start ? this.#startWorker(link, start, watched).catch(loadInPage) : loadInPage();
    this.#session.catch(() => (this.#lost = this.#unloaded = true));
  }

  /** The worker has died, or the session's code could not be fetched. Every call then rejects. */
  get lost(): boolean {
    return this.#lost;
  }

  /** Neither a worker nor the page could fetch the session's code, as when the device is offline. */
  get unloaded(): boolean {
    return this.#unloaded;
  }

  async call<T>(use: (session: Session | Remote<Session>) => T | Promise<T>): Promise<T> {
    const session = await this.#session;
    return Promise.race([this.#failure, use(session)]);
  }

  /** Ports to the kernel workers, as an argument for one call. They can be handed over only once. */
  async ports(): Promise<MessagePort[]> {
    if (this.#kernelsUsed) {
      (await this.#kernels).terminate();
      this.#kernels = startKernelWorkers(this.#threads);
    }
    this.#kernelsUsed = true;
    const { ports } = await this.#kernels;
    return transfer(ports, ports);
  }

  /** Ends the workers, and with them every secret that they held. */
  async close(): Promise<void> {
    this.#stopWorker?.();
    (await this.#kernels).terminate();
  }

  async #startWorker(link: string, start: () => Worker, watched: boolean): Promise<Remote<Session>> {
    const worker = start();
    const remote = wrap<SessionClass<Session> & { name: string }>(worker);
    let missed = 0;
    this.#failure = new Promise((_, reject) => {
      const fail = (): void => {
        this.#stopWorker?.();
        this.#lost = true;
        reject(new Error("The protocol worker failed."));
      };
      const sendHeartbeat = (): void => {
        if (++missed > MAX_MISSED_HEARTBEATS) fail();
        else void Promise.resolve(remote.name).then(() => (missed = 0));
      };
      const heartbeats = watched ? setInterval(sendHeartbeat, HEARTBEAT_MS) : undefined;
      this.#stopWorker = () => {
        clearInterval(heartbeats);
        worker.terminate();
      };
      worker.addEventListener("error", fail);
    });
    return Promise.race([new remote(link), this.#failure]) as Promise<Remote<Session>>;
  }
}
