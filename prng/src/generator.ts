import { ecb } from "@noble/ciphers/aes.js";
import { Sha256d } from "./sha256d.js";

const BLOCK_BYTES = 16;
const KEY_BYTES = 32;
/** Counter mode never repeats a block. A new key after each MiB keeps that from showing. */
const BYTES_PER_KEY = 2 ** 20;

/** Thrown in place of output that somebody could guess: when bytes are asked for before there is a seed. */
export class NotSeededError extends Error {
  override readonly name = "NotSeededError";
}

/**
 * The generator of Ferguson and Schneier's Fortuna: AES-256 over a little-endian counter, keyed through SHA-256d.
 *
 * It is deterministic, and gathers no entropy itself: the same calls give the same bytes on every platform, and the
 * output is only as secret as the seeds. It takes a new key after each request and each MiB, so its present state
 * does not give away earlier output.
 *
 * @example
 * ```ts
 * import { FortunaGenerator } from "ostrakon/prng";
 *
 * const generator = new FortunaGenerator();
 * generator.reseed(crypto.getRandomValues(new Uint8Array(32)));
 * const nonce = generator.bytes(16);
 * ```
 */
export class FortunaGenerator {
  #key: Uint8Array = new Uint8Array(KEY_BYTES);
  readonly #counter = new Uint8Array(BLOCK_BYTES);
  #seeded = false;

  /**
   * Mixes `seed` into the key. What earlier seeds contributed is kept, so a poor seed cannot undo a good one.
   *
   * @param seed - Any number of bytes, which are neither changed nor kept. Their quality is not checked: for secret
   * output, give at least 32 bytes from a cryptographic source.
   * @throws `TypeError` if `seed` is not a `Uint8Array`.
   */
  reseed(seed: Uint8Array): void {
    if (!(seed instanceof Uint8Array)) throw new TypeError("A seed must be a Uint8Array.");
    this.#replaceKey(new Sha256d().update(this.#key).update(seed).drain());
    this.#advance();
    this.#seeded = true;
  }

  /**
   * Generates bytes, and then replaces the key. So two requests for 16 bytes differ from one for 32, and even a request
   * for none changes what follows.
   *
   * @param count - How many bytes: a whole number, zero or more.
   * @returns A new array of `count` bytes.
   * @throws `NotSeededError` before the first {@link FortunaGenerator.reseed | reseed}.
   * @throws `RangeError` if `count` is negative or not a whole number.
   */
  bytes(count: number): Uint8Array {
    if (!Number.isSafeInteger(count) || count < 0) {
      throw new RangeError("The number of bytes must be a whole number, zero or more.");
    }
    if (!this.#seeded) throw new NotSeededError("The generator has no seed. Call reseed() first.");
    const output = new Uint8Array(count);
    let offset = 0;
    do {
      this.#fill(output.subarray(offset, offset + BYTES_PER_KEY));
      offset += BYTES_PER_KEY;
    } while (offset < count);
    return output;
  }

  #fill(output: Uint8Array): void {
    const counters = new Uint8Array(Math.ceil(output.length / BLOCK_BYTES) * BLOCK_BYTES + KEY_BYTES);
    for (let offset = 0; offset < counters.length; offset += BLOCK_BYTES) {
      counters.set(this.#counter, offset);
      this.#advance();
    }
    const stream = ecb(this.#key, { disablePadding: true }).encrypt(counters);
    output.set(stream.subarray(0, output.length));
    // With the old key, whoever reads this memory later could recompute the output.
    this.#replaceKey(stream.slice(-KEY_BYTES));
    stream.fill(0);
  }

  #replaceKey(key: Uint8Array): void {
    this.#key.fill(0);
    this.#key = key;
  }

  #advance(): void {
    for (let i = 0; i < BLOCK_BYTES; i++) {
      this.#counter[i]++;
      if (this.#counter[i] !== 0) return;
    }
  }
}
