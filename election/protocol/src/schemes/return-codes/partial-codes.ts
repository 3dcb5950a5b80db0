import { SHORT_EXPONENT_BITS, type Engine, type ModularGroup } from "@ostrakon/crypto-lib";

/** The WebAssembly kernels do two powers in the time of one. */
const AT_ONCE = 2;

/** Each prime's power v^k, computed once. A chosen option is a secret base, and never leaves the device. */
export class PartialCodes {
  readonly #engine: Engine;
  readonly #group: ModularGroup;
  readonly #k: bigint;
  readonly #known = new Map<bigint, Promise<bigint>>();

  constructor(engine: Engine, group: ModularGroup, k: bigint, prepared: Iterable<readonly [bigint, bigint]>) {
    this.#engine = engine;
    this.#group = group;
    this.#k = k;
    for (const [prime, code] of prepared) this.#known.set(prime, Promise.resolve(code));
  }

  /** Computes the powers that are new. If their number is odd, the last waits to be paired with a later one. */
  async getAhead(primes: readonly bigint[]): Promise<void> {
    const missing = primes.filter((prime) => !this.#known.has(prime));
    if (missing.length >= AT_ONCE) await this.of(missing.slice(missing.length % AT_ONCE));
  }

  of(primes: readonly bigint[]): Promise<bigint[]> {
    const missing = primes.filter((prime) => !this.#known.has(prime));
    const jobs = missing.map((base) => ({ base, exponent: this.#k }));
    const computing = this.#engine.exp(this.#group, jobs, {
      secret: "both",
      bits: SHORT_EXPONENT_BITS,
      outsource: "never",
    });
    for (const [i, prime] of missing.entries())
      this.#known.set(
        prime,
        computing.then((codes) => codes[i]),
      );
    // Otherwise one lost worker would fail every later try.
    computing.catch(() => missing.map((prime) => this.#known.delete(prime)));
    return Promise.all(primes.map((prime) => this.#known.get(prime) as Promise<bigint>));
  }
}
