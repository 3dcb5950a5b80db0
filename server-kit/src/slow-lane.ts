import { setTimeout as sleep } from "node:timers/promises";

/** A client is slowed down once it has this many strikes. One is forgiven each second. */
const ALLOWED_STRIKES = 200;
/** With this cap, a client is back to normal half a minute after its last strike, at the latest. */
const MAX_STRIKES = ALLOWED_STRIKES + 30;
const FORGIVING_MS = 1000;
const BYTES_PER_STRIKE = 2 ** 14;
const MAX_STRIKES_PER_REQUEST = 16;

/** After a wasted request the lane rests this many times as long as the work took. */
const REST_FACTOR = 9;
const MIN_REST_MS = 100;
const MAX_REST_MS = 1000;

interface Offender {
  /** When all its strikes will have been forgiven. */
  clearAt: number;
  /** Resolves when the lane is free again. */
  lane: Promise<unknown>;
}

/**
 * Keeps a client from using up the server with requests that are refused or repeated. Its requests then take turns,
 * with a rest after each wasted one. They are not turned away, since honest voters may share the address.
 */
export class SlowLane {
  /** The clients with strikes, in the order of their last strikes. */
  readonly #offenders = new Map<string, Offender>();

  isSlowed(client: string): boolean {
    const clearAt = this.#offenders.get(client)?.clearAt ?? 0;
    return clearAt - performance.now() > ALLOWED_STRIKES * FORGIVING_MS;
  }

  /** Counts a wasted request of this size. */
  strike(client: string, bytes: number): void {
    const now = performance.now();
    const offender = this.#offenders.get(client) ?? { clearAt: now, lane: Promise.resolve() };
    const strikes = Math.min(1 + Math.floor(bytes / BYTES_PER_STRIKE), MAX_STRIKES_PER_REQUEST);
    const clearAt = Math.max(offender.clearAt, now) + strikes * FORGIVING_MS;
    offender.clearAt = Math.min(clearAt, now + MAX_STRIKES * FORGIVING_MS);
    this.#offenders.delete(client);
    this.#offenders.set(client, offender);
    for (const [other, { clearAt: othersClearAt }] of this.#offenders) {
      if (othersClearAt > now) break;
      this.#offenders.delete(other);
    }
  }

  /** Runs `work` at once, or for a slowed client in its turn. `work` calls `onWasted` if the request was wasted. */
  run<T>(client: string, bytes: number, work: (onWasted: () => void) => Promise<T>): Promise<T> {
    let restMs = 0;
    const begin = (): Promise<T> => {
      const began = performance.now();
      return work(() => {
        this.strike(client, bytes);
        restMs = Math.min(Math.max(REST_FACTOR * (performance.now() - began), MIN_REST_MS), MAX_REST_MS);
      });
    };
    const offender = this.#offenders.get(client);
    if (!offender || !this.isSlowed(client)) return begin();
    const result = offender.lane.then(begin);
    offender.lane = Promise.allSettled([result]).then(() => (restMs > 0 ? sleep(restMs) : undefined));
    return result;
  }
}
