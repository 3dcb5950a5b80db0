import { proxy } from "comlink";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import { firstLook } from "./first-look.js";
import type { SessionPort, SignInRequest } from "./ports.js";
import type { Attempt, SignedIn } from "./session/api.js";
import type { Session } from "./session/session.js";

const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown"];

type SessionWorker = ProtocolWorker<Session>;
type Use<T> = (session: Parameters<Parameters<SessionWorker["call"]>[0]>[0], worker: SessionWorker) => Promise<T>;

function startWorker(): Worker {
  return new Worker(new URL("./session/worker.ts", import.meta.url), { type: "module" });
}

/** The booth's line to its session. The workers load once the voter stirs, so that the first screen does not wait for them. */
export class Connection implements SessionPort {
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
    for (const sign of SIGNS_OF_LIFE) {
      addEventListener(sign, () => this.#hasEnded || this.#worker !== undefined || this.#start(), { once: true });
    }
  }

  readonly look: SessionPort["look"] = () => firstLook(this.#link);
  readonly lookUp: SessionPort["lookUp"] = (question) => this.#call((session) => session.lookUp(question));
  readonly seal: SessionPort["seal"] = (choices) => this.#call((session) => session.seal(choices));
  readonly cast: SessionPort["cast"] = (tracker, replaces) => this.#call((session) => session.cast(tracker, replaces));
  readonly codes: SessionPort["codes"] = () => this.#call((session) => session.codes());
  readonly confirm: SessionPort["confirm"] = (code) => this.#call((session) => session.confirm(code));
  readonly challenge: SessionPort["challenge"] = (tracker) =>
    this.#call(async (session) => ({ link: await session.challenge(tracker) }));

  /** Only a head start: whatever fails here fails again in `seal`, and is reported there. */
  readonly choose: SessionPort["choose"] = (choices) => {
    this.#worker?.call((session) => session.choose(choices)).catch(() => undefined);
  };

  async signIn({ typed, question, switches, listener }: SignInRequest): Promise<Attempt<SignedIn>> {
    const answer = await this.#call(async (session, worker): Promise<Attempt<SignedIn>> => {
      const found = await session.identify(typed, question);
      if ("problem" in found) return found;
      return { ...found, ...(await session.begin(switches, await worker.ports(), proxy(listener))) };
    });
    if (!("problem" in answer) || answer.problem !== "device-failed") return answer;
    // It may have been a script that did not arrive. A worker never asks for that again, so the next try gets a new one.
    this.#drop();
    const seen = await this.look();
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
    // Scripts that did not arrive may do so now.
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
