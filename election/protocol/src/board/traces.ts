/** What became of each ballot that was ever cast. It is plain data, with a row for each ballot in the board's order. */
import { parseKey, readKey, readLink, readNumber, writeFloat, writeKey } from "../columns/columns.js";
import { writeLink, writeWhole, type FloatColumn, type KeyColumn, type WholeColumn } from "../columns/columns.js";
import { appendKey, createKeyTable, findKey, type KeyTable } from "../columns/key-table.js";
import type { EntryRef } from "./step.js";

/** The entries that decide what became of one ballot. */
export interface BallotTrace {
  readonly ballot: EntryRef;
  /** When the box took it. */
  readonly time: string;
  readonly confirmation?: EntryRef;
  /** The voter's next ballot. */
  readonly successor?: EntryRef;
  /** The office's deed that annulled it. */
  readonly annulment?: EntryRef;
}

interface Entries {
  size: number;
  readonly positions: WholeColumn;
  readonly hashes: KeyColumn;
}

export interface Traces {
  readonly trackers: KeyTable;
  readonly ballots: Entries;
  readonly times: FloatColumn;
  /** Links to rows of `ballots`. */
  readonly successor: WholeColumn;
  /** The entries that confirmed or annulled a ballot, and links to their rows. */
  readonly outcomes: Entries;
  readonly confirmation: WholeColumn;
  readonly annulment: WholeColumn;
}

export const createTraces = (): Traces => ({
  trackers: createKeyTable(),
  ballots: { size: 0, positions: [], hashes: [] },
  times: [],
  successor: [],
  outcomes: { size: 0, positions: [], hashes: [] },
  confirmation: [],
  annulment: [],
});

function appendEntry(entries: Entries, { position, hash }: EntryRef): number {
  writeWhole(entries.positions, entries.size, position);
  writeKey(entries.hashes, entries.size, parseKey(hash));
  return entries.size++;
}

export const readEntryRef = ({ positions, hashes }: Entries, row: number): EntryRef => ({
  position: readNumber(positions, row),
  hash: readKey(hashes, row),
});

/** Gives the ballot's row. `replaced` is the row of the ballot that it replaces. */
export function appendTrace(traces: Traces, entry: EntryRef, tracker: string, time: string, replaced?: number): number {
  const row = appendEntry(traces.ballots, entry);
  appendKey(traces.trackers, tracker);
  writeFloat(traces.times, row, Date.parse(time));
  if (replaced !== undefined) writeLink(traces.successor, replaced, row);
  return row;
}

export function markTrace(traces: Traces, row: number, outcome: "confirmation" | "annulment", entry: EntryRef): void {
  writeLink(traces[outcome], row, appendEntry(traces.outcomes, entry));
}

export const readTime = ({ times }: Traces, row: number): string => new Date(readNumber(times, row)).toISOString();

export function readConfirmedAt({ confirmation, outcomes }: Traces, row: number): number | undefined {
  const outcome = readLink(confirmation, row);
  return outcome === undefined ? undefined : readNumber(outcomes.positions, outcome);
}

/** Whether the ballot is neither replaced nor annulled. */
export const isStanding = ({ successor, annulment }: Traces, row: number): boolean =>
  readLink(successor, row) === undefined && readLink(annulment, row) === undefined;

export function findTrace(traces: Traces, tracker: string): BallotTrace | undefined {
  const row = findKey(traces.trackers, tracker);
  if (row === undefined) return undefined;
  const follow = (links: WholeColumn, entries: Entries): EntryRef | undefined => {
    const target = readLink(links, row);
    return target === undefined ? undefined : readEntryRef(entries, target);
  };
  return {
    ballot: readEntryRef(traces.ballots, row),
    time: readTime(traces, row),
    confirmation: follow(traces.confirmation, traces.outcomes),
    successor: follow(traces.successor, traces.ballots),
    annulment: follow(traces.annulment, traces.outcomes),
  };
}
