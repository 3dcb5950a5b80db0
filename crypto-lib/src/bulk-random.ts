import { createRandom, type Random } from "@ostrakon/prng";

const BULK_BYTES = 2048;

/**
 * Runs `draw` on bytes that are taken from `random` in bulk, and overwrites what is left of them. Fortuna changes its key
 * at each request, which costs several times as much as a nonce's bytes.
 */
export function inBulk<T>(random: Random, draw: (random: Random) => T): T {
  let store: Uint8Array = new Uint8Array(0);
  let used = 0;
  function bytes(count: number): Uint8Array {
    if (used + count > store.length) {
      store.fill(0);
      [store, used] = [random.bytes(Math.max(count, BULK_BYTES)), 0];
    }
    // A Buffer's `slice` would share the bytes that are about to be overwritten.
    return new Uint8Array(store.subarray(used, (used += count)));
  }
  try {
    return draw(createRandom({ bytes }));
  } finally {
    store.fill(0);
    // A draw that came late would otherwise get those zeros.
    used = store.length;
  }
}
