import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal } from "./board/auditor.js";
import type { BoardSource } from "./board/board.js";
import type { Counts } from "./choices.js";
import { fingerprintOf } from "./election.js";
import type { Manifest } from "./manifest.js";
import type { MessageKind } from "./message.js";
import { Refusal, type Reason } from "./refusal.js";

export interface ValidRecord {
  readonly valid: true;
  readonly counts: Counts;
  readonly manifest: Manifest;
  /** Ties the record to the voting links. A record made up from start to end is valid too, but has another. */
  readonly fingerprint: string;
  /** The hash that the guardians signed at the close. */
  readonly closedBoard: string;
  readonly voters: number;
  readonly turnout: number;
  readonly entries: number;
}

export interface InvalidRecord {
  readonly valid: false;
  /** The first entry that is wrong, counted from 0. */
  readonly entry: number;
  readonly kind?: MessageKind;
  readonly reason: Reason;
  readonly message: string;
}

export type Verdict = ValidRecord | InvalidRecord;

/** Checks a whole election from its record alone. */
export async function verifyRecord(
  engine: Engine,
  source: BoardSource,
  onEntry?: (count: number) => void,
): Promise<Verdict> {
  try {
    const { state, length } = await new Auditor(engine, source).catchUp(onEntry);
    const { counts, election, closedBoard, turnout } = state;
    if (!counts || !election || !closedBoard) {
      const missing = "It is missing: the record ends before the result, so it is cut off or not yet counted.";
      throw new EntryRefusal(length, undefined, new Refusal("incomplete", missing));
    }
    const { manifest } = election;
    const fingerprint = fingerprintOf(election);
    return {
      valid: true,
      counts,
      manifest,
      fingerprint,
      closedBoard,
      voters: state.voters.length,
      turnout,
      entries: length,
    };
  } catch (error) {
    if (!(error instanceof EntryRefusal)) throw error;
    return { valid: false, entry: error.position, kind: error.kind, reason: error.reason, message: error.message };
  }
}
