import { proxy } from "comlink";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import { fetchOverview } from "./fetch-overview.js";
import type { SessionPort, SignInRequest } from "./ports.js";
import type { Attempt, SignedIn } from "./session/api.js";
import type { Session } from "./session/session.js";

const INPUT_EVENTS = ["pointermove", "pointerdown", "keydown"];

type SessionWorker = ProtocolWorker<Session>;
type Use<T> = (session: Parameters<Parameters<SessionWorker["call"]>[0]>[0], worker: SessionWorker) => Promise<T>;

function startWorker(): Worker {
  return new Worker(new URL("./session/worker.ts", import.meta.url), { type: "module" });
}

/**
 * Passes the booth's calls to the session in its worker. The workers start at the voter's first input, so that the first
 * screen does not wait for them.
 */
export class SessionProxy implements SessionPort {
  readonly #link: string;
  readonly #stopEntropy: () => void;
  #worker: SessionWorker | undefined;
  /** After a worker has died, the page does the work. */
  #hasLostWorker = false;
  #hasEnded = false;

  constructor(link: string) {
    this.#link = link;
    this.#stopEntropy = forwardEntropy(
      async (events) => this.#worker?.call((session) => session.addEntropy(events)),
      () => this.#worker !== undefined,
    );
    for (const type of INPUT_EVENTS) {
      addEventListener(type, () => this.#hasEnded || this.#worker !== undefined || this.#start(), { once: true });
    }
  }

  readonly fetchOverview: SessionPort["fetchOverview"] = () => fetchOverview(this.#link);
  readonly lookUp: SessionPort["lookUp"] = (query) => this.#call((session) => session.lookUp(query));
  readonly seal: SessionPort["seal"] = (choices) => this.#call((session) => session.seal(choices));
  readonly cast: SessionPort["cast"] = (tracker, replaces) => this.#call((session) => session.cast(tracker, replaces));
  readonly fetchCodes: SessionPort["fetchCodes"] = (ticket) => this.#call((session) => session.fetchCodes(ticket));
  readonly confirm: SessionPort["confirm"] = (code) => this.#call((session) => session.confirm(code));
  readonly challenge: SessionPort["challenge"] = (tracker) =>
    this.#call(async (session) => ({ link: await session.challenge(tracker) }));

  /** This only starts work early. Whatever fails here fails again in `seal`, and is reported there. */
  readonly choose: SessionPort["choose"] = (choices) => {
    this.#worker?.call((session) => session.choose(choices)).catch(() => undefined);
  };

  async signIn({ typed, query, switches, listener }: SignInRequest): Promise<Attempt<SignedIn>> {
    const answer = await this.#call(async (session, worker): Promise<Attempt<SignedIn>> => {
      const found = await session.identify(typed, query);
      if ("problem" in found) return found;
      return { ...found, ...(await session.begin(switches, await worker.ports(), proxy(listener))) };
    });
    if (!("problem" in answer) || answer.problem !== "device-failed") return answer;
    // A script may have failed to load. A worker never retries a failed import, so the next attempt needs a new worker.
    this.#drop();
    const seen = await this.fetchOverview();
    return "problem" in seen ? seen : answer;
  }

  /** Ends the workers, and with them every secret that they held. */
  end(): void {
    const worker = this.#worker;
    [this.#worker, this.#hasEnded] = [undefined, true];
    this.#stopEntropy();
    const close = (): unknown => worker?.close();
    void worker?.call((session) => session.end()).then(close, close);
  }

  async #call<T>(use: Use<Attempt<T>>): Promise<Attempt<T>> {
    // If the scripts failed to load earlier, a new worker tries again.
    const worker = this.#worker && !this.#worker.unloaded ? this.#worker : this.#start();
    try {
      return await worker.call((session) => use(session, worker));
    } catch {
      if (worker.unloaded) return { problem: "unreachable" };
      if (!worker.lost) return { problem: "device-failed" };
      this.#hasLostWorker = true;
      if (this.#worker === worker) this.#drop();
      return { problem: "stopped" };
    }
  }

  #drop(): void {
    void this.#worker?.close();
    this.#worker = undefined;
  }

  #start(): SessionWorker {
    // A browser remembers a failed import, so where the page's own attempt has failed, only a worker can succeed.
    const inWorker = !this.#hasLostWorker || this.#worker?.unloaded;
    this.#drop();
    return (this.#worker = new ProtocolWorker(
      this.#link,
      inWorker ? startWorker : undefined,
      async () => (await import("./session/session.js")).Session,
      { watched: true },
    ));
  }
}
