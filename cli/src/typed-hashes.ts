/** Flags that take a hash which people copy by hand. */
import { readHash } from "@ostrakon/protocol/encoding";
import { UsageError } from "./errors.js";

function hashFrom(flag: string, typed: string | undefined, where: string): string | undefined {
  if (typed === undefined) return undefined;
  const hash = readHash(typed);
  if (hash) return hash;
  throw new UsageError(`${flag} takes 64 digits and letters from a to f. ${where}`);
}

export const parseFingerprint = (typed: string | undefined): string | undefined =>
  hashFrom("--fingerprint", typed, 'In a voting link they follow "election=".');

export const parseTracker = (typed: string | undefined): string | undefined =>
  hashFrom("--tracker", typed, "The booth shows them with your choices.");

export const parseBoardHash = (typed: string | undefined): string | undefined =>
  hashFrom("--board", typed, "It is the closed board's hash, which this command shows without the flag.");
