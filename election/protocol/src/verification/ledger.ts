/** Where ballots are looked up: in a board that has been verified, or at the box. */
import type { Board } from "../board/board.js";
import { findTrace, type BallotTrace, type Traces } from "../board/traces.js";
import type { Manifest } from "../manifest/manifest.js";

export interface Ledger {
  readonly manifest: Manifest;
  readonly isCancelled: boolean;
  /** Whether the ledger must hold a voter's entry with this position. A copy that was saved earlier need not. */
  reaches(position: number): boolean;
  trace(tracker: string): Promise<BallotTrace | undefined>;
}

/** What a verified board knows of its ballots, as plain data. */
export interface BallotIndex {
  readonly manifest: Manifest;
  readonly entries: number;
  readonly isCancelled: boolean;
  readonly closedBoard: string | undefined;
  readonly traces: Traces;
}

export const ballotIndexOf = ({ state: { setup, phase, closedBoard, ballotTraces }, length }: Board): BallotIndex => ({
  manifest: setup.manifest,
  entries: length,
  isCancelled: phase === "cancelled",
  closedBoard,
  traces: ballotTraces,
});

export const verifiedLedger = ({ manifest, entries, isCancelled, closedBoard, traces }: BallotIndex): Ledger => ({
  manifest,
  isCancelled,
  reaches: (position) => closedBoard !== undefined || isCancelled || position < entries,
  trace: (tracker) => Promise.resolve(findTrace(traces, tracker)),
});
