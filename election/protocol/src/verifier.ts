import type { Engine } from "@ostrakon/crypto-lib";
import { atEntry, Auditor, EntryRefusal, type AuditorOptions } from "./board/auditor.js";
import type { Board } from "./board/board.js";
import type { BoardSource } from "./board/source.js";
import type { Change } from "./board/changes.js";
import type { Receipt } from "./board/entry.js";
import type { ElectionState, GroupTurnout } from "./board/state.js";
import type { Counts } from "./choices.js";
import { fingerprintOf } from "./election.js";
import type { Manifest } from "./manifest/manifest.js";
import type { MessageKind } from "./message.js";
import type { DecryptedBallot } from "./tally/tally.js";
import { diagnose } from "./verification/diagnosis.js";
import { provesCheating, type Fate } from "./verification/fate.js";
import type { Finding } from "./verification/finding.js";
import { ballotIndexOf, verifiedLedger } from "./verification/ledger.js";
import { checkReceipt } from "./verification/receipt.js";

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
  readonly groups: readonly GroupTurnout[];
  readonly entries: number;
  /** What the office did, from the opening on. */
  readonly changes: readonly Change[];
  /** Where ballots are shuffled: those that are no valid vote, and count for nothing. */
  readonly invalid?: readonly Omit<DecryptedBallot, "choices">[];
  /** Where ballots are shuffled: all of them, in their shuffled order. */
  readonly ballots?: readonly DecryptedBallot[];
  /** With return codes: how many ballots were sent and never confirmed. They are not decrypted. */
  readonly unconfirmed?: number;
}

export interface InvalidRecord extends Finding {
  readonly valid: false;
  /** The first entry that is wrong, counted from 0. */
  readonly entry: number;
  readonly kind?: MessageKind;
}

export type Verdict = ValidRecord | InvalidRecord;

/** What a reader knows from elsewhere, and holds the record against. */
interface AuditOptions extends Pick<AuditorOptions, "onTask"> {
  readonly fingerprint?: string;
  readonly receipts?: readonly Receipt[];
  readonly onEntry?: (count: number) => void;
}

/** It has the board, and a fate for each receipt, if every entry is in order, even where the result is yet to come. */
export type Audit =
  | { readonly verdict: Verdict; readonly board: Board; readonly fates: readonly Fate[] }
  | { readonly verdict: InvalidRecord; readonly board?: undefined; readonly fates?: undefined };

async function openedBallots(state: ElectionState): Promise<DecryptedBallot[] | undefined> {
  const opened = state.tally?.ballots?.();
  if (!opened) return undefined;
  const ballots: DecryptedBallot[] = [];
  for await (const ballot of opened) ballots.push(ballot);
  return ballots;
}

async function* firstOf(lines: AsyncIterable<string>): AsyncIterable<string> {
  for await (const line of lines) {
    yield line;
    return;
  }
}

async function readBoard(
  engine: Engine,
  source: BoardSource,
  { onEntry, onTask }: AuditOptions,
): Promise<Board | InvalidRecord> {
  let board: Board | undefined;
  // The manifest goes first and alone: an auditor that refuses gives no board, and the diagnosis needs its state.
  const auditor = new Auditor(engine, (from) => (board ? source(from) : firstOf(source(from))), { onTask });
  try {
    board = await auditor.catchUp(onEntry);
    return await auditor.catchUp(onEntry);
  } catch (error) {
    if (!(error instanceof EntryRefusal)) throw error;
    const { position: entry, kind } = error;
    const found = await diagnose(source, board?.state, error);
    const message = found ? atEntry(entry, kind, found.message) : error.message;
    return { valid: false, entry, kind, reason: found?.reason ?? error.reason, message };
  }
}

async function verdictOn({ state, length }: Board): Promise<Verdict> {
  const { counts, election, closedBoard, turnout, groups, changes, unconfirmed } = state;
  if (!counts || !election || !closedBoard) {
    const message = `Entry ${length}: It is missing: the record ends before the result, so it is cut off or not yet counted.`;
    return { valid: false, entry: length, reason: "incomplete", message };
  }
  const ballots = await openedBallots(state);
  return {
    valid: true,
    counts,
    manifest: election.manifest,
    fingerprint: fingerprintOf(election),
    closedBoard,
    voters: state.voters.length,
    turnout,
    groups,
    entries: length,
    changes,
    ballots,
    invalid: ballots?.filter(({ choices }) => !choices).map(({ group, plaintexts }) => ({ group, plaintexts })),
    unconfirmed,
  };
}

function exposedBy(fate: Fate): InvalidRecord {
  const { standing, position: entry = 0 } = fate;
  const message = `Entry ${entry}: The record agrees with itself, but not with a receipt. ${standing === "missing" ? "The vote is MISSING, though the ballot box signed a receipt for it." : "The board was REWRITTEN after this receipt was signed."}`;
  return { valid: false, entry, reason: standing === "missing" ? "ballot-dropped" : "board-changed", message };
}

/** Checks a whole election from its record, and the record against a fingerprint and voters' receipts. */
export async function auditRecord(
  engine: Engine,
  source: BoardSource,
  { fingerprint: expected, receipts = [], ...listeners }: AuditOptions,
): Promise<Audit> {
  const board = await readBoard(engine, source, listeners);
  if ("valid" in board) return { verdict: board };
  const fingerprint = board.state.election && fingerprintOf(board.state.election);
  if (expected !== undefined && fingerprint !== undefined && fingerprint !== expected) {
    const message = `It is of another election: its fingerprint is ${fingerprint}, not ${expected}.`;
    return { verdict: { valid: false, entry: 0, reason: "wrong-election", message } };
  }
  const ledger = verifiedLedger(ballotIndexOf(board));
  const fates = await Promise.all(receipts.map((receipt) => checkReceipt(ledger, receipt)));
  const exposing = fates.find(provesCheating);
  return { verdict: exposing ? exposedBy(exposing) : await verdictOn(board), board, fates };
}

/** Checks a whole election from its record alone. */
export const verifyRecord = async (
  engine: Engine,
  source: BoardSource,
  onEntry?: (count: number) => void,
): Promise<Verdict> => (await auditRecord(engine, source, { onEntry })).verdict;
