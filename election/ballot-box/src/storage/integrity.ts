/** Reads all that a box has stored, to find damage while there is still time to mend it. */
import { setTimeout } from "node:timers/promises";
import { hashOfReceipt, NO_ENTRY } from "@ostrakon/protocol";
import { outageOf, type Outage } from "@ostrakon/server-kit/database";
import { KEY_SETTING, parseKey, readKey } from "./key.js";
import { damageAt, demandNextRow, receiptIn } from "./rows.js";
import type { Tables } from "./schema.js";
import type { Store } from "./store.js";

const WATCH_EVERY_MS = 60_000;
/** After a check, the box rests this many times as long, so checking takes little from voters. */
const REST_FACTOR = 50;
const MIN_REST_MS = 1000;
/** After a failed check the rest is short, so that a box is soon ready again once it has been mended. */
const MAX_REST_AFTER_FAILURE_MS = 30_000;
/** The check before a close ends early, since a client is waiting. The office checks the whole board itself. */
const CLOSE_PATIENCE_MS = 20_000;
/** How long `/readyz` waits for a check. A large database takes minutes, and voters must not wait for that. */
const PATIENCE_MS = 1500;

/** How many messages one query looks up. */
const LOOKUPS = 500;

/** Goes through the index by which a repeated message finds its receipt. `ids` are of the entries just before `end`. */
async function checkIndex(store: Store, election: string, ids: readonly string[], end: number): Promise<void> {
  if (ids.length === 0) return;
  const positions = await store.findPositions(election, ids);
  for (const [i, id] of ids.entries()) {
    const position = end - ids.length + i;
    if (positions.get(id) !== position) throw damageAt(election, position);
  }
}

/** Rejects with an `Outage` at the first entry that is damaged or missing. */
async function checkBoard(store: Store, election: string, deadline = Infinity): Promise<void> {
  const expected = await store.length(election);
  let before = { length: 0, hash: NO_ENTRY };
  const ids: string[] = [];
  for await (const row of store.entries(election, 0)) {
    if (performance.now() > deadline) return;
    before = { length: before.length + 1, hash: hashOfReceipt(demandNextRow(election, row, before)) };
    if (ids.push(row.messageId) === LOOKUPS) await checkIndex(store, election, ids.splice(0), before.length);
  }
  await checkIndex(store, election, ids, before.length);
  if (before.length < expected) throw damageAt(election, before.length);
  // Reading the codes is their whole check, since only a voter can open one.
  for await (const page of store.depositedCredentials(election))
    if (page.length === 0 || performance.now() > deadline) return;
}

/** Checks as much of a board as a close can wait for. */
export async function checkBeforeClose(store: Store, election: string): Promise<void> {
  await store.dropCache();
  await checkBoard(store, election, performance.now() + CLOSE_PATIENCE_MS);
}

/** Rejects with an `Outage` if the box's key or any board is damaged. */
export async function checkStore(store: Store): Promise<void> {
  await store.dropCache();
  await readKey(store);
  for (const election of await store.listElections()) await checkBoard(store, election);
}

/** A line of a backup. Its first and its last name no table. */
export type BackupLine =
  { [Name in keyof Tables]: { table: Name; row: Tables[Name] } }[keyof Tables] | { table?: never };

/** Checks a backup's entries, since its checksum misses damage from before it was made. Gives the box's public key. */
export async function checkBackup(lines: AsyncIterable<BackupLine>): Promise<string | undefined> {
  const positions = new Map<string, Set<number>>();
  let key: string | undefined;
  for await (const line of lines) {
    if (line.table === "settings" && line.row.name === KEY_SETTING) key = parseKey(line.row.value).public;
    if (line.table !== "entries") continue;
    const { election, position, message_id: messageId } = line.row;
    if (!receiptIn(election, { ...line.row, messageId })) throw damageAt(election, position);
    positions.set(election, (positions.get(election) ?? new Set<number>()).add(position));
  }
  for (const [election, found] of positions)
    for (let position = 0; position < found.size; position++)
      if (!found.has(position)) throw damageAt(election, position);
  return key;
}

/** Checks a running box's database again and again. */
export class IntegrityWatch {
  readonly #store: Store;
  readonly #onFailure: (error: unknown) => void;
  #running: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #restUntil = 0;
  #damage: Outage | undefined;

  constructor(store: Store, onFailure: (error: unknown) => void) {
    this.#store = store;
    this.#onFailure = onFailure;
  }

  start(): void {
    this.#timer = setInterval(this.#checkIfDue.bind(this), WATCH_EVERY_MS);
    this.#checkIfDue();
  }

  /** A check that is under way fails when the store closes, and that failure is not reported. */
  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Rejects if the database does not answer, or if the latest check found damage. */
  async demandSound(): Promise<void> {
    await this.#store.probe();
    const wasRunning = this.#running !== undefined && this.#restUntil > 0;
    this.#checkIfDue();
    if (!wasRunning) await Promise.race([this.#running, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    if (this.#damage) throw this.#damage;
  }

  #checkIfDue(): void {
    if (performance.now() >= this.#restUntil) this.#running ??= this.#check();
  }

  async #check(): Promise<void> {
    const start = performance.now();
    let longestRest = Infinity;
    try {
      await checkStore(this.#store);
      this.#damage = undefined;
    } catch (error) {
      longestRest = MAX_REST_AFTER_FAILURE_MS;
      const outage = outageOf(error);
      if (outage?.kind === "damaged") this.#damage = outage;
      if (this.#timer) this.#onFailure(outage ?? error);
    }
    const end = performance.now();
    this.#restUntil = end + Math.min(longestRest, Math.max(MIN_REST_MS, REST_FACTOR * (end - start)));
    this.#running = undefined;
  }
}
