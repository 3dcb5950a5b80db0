/** What passes between `ThreadedCheckers` and one of its workers. */
import type { Manifest } from "../manifest/manifest.js";
import type { Reason } from "../refusal.js";
import type { Checks } from "./checkers.js";

/** How many elections a worker remembers. Both sides forget the same ones, since they see the same calls in one order. */
export const KNOWN_ELECTIONS = 32;

export interface Call {
  readonly check: keyof Checks;
  /** The number that stands for the election. */
  readonly election: number;
  /** Comes with the first call for that number. A `Setup` has no keys. */
  readonly introduction?: { readonly manifest: Manifest; readonly keys?: readonly string[] };
  readonly input: unknown;
}

export type Outcome =
  { readonly value: unknown } | { readonly error: string; readonly stack?: string; readonly reason?: Reason };

export interface Batch {
  readonly id: number;
  readonly calls: readonly Call[];
}

export interface Answer {
  readonly id: number;
  readonly outcomes: readonly Outcome[];
}
