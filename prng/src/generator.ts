import { ecb } from "@noble/ciphers/aes.js";
import { Sha256d } from "./sha256d.js";

const BLOCK_BYTES = 16;
const KEY_BYTES = 32;
/** Counter mode never repeats a block. A new key after each MiB keeps that from showing. */
const BYTES_PER_KEY = 2 ** 20;

/** Thrown in place of output that somebody could guess. */
export class NotSeededError extends Error {
  override readonly name = "NotSeededError";
}

/** Fortuna's generator: AES-256 over a little-endian counter. The same seeds give the same bytes. */
export class FortunaGenerator {
  #key: Uint8Array = new Uint8Array(KEY_BYTES);
  readonly #counter = new Uint8Array(BLOCK_BYTES);
  #seeded = false;

  /** Mixes `seed` into the key. What earlier seeds contributed is kept. */
  reseed(seed: Uint8Array): void {
    if (!(seed instanceof Uint8Array)) throw new TypeError("A seed must be a Uint8Array.");
    this.#replaceKey(new Sha256d().update(this.#key).update(seed).drain());
    this.#advance();
    this.#seeded = true;
  }

  /** The next `count` bytes. Throws `NotSeededError` before the first `reseed`. */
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
