import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal } from "./board/auditor.js";
import type { BoardSource } from "./board/board.js";
import type { ElectionState } from "./board/state.js";
import type { Counts } from "./choices.js";
import { fingerprintOf } from "./election.js";
import type { Manifest } from "./manifest.js";
import type { MessageKind } from "./message.js";
import { Refusal, type Reason } from "./refusal.js";
import { tallyOf } from "./tally/tallies.js";
import type { DecryptedBallot } from "./tally/tally.js";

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
  /** Where ballots are shuffled: those that are no valid vote, and count for nothing. */
  readonly invalid?: readonly Omit<DecryptedBallot, "choices">[];
  /** Where ballots are shuffled: all of them, in their shuffled order. */
  readonly ballots?: readonly DecryptedBallot[];
  /** With return codes: how many ballots were sent and never confirmed. They are not decrypted. */
  readonly unconfirmed?: number;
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

async function openedBallots(state: ElectionState): Promise<DecryptedBallot[] | undefined> {
  const opened = state.round && tallyOf(state.setup.manifest).ballots?.(state, state.round);
  if (!opened) return undefined;
  const ballots: DecryptedBallot[] = [];
  for await (const ballot of opened) ballots.push(ballot);
  return ballots;
}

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
    const ballots = await openedBallots(state);
    return {
      valid: true,
      counts,
      manifest,
      fingerprint,
      closedBoard,
      voters: state.voters.length,
      turnout,
      entries: length,
      ballots,
      invalid: ballots?.filter(({ choices }) => !choices).map(({ group, plaintexts }) => ({ group, plaintexts })),
      unconfirmed: manifest.codeService && state.voters.filter(({ ballot }) => ballot?.counts === false).length,
    };
  } catch (error) {
    if (!(error instanceof EntryRefusal)) throw error;
    return { valid: false, entry: error.position, kind: error.kind, reason: error.reason, message: error.message };
  }
}
