/** Where ballots are looked up: in a board that has been verified, or at the box. */
import type { Board } from "../board/board.js";
import type { BallotTrace } from "../board/state.js";
import type { Manifest } from "../manifest/manifest.js";

export interface Ledger {
  readonly manifest: Manifest;
  /** Whether the ledger must hold a voter's entry with this position. A copy that was saved earlier need not. */
  reaches(position: number): boolean;
  trace(tracker: string): Promise<BallotTrace | undefined>;
}

/** What a verified board knows of its ballots, as plain data. */
export interface BallotIndex {
  readonly manifest: Manifest;
  readonly entries: number;
  readonly closedBoard: string | undefined;
  readonly traces: ReadonlyMap<string, BallotTrace>;
}

export const ballotIndexOf = ({ state: { setup, closedBoard, traces }, length }: Board): BallotIndex => ({
  manifest: setup.manifest,
  entries: length,
  closedBoard,
  traces,
});

export const verifiedLedger = ({ manifest, entries, closedBoard, traces }: BallotIndex): Ledger => ({
  manifest,
  reaches: (position) => closedBoard !== undefined || position < entries,
  trace: (tracker) => Promise.resolve(traces.get(tracker)),
});
