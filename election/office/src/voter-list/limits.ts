import { Buffer } from "node:buffer";
import { VoterListError } from "./list.js";

export const MAX_LIST_BYTES = 200 * 2 ** 20;
/** Each part of a workbook is unzipped whole. */
export const MAX_UNZIPPED_BYTES = 500 * 2 ** 20;
/** As many as a sheet of Excel has. */
export const MAX_ROWS = 2 ** 20;
const MAX_COLUMNS = 500;
const MAX_CELLS = 20_000_000;
export const MAX_LINE_LENGTH = 100_000;
/** The nesting of JSON, and of a workbook's XML. */
export const MAX_DEPTH = 32;
/** For an id, a name, a group or a language. */
export const MAX_FIELD_LENGTH = 254;

interface Size {
  readonly rows?: number;
  readonly columns?: number;
  readonly cells?: number;
  readonly depth?: number;
}

export function checkSize({ rows = 0, columns = 0, cells = rows * columns, depth = 0 }: Size): void {
  if (depth > MAX_DEPTH) throw new VoterListError("list-limit", { of: "depth", limit: MAX_DEPTH });
  if (rows > MAX_ROWS) throw new VoterListError("list-limit", { of: "rows", limit: MAX_ROWS });
  if (columns > MAX_COLUMNS) throw new VoterListError("list-limit", { of: "columns", limit: MAX_COLUMNS });
  if (cells > MAX_CELLS) throw new VoterListError("list-limit", { of: "cells", limit: MAX_CELLS });
}

export const lineTooLong = (line: number): VoterListError =>
  new VoterListError("line-too-long", { line, limit: MAX_LINE_LENGTH });

/** No line within the limit has this many bytes, in any encoding. */
const STRETCH_BYTES = 2 ** 20;

function countBytes(bytes: Buffer, sign: string): number {
  let count = 0;
  for (let at = bytes.indexOf(sign); at >= 0; at = bytes.indexOf(sign, at + 1)) count++;
  return count;
}

/** Refuses a line that is far too long before it is decoded, which takes several times the file's size in memory. */
export function checkLongestLine({ buffer, byteOffset, length }: Uint8Array): void {
  const bytes = Buffer.from(buffer, byteOffset, length);
  const head = bytes.subarray(0, STRETCH_BYTES);
  // JSON may be all one line, but then each of its voters has quotation marks or brackets.
  const breaks = head.includes("[") || head.includes("{") ? ["\n", "\r", '"', "[", "{"] : ["\n", "\r"];
  for (let start = 0; start + STRETCH_BYTES <= length; start += STRETCH_BYTES) {
    const stretch = bytes.subarray(start, start + STRETCH_BYTES);
    if (breaks.some((sign) => stretch.includes(sign))) continue;
    const before = bytes.subarray(0, start);
    throw lineTooLong(1 + Math.max(countBytes(before, "\n"), countBytes(before, "\r")));
  }
}
