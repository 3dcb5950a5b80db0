/** Putting a copy of a board back into a box that has lost entries, or has damaged ones (docs/recovery.md). */
import type { Engine } from "@ostrakon/crypto-lib";
import { Chain, isVoterMessage, parseEntry, parseManifest, Refusal } from "@ostrakon/protocol";
import type { BoardSource, Manifest, MessageKind, OfficeBody, SigningKey } from "@ostrakon/protocol";
import { StorageError } from "@ostrakon/server-kit/database";
import { readCheckedEntries, readLineAt } from "@ostrakon/transport";
import { Clock } from "./clock.js";
import { HostedElection } from "./hosted-election.js";
import { Signer } from "./signer.js";
import { readKey } from "./storage/key.js";
import { bodyJsonOf, receiptIn, rowOf } from "./storage/rows.js";
import { MAX_COMMIT, type Store, type StoredEntry } from "./storage/store.js";

/** A record whose every entry the box has signed. */
export interface CheckedRecord {
  readonly source: BoardSource;
  /** That of the last draft. */
  readonly manifest: Manifest;
  readonly length: number;
  /** The last entry's time. */
  readonly time: string;
  /** The office has ended the voting, and may have signed its close for this board. */
  readonly isStopped: boolean;
  readonly isClosed: boolean;
}

export interface Restored {
  /** How many entries the box lacked. */
  readonly appended: number;
  /** How many damaged entries were replaced. */
  readonly mended: number;
  /** The first position at which the box has signed another entry than the record's. */
  readonly divergesAt?: number;
}

type OnProgress = (entries: number) => void;

/** Rejects with a `Refusal` unless the record is one chain, signed by the box that its manifest names. */
export async function checkRecord(source: BoardSource, onProgress?: OnProgress): Promise<CheckedRecord> {
  const first = await readLineAt(source, 0);
  if (first === undefined) throw new Refusal("incomplete", "It has no entry.");
  let manifest = parseManifest(parseEntry(first).body);
  const chain = new Chain(manifest);
  let [isStopped, isClosed] = [false, false];
  for await (const { entry } of readCheckedEntries(chain, source(0))) {
    if (entry.kind === "draft") manifest = parseManifest((entry.body as OfficeBody<"draft">).manifest);
    isStopped ||= entry.kind === "stop";
    isClosed ||= entry.kind === "close";
    onProgress?.(chain.length);
  }
  return { source, manifest, length: chain.length, time: chain.time, isStopped, isClosed };
}

async function demandOwnKey(store: Store, { keys }: Manifest): Promise<SigningKey> {
  const key = await readKey(store);
  if (key?.public === keys.box) return key;
  throw new StorageError(
    `This record was signed with the key ${keys.box}, and this box has ${key ? "another" : "none"}. Every backup of the old box holds that key. Restore one into a new folder or database: ostrakon box restore BACKUP --record DIR`,
  );
}

/** A mirror may be writing to the record, so it is checked again as it is read. Gives rows for one commit at a time. */
async function* readRows(store: Store, { source, manifest }: CheckedRecord): AsyncIterable<StoredEntry[]> {
  let [rows, characters] = [[] as StoredEntry[], 0];
  for await (const { entry, receipt } of readCheckedEntries(new Chain(manifest), source(0))) {
    const row = rowOf(bodyJsonOf(entry), receipt);
    // A draft behind the place where the box diverges must not list the election under its team.
    if (entry.kind === "draft" && rows.length > 0) yield rows.splice(0);
    await store.noteTeam(manifest.id, entry);
    characters += row.line.length;
    if (rows.push(row) < MAX_COMMIT.entries && characters < MAX_COMMIT.characters) continue;
    yield rows;
    [rows, characters] = [[], 0];
  }
  if (rows.length > 0) yield rows;
}

/** The box's rows at the positions of `rows`, which follow each other. */
async function readStored(
  store: Store,
  election: string,
  rows: readonly StoredEntry[],
): Promise<Map<number, StoredEntry>> {
  const stored = new Map<number, StoredEntry>();
  for await (const row of store.entries(election, rows[0].position)) {
    if (row.position >= rows[0].position + rows.length) break;
    stored.set(row.position, row);
  }
  return stored;
}

const isSameRow = (a: StoredEntry | undefined, b: StoredEntry): boolean =>
  a?.line === b.line && a.receipt === b.receipt && a.messageId === b.messageId;

/** Stores the record's entries, up to the first place where the box has a different one. Boxes may be running. */
export async function restoreRecord(store: Store, record: CheckedRecord, onProgress?: OnProgress): Promise<Restored> {
  const { id } = record.manifest;
  await demandOwnKey(store, record.manifest);
  let [appended, mended] = [0, 0];
  for await (const rows of readRows(store, record)) {
    const known = await readStored(store, id, rows);
    const lacking = rows.filter((row) => !isSameRow(known.get(row.position), row));
    if (lacking.length === 0 || (await store.append(id, ...lacking))) appended += lacking.length;
    else {
      for (const row of lacking) {
        if (await store.append(id, row)) {
          appended++;
          continue;
        }
        const stored = await store.entry(id, row.position);
        if (isSameRow(stored, row)) continue;
        if (stored && receiptIn(id, stored)) return { appended, mended, divergesAt: row.position };
        await store.replace(id, row);
        mended++;
      }
    }
    onProgress?.(rows[0].position + rows.length);
  }
  return { appended, mended };
}

/**
 * For a box that went on without a record's last entries: takes their messages again, under all the board's rules, as
 * of the times at which the box first signed for them. Gives how many voters' messages were added.
 */
export async function retakeMessages(
  engine: Engine,
  store: Store,
  { source, manifest }: CheckedRecord,
  from: number,
): Promise<number> {
  const key = await demandOwnKey(store, manifest);
  const clock = new Clock(() => new Date());
  let added = 0;
  const context = {
    engine,
    store,
    key,
    signer: new Signer(key),
    clock,
    onEntry: (kind: MessageKind) => (added += Number(isVoterMessage(kind))),
  };
  let election: HostedElection | undefined;
  for await (const { entry } of readCheckedEntries(new Chain(manifest), source(0))) {
    election ??= new HostedElection(context, entry);
    const { kind, body, signature, position, time } = entry;
    // The same close after different entries would make a second closed board.
    if (kind === "close") break;
    if (position < from) continue;
    // A stop would shut out the ballots of further copies. The office sends it again, and needs the new receipt.
    if (kind === "stop") break;
    await election.submit({ kind, body, signature }, new Date(time)).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
  return added;
}
