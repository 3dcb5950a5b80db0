import { concatBytes } from "@noble/hashes/utils.js";
import { FortunaGenerator, NotSeededError } from "./generator.js";
import { Sha256d } from "./sha256d.js";

const POOLS = 32;
const EVENT_BYTES = 32;
const POOL_BYTES_FOR_RESEED = 64;
const RESEED_INTERVAL_MS = 100;
/** Estimated bits that must be in before the first output. */
export const REQUIRED_ENTROPY_BITS = 256;

export interface EntropyEvent {
  /** 0 to 255. Each source spreads its own events over the pools. */
  readonly source: number;
  readonly data: Uint8Array;
  /** A low estimate of the bits in `data` that an attacker cannot guess. */
  readonly bits: number;
}

/** Fortuna's accumulator: 32 pools that reseed a generator, pool i on every 2^i-th occasion. */
export class FortunaAccumulator {
  readonly #generator = new FortunaGenerator();
  readonly #pools = Array.from({ length: POOLS }, () => new Sha256d());
  readonly #nextPool = new Uint8Array(256);
  readonly #now: () => number;
  readonly #fresh: (() => Uint8Array | undefined) | undefined;
  #bits = 0;
  #firstPoolBits = 0;
  #seeded = false;
  #reseeds = 0;
  #lastReseed = -Infinity;

  /** `now` is a monotonic clock in milliseconds. What `fresh` gives is mixed into the key before each draw, and erased. */
  constructor(now: () => number = () => performance.now(), fresh?: () => Uint8Array | undefined) {
    this.#now = now;
    this.#fresh = fresh;
  }

  /** Whether `bytes` will answer. */
  get ready(): boolean {
    return this.#seeded || this.#bits >= REQUIRED_ENTROPY_BITS;
  }

  /** The sum of all estimates so far. */
  get estimatedBits(): number {
    return this.#bits;
  }

  /** Keys the generator at once. `secret` must come from a cryptographic source and have at least 32 bytes. */
  seed(secret: Uint8Array): void {
    if (secret.length * 8 < REQUIRED_ENTROPY_BITS) throw new RangeError("A seed needs at least 32 bytes.");
    this.#generator.reseed(secret);
    this.#bits += secret.length * 8;
    this.#seeded = true;
  }

  addEvent({ source, data, bits }: EntropyEvent): void {
    if (!Number.isInteger(source) || source < 0 || source > 255) {
      throw new RangeError("An entropy source is a number from 0 to 255.");
    }
    if (!(bits >= 0 && bits <= data.length * 8)) {
      throw new RangeError("An entropy estimate lies between zero and the length of the data in bits.");
    }
    const body = data.length > EVENT_BYTES ? new Sha256d().update(data).drain() : data;
    const pool = this.#nextPool[source];
    this.#pools[pool].update(Uint8Array.of(source, body.length)).update(body);
    this.#nextPool[source] = (pool + 1) % POOLS;
    const credit = Math.min(bits, EVENT_BYTES * 8);
    this.#bits += credit;
    if (pool === 0) this.#firstPoolBits += credit;
  }

  /** The next `count` bytes. Throws `NotSeededError` until `ready`. */
  bytes(count: number): Uint8Array {
    if (!this.ready) {
      throw new NotSeededError(`Only ${Math.floor(this.#bits)} of ${REQUIRED_ENTROPY_BITS} bits of entropy are in.`);
    }
    if (!this.#seeded) this.#seedFromEvents();
    else if (this.#reseedIsDue()) this.#reseed(this.#scheduledPools());
    // Without this, two machines that start from one snapshot would draw the same nonces.
    const fresh = this.#fresh?.();
    if (fresh) this.#generator.reseed(fresh);
    fresh?.fill(0);
    return this.#generator.bytes(count);
  }

  /** The schedule starts from pool 0 alone. Unless that pool holds enough, the first key could be searched for. */
  #seedFromEvents(): void {
    this.#reseed(this.#firstPoolBits >= REQUIRED_ENTROPY_BITS ? 1 : POOLS);
    this.#seeded = true;
  }

  #reseedIsDue(): boolean {
    return this.#pools[0].length >= POOL_BYTES_FOR_RESEED && this.#now() - this.#lastReseed >= RESEED_INTERVAL_MS;
  }

  #scheduledPools(): number {
    let count = 1;
    while (count < POOLS && (this.#reseeds + 1) % 2 ** count === 0) count++;
    return count;
  }

  #reseed(pools: number): void {
    this.#generator.reseed(concatBytes(...this.#pools.slice(0, pools).map((pool) => pool.drain())));
    this.#reseeds++;
    this.#lastReseed = this.#now();
  }
}
