/**
 * Columns of numbers and of 32-byte keys, for tables with millions of rows. A column is a list of typed arrays, so it
 * grows without being copied, and crosses a worker's boundary. A chunk exists only once something is written to it.
 */
import { bytesToHex } from "@noble/hashes/utils.js";

export const KEY_BYTES = 32;
const CHUNK_BITS = 12;
const CHUNK_ROWS = 4096;

type Column<Chunk> = (Chunk | undefined)[];
/** Whole numbers below 2^32. A row that was never written is 0. */
export type WholeColumn = Column<Uint32Array>;
export type FloatColumn = Column<Float64Array>;
/** Hashes and public keys, which go in and out as hex. */
export type KeyColumn = Column<Uint8Array>;

/** The chunk that has room for `row`. The first one begins small, since most elections never fill it. */
function chunkFor<Chunk extends Uint8Array | Uint32Array | Float64Array>(
  column: Column<Chunk>,
  row: number,
  Type: new (length: number) => Chunk,
  width = 1,
): Chunk {
  const chunk = column[row >>> CHUNK_BITS];
  if (chunk && (row % CHUNK_ROWS) * width < chunk.length) return chunk;
  const larger = new Type(width * Math.min(CHUNK_ROWS, 2 * row + 2));
  if (chunk) larger.set(chunk);
  return (column[row >>> CHUNK_BITS] = larger);
}

export const readNumber = (column: WholeColumn | FloatColumn, row: number): number =>
  column[row >>> CHUNK_BITS]?.[row % CHUNK_ROWS] ?? 0;

export function writeWhole(column: WholeColumn, row: number, value: number): void {
  if (value !== value >>> 0) throw new RangeError(`A column cannot hold ${value}.`);
  if (value !== readNumber(column, row)) chunkFor(column, row, Uint32Array)[row % CHUNK_ROWS] = value;
}

export function writeFloat(column: FloatColumn, row: number, value: number): void {
  chunkFor(column, row, Float64Array)[row % CHUNK_ROWS] = value;
}

/** In a column that links to rows, 0 stands for no row. */
export function readLink(column: WholeColumn, row: number): number | undefined {
  const link = readNumber(column, row);
  return link === 0 ? undefined : link - 1;
}

export function writeLink(column: WholeColumn, row: number, target: number | undefined): void {
  writeWhole(column, row, target === undefined ? 0 : target + 1);
}

/** Each digit's value by its character code, and -1 for other characters. */
const DIGITS = Int8Array.from({ length: 128 }, (_, code) => "0123456789abcdef".indexOf(String.fromCharCode(code)));

/**
 * Undefined for any text but 64 lower-case hex digits. In upper case, a key would have a second name. A ballot takes
 * about ten of these, and a parser that branches on each random digit is several times slower than the table.
 */
export function tryParseKey(text: string): Uint8Array | undefined {
  if (text.length !== 2 * KEY_BYTES) return undefined;
  const key = new Uint8Array(KEY_BYTES);
  for (let i = 0; i < KEY_BYTES; i++) {
    const [high, low] = [text.charCodeAt(2 * i), text.charCodeAt(2 * i + 1)];
    const byte = (high | low) < DIGITS.length ? (DIGITS[high] << 4) | DIGITS[low] : -1;
    if (byte < 0) return undefined;
    key[i] = byte;
  }
  return key;
}

export function parseKey(text: string): Uint8Array {
  const key = tryParseKey(text);
  if (!key) throw new RangeError("A column holds only keys of 64 lower-case hex digits.");
  return key;
}

/** A view of the row's bytes, which are not copied. */
export function viewKey(column: KeyColumn, row: number): Uint8Array {
  const start = (row % CHUNK_ROWS) * KEY_BYTES;
  const key = column[row >>> CHUNK_BITS]?.subarray(start, start + KEY_BYTES);
  if (key?.length !== KEY_BYTES) throw new RangeError(`The column has no row ${row}.`);
  return key;
}

export const readKey = (column: KeyColumn, row: number): string => bytesToHex(viewKey(column, row));

export function writeKey(column: KeyColumn, row: number, key: Uint8Array): void {
  chunkFor(column, row, Uint8Array, KEY_BYTES).set(key, (row % CHUNK_ROWS) * KEY_BYTES);
}

export function holdsKey(column: KeyColumn, row: number, key: Uint8Array): boolean {
  const [chunk, start] = [column[row >>> CHUNK_BITS], (row % CHUNK_ROWS) * KEY_BYTES];
  for (let i = 0; i < KEY_BYTES; i++) if (chunk?.[start + i] !== key[i]) return false;
  return true;
}
