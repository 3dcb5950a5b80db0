/** Where salts, nonces and keys come from. A seeded `FortunaGenerator` from `ostrakon/prng` is one. */
export interface RandomSource {
  /** The next `count` random bytes. */
  bytes(count: number): Uint8Array;
}

/** The option that all randomised functions share. */
export interface RandomOptions {
  /** Default: a new Fortuna instance, seeded by `crypto.getRandomValues`. */
  readonly random?: RandomSource;
}
