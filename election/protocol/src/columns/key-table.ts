/**
 * Rows of 32-byte keys, with a hash index over them. Others choose the keys, so the hash is simple tabulation over a
 * secret table. With it, linear probing takes constant expected time for any set of keys (Pătraşcu and Thorup, "The
 * Power of Simple Tabulation Hashing"). The hash only says where to look: keys are always compared whole.
 */
import { randomBytes } from "@noble/hashes/utils.js";
import { holdsKey, KEY_BYTES, parseKey, readNumber, tryParseKey, viewKey, writeKey, writeWhole } from "./columns.js";
import type { KeyColumn, WholeColumn } from "./columns.js";

const SCOPE_BYTES = 4;

export interface KeyTable {
  size: number;
  readonly keys: KeyColumn;
  /** Equal keys in different scopes are different keys. */
  readonly scopes: WholeColumn;
  /** Each slot holds a row plus 1, or 0 if it is free. At least half are free. */
  slots: Uint32Array;
  /** A random word for each value of each byte of a key and its scope. */
  readonly secret: Uint32Array;
}

/** One for all of a thread's tables, or each small election would pay for its own. */
let secret: Uint32Array | undefined;

export function createKeyTable(): KeyTable {
  secret ??= new Uint32Array(randomBytes((KEY_BYTES + SCOPE_BYTES) * 256 * 4).buffer);
  return { size: 0, keys: [], scopes: [], slots: new Uint32Array(8), secret };
}

/** The slot that has this key, or else the free one where it belongs. */
function slotOf({ keys, scopes, slots, secret }: KeyTable, key: Uint8Array, scope: number): number {
  let hash = 0;
  for (let i = 0; i < KEY_BYTES; i++) hash ^= secret[256 * i + key[i]];
  for (let i = 0; i < SCOPE_BYTES; i++) hash ^= secret[256 * (KEY_BYTES + i) + ((scope >>> (8 * i)) & 255)];
  const mask = slots.length - 1;
  for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
    const row = slots[slot] - 1;
    if (row < 0 || (holdsKey(keys, row, key) && readNumber(scopes, row) === scope)) return slot;
  }
}

/** The latest row with this key. Any text may be asked for. */
export function findKey(table: KeyTable, text: string, scope = 0): number | undefined {
  const key = tryParseKey(text);
  const link = key ? table.slots[slotOf(table, key, scope)] : 0;
  return link === 0 ? undefined : link - 1;
}

/** Gives the key a new row, even if it has one already. */
export function appendKey(table: KeyTable, text: string, scope = 0): number {
  const [key, row] = [parseKey(text), table.size];
  if (2 * (row + 1) > table.slots.length) doubleSlots(table);
  writeKey(table.keys, row, key);
  writeWhole(table.scopes, row, scope);
  table.slots[slotOf(table, key, scope)] = ++table.size;
  return row;
}

function doubleSlots(table: KeyTable): void {
  table.slots = new Uint32Array(2 * table.slots.length);
  for (let row = 0; row < table.size; row++)
    table.slots[slotOf(table, viewKey(table.keys, row), readNumber(table.scopes, row))] = row + 1;
}
