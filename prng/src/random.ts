import { bytesToHex } from "@noble/hashes/utils.js";
import { FortunaAccumulator } from "./accumulator.js";
import { freshBytes } from "./fresh-bytes.js";
import { platformSeed } from "./platform-seed.js";

/** Where random bytes come from. Every `Random` is one, and so is a seeded `FortunaGenerator`. */
export interface RandomSource {
  /** Uniform bytes. */
  bytes(count: number): Uint8Array;
}

/** What cryptographic code draws from. It is always passed in, so that a test can fix it. */
export interface Random extends RandomSource {
  /** Uniform in [0, 2^bits). */
  bigint(bits: number): bigint;
  /** Uniform in [0, limit). */
  below(limit: bigint): bigint;
}

/**
 * An accumulator that is ready at once where the platform has a random source, and otherwise waits for events. It mixes
 * fresh bytes from the platform into every draw.
 */
export function createAccumulator(): FortunaAccumulator {
  const accumulator = new FortunaAccumulator(undefined, freshBytes);
  const seed = platformSeed();
  if (seed) accumulator.seed(seed);
  seed?.fill(0);
  return accumulator;
}

/** Numbers from a source of bytes. The default source is a new Fortuna instance seeded by the platform. */
export function createRandom(source: RandomSource = createAccumulator()): Random {
  function bigint(bits: number): bigint {
    if (!Number.isSafeInteger(bits) || bits < 0) throw new RangeError("A bit count is a whole number, zero or more.");
    return BigInt.asUintN(bits, BigInt(`0x0${bytesToHex(source.bytes(Math.ceil(bits / 8)))}`));
  }

  function below(limit: bigint): bigint {
    if (limit <= 0n) throw new RangeError("The limit of a random number must be positive.");
    const hex = (limit - 1n).toString(16);
    const bits = (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex[0], 16));
    // Reducing modulo the limit instead of drawing again would favour small values.
    for (;;) {
      const candidate = bigint(bits);
      if (candidate < limit) return candidate;
    }
  }

  return { bytes: (count) => source.bytes(count), bigint, below };
}
