import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal, type AuditorOptions } from "./board/auditor.js";
import type { Board } from "./board/board.js";
import type { BoardSource } from "./board/source.js";
import { withdrawnIn, type Change } from "./board/changes.js";
import type { Receipt } from "./board/entry.js";
import type { Counts } from "./choices.js";
import { fingerprintOf } from "./election.js";
import type { Manifest } from "./manifest/manifest.js";
import type { MessageKind } from "./message.js";
import type { Findings } from "./outcome/outcome.js";
import { summarise, type Decided } from "./outcome/summary.js";
import type { Withheld } from "./secrecy/shapes.js";
import type { DecryptedBallot } from "./tally/result-body.js";
import { diagnose } from "./verification/diagnosis.js";
import { provesCheating, type Fate } from "./verification/fate.js";
import { REASON_OF_FINDING, type Diagnosis, type RecordProblem, type RecordReason } from "./verification/finding.js";
import { ballotIndexOf, verifiedLedger } from "./verification/ledger.js";
import { checkReceipt } from "./verification/receipt.js";

export interface ValidRecord extends Findings {
  readonly valid: true;
  /** The office cancelled the election, so the record has no result. */
  readonly cancelled?: true;
  /** Of the contests that are not withheld. */
  readonly counts: Counts;
  readonly withheld: Withheld;
  /** By contest id. A contest that is withheld has one only if it gives its outcome. */
  readonly outcomes: Readonly<Record<string, Decided>>;
  readonly manifest: Manifest;
  /** Ties the record to the voting links. A wholly made-up record is valid too, but has another fingerprint. An election that was cancelled before it had a key has none. */
  readonly fingerprint?: string;
  /** The hash that the guardians signed at the close. A cancelled election has none. */
  readonly closedBoard?: string;
  readonly voters: number;
  readonly turnout: number;
  readonly entries: number;
  /** What the office did, from the opening on. */
  readonly changes: readonly Change[];
  /** Only if ballots are shuffled: the rows that are not a valid vote, and count for nothing. */
  readonly invalid?: readonly Omit<DecryptedBallot, "choices">[];
  /** Only if ballots are shuffled: every row, in the shuffled order. */
  readonly ballots?: readonly DecryptedBallot[];
  /** With return codes: how many ballots were sent and never confirmed. They are not decrypted. */
  readonly unconfirmed?: number;
}

export interface InvalidRecord {
  readonly valid: false;
  /** The first entry that is wrong, counted from 0. */
  readonly entry: number;
  readonly kind?: MessageKind;
  readonly reason: RecordReason;
  readonly problem: RecordProblem;
}

export type Verdict = ValidRecord | InvalidRecord;

/** The fingerprint and the receipts come from outside the record, and the record must agree with them. */
interface AuditOptions extends Pick<AuditorOptions, "onShuffle" | "checkers"> {
  readonly fingerprint?: string;
  readonly receipts?: readonly Receipt[];
  readonly onEntry?: (count: number) => void;
}

/** If every entry is in order, an audit has the board and each receipt's fate, even before there is a result. */
export type Audit =
  | { readonly verdict: Verdict; readonly board: Board; readonly fates: readonly Fate[] }
  | { readonly verdict: InvalidRecord; readonly board?: undefined; readonly fates?: undefined };

function invalidBy(problem: Diagnosis, entry: number, kind?: MessageKind): InvalidRecord {
  return { valid: false, entry, kind, reason: REASON_OF_FINDING[problem.code], problem };
}

async function readDecryptedBallots(board: Board): Promise<DecryptedBallot[] | undefined> {
  const opened = board.state.tally?.ballots?.(board);
  if (!opened) return undefined;
  const ballots: DecryptedBallot[] = [];
  for await (const ballot of opened) ballots.push(ballot);
  return ballots;
}

async function* takeFirstLine(lines: AsyncIterable<string>): AsyncIterable<string> {
  for await (const line of lines) {
    yield line;
    return;
  }
}

async function readBoard(
  engine: Engine,
  source: BoardSource,
  { onEntry, ...options }: Omit<AuditOptions, "fingerprint" | "receipts">,
): Promise<Board | InvalidRecord> {
  let board: Board | undefined;
  // The manifest goes first and alone: an auditor that refuses gives no board, and the diagnosis needs its state.
  const auditor = new Auditor(engine, (from) => (board ? source(from) : takeFirstLine(source(from))), options);
  try {
    board = await auditor.catchUp(onEntry);
    return await auditor.catchUp(onEntry);
  } catch (error) {
    if (!(error instanceof EntryRefusal)) throw error;
    const { position: entry, kind, reason, message: detail } = error;
    const diagnosis = await diagnose(source, board?.state, error);
    if (diagnosis) return invalidBy(diagnosis, entry, kind);
    return { valid: false, entry, kind, reason, problem: { code: "rule-broken", params: { detail } } };
  }
}

async function judgeBoard(board: Board): Promise<Verdict> {
  const { state, length } = board;
  const { phase, setup, election, closedBoard, turnout, groups, changes, unconfirmed, accepted } = state;
  const { counts = {}, withheld = {}, details, lot } = state;
  const cancelled = phase === "cancelled" || undefined;
  if (phase !== "counted" && !cancelled) return invalidBy({ code: "incomplete", params: { entry: length } }, length);
  const ballots = await readDecryptedBallots(board);
  const findings = { counts, withheld, accepted, details, lot, withdrawn: withdrawnIn(changes), groups };
  return {
    valid: true,
    cancelled,
    ...findings,
    outcomes: cancelled ? {} : summarise(setup.manifest, findings),
    manifest: setup.manifest,
    fingerprint: election && fingerprintOf(election),
    closedBoard,
    voters: state.eligibleCount,
    turnout,
    entries: length,
    changes,
    ballots,
    invalid: ballots
      ?.filter(({ choices }) => !choices)
      .map(({ contest, group, plaintexts }) => ({ contest, group, plaintexts })),
    unconfirmed,
  };
}

const exposedBy = ({ standing, position: entry = 0 }: Fate): InvalidRecord =>
  invalidBy({ code: standing === "missing" ? "receipt-missing" : "receipt-rewritten", params: { entry } }, entry);

/** Checks a whole election from its record, and the record against a fingerprint and voters' receipts. */
export async function auditRecord(
  engine: Engine,
  source: BoardSource,
  { fingerprint: expected, receipts = [], ...options }: AuditOptions,
): Promise<Audit> {
  const board = await readBoard(engine, source, options);
  if ("valid" in board) return { verdict: board };
  const fingerprint = board.state.election && fingerprintOf(board.state.election);
  // Anybody can make up a record that is cancelled before it has a key.
  if (expected !== undefined && fingerprint !== expected && (fingerprint || board.state.phase === "cancelled"))
    return { verdict: invalidBy({ code: "wrong-election", params: { fingerprint: fingerprint ?? "–", expected } }, 0) };
  const ledger = verifiedLedger(ballotIndexOf(board));
  const fates = await Promise.all(receipts.map((receipt) => checkReceipt(ledger, receipt)));
  const exposing = fates.find(provesCheating);
  return { verdict: exposing ? exposedBy(exposing) : await judgeBoard(board), board, fates };
}

/** Checks a whole election from its record alone. */
export const verifyRecord = async (
  engine: Engine,
  source: BoardSource,
  onEntry?: (count: number) => void,
): Promise<Verdict> => (await auditRecord(engine, source, { onEntry })).verdict;
