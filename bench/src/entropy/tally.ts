import { bytesToHex } from "@noble/hashes/utils.js";
import { ENTROPY_SOURCES, FortunaAccumulator, type EntropyEvent, type EntropySource } from "@ostrakon/prng";

export interface SourceCount {
  readonly source: EntropySource;
  readonly events: number;
  readonly bits: number;
}

/** Counts only: what an event carried goes into the accumulator and nowhere else. */
export interface Tally {
  readonly sources: readonly SourceCount[];
  /** The accumulator's estimate, which leaves out `WITHHELD`. */
  readonly bitsFromEvents: number;
  /** From the moment when the accumulator first answered. */
  readonly ready?: { readonly afterMs: number; readonly firstBytes: string };
}

/** It fills the accumulator at once, which would leave nothing to measure. */
export const WITHHELD: EntropySource = "getRandomValues";

export const EMPTY_TALLY: Tally = {
  sources: ENTROPY_SOURCES.map((source) => ({ source, events: 0, bits: 0 })),
  bitsFromEvents: 0,
};

/** Starts the clock and an empty accumulator. The function returned takes an event, and gives the tally so far. */
export function startTally(now: () => number): (event: EntropyEvent) => Tally {
  const accumulator = new FortunaAccumulator(now);
  const start = now();
  let { sources, ready } = EMPTY_TALLY;
  return (event) => {
    if (ENTROPY_SOURCES[event.source] !== WITHHELD) accumulator.addEvent(event);
    sources = sources.map((count, i) =>
      i === event.source ? { ...count, events: count.events + 1, bits: count.bits + event.bits } : count,
    );
    if (accumulator.ready) ready ??= { afterMs: now() - start, firstBytes: bytesToHex(accumulator.bytes(16)) };
    return { sources, bitsFromEvents: accumulator.estimatedBits, ready };
  };
}
