import { Buffer } from "node:buffer";
import { numberInWords } from "@ostrakon/intl";
import { VoterListError } from "./list.js";

export const MAX_LIST_BYTES = 200 * 2 ** 20;
/** Below the longest string that Node can hold. */
export const MAX_UNZIPPED_BYTES = 500 * 2 ** 20;
/** As many as a sheet of Excel has. */
export const MAX_ROWS = 2 ** 20;
const MAX_COLUMNS = 500;
const MAX_CELLS = 20_000_000;
export const MAX_LINE_LENGTH = 100_000;
/** Of JSON, and of a workbook's XML. */
export const MAX_DEPTH = 32;
/** For an id, a name, a group or a language. */
export const MAX_FIELD_LENGTH = 254;

interface Size {
  readonly rows?: number;
  readonly columns?: number;
  readonly cells?: number;
  readonly depth?: number;
}

function refuse(limit: number, what: string): never {
  throw new VoterListError(`A voter list may have at most ${numberInWords(limit)} ${what}.`);
}

export function checkSize({ rows = 0, columns = 0, cells = rows * columns, depth = 0 }: Size): void {
  if (depth > MAX_DEPTH) refuse(MAX_DEPTH, "levels of nesting");
  if (rows > MAX_ROWS) refuse(MAX_ROWS, "rows");
  if (columns > MAX_COLUMNS) refuse(MAX_COLUMNS, "columns");
  if (cells > MAX_CELLS) refuse(MAX_CELLS, "cells. Delete the columns that the election does not need");
}

export const lineTooLong = (line: number): VoterListError =>
  new VoterListError(`Line ${line} is longer than ${numberInWords(MAX_LINE_LENGTH)} characters.`);

/** More than the longest line has in any encoding. */
const STRETCH_BYTES = 2 ** 20;

function countOf(bytes: Buffer, sign: string): number {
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
    throw lineTooLong(1 + Math.max(countOf(before, "\n"), countOf(before, "\r")));
  }
}
