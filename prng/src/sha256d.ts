import { sha256 } from "@noble/hashes/sha2.js";

/** SHA-256 applied twice, which rules out length extension. The input arrives in pieces. */
export class Sha256d {
  #inner = sha256.create();
  #length = 0;

  /** Bytes taken in since the last `drain`. */
  get length(): number {
    return this.#length;
  }

  update(bytes: Uint8Array): this {
    this.#inner.update(bytes);
    this.#length += bytes.length;
    return this;
  }

  /** Returns the digest and starts again empty. */
  drain(): Uint8Array {
    const digest = sha256(this.#inner.digest());
    this.#inner = sha256.create();
    this.#length = 0;
    return digest;
  }
}
