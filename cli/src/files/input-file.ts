/** A file that the user names. `what` is as in "an election file". */
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { UsageError } from "../errors.js";
import { printable } from "../terminal/printable.js";

const [KIB, MIB] = [2 ** 10, 2 ** 20];

/** Gives the file's size. A device may never end, and even opening a pipe can wait for ever. */
export async function demandFile(file: string, what: string): Promise<number> {
  const info = await stat(file);
  if (info.isFile()) return info.size;
  throw new UsageError(
    info.isDirectory()
      ? `${printable(file)} is a folder, not ${what}.`
      : `${printable(file)} is a pipe or a device, not ${what}. Save it as a file first.`,
  );
}

/** Up to one byte past `limit`, for a reader that has its own refusal. */
export async function readBeginning(file: string, what: string, limit: number): Promise<Buffer> {
  const size = await demandFile(file, what);
  // readFile stops at the file's size, and needs no second copy. Only a size of 0 can hide an endless file.
  if (size > 0 && size <= limit) return readFile(file);
  return buffer(createReadStream(file, { end: limit, highWaterMark: Math.min(limit, MIB) }));
}

export async function readInput(file: string, what: string, limit: number): Promise<Buffer> {
  // A file can be longer than its size said, if it is still being written.
  const bytes = (await demandFile(file, what)) > limit ? undefined : await readBeginning(file, what, limit);
  if (bytes && bytes.length <= limit) return bytes;
  const most = limit < MIB ? `${limit / KIB} KiB` : `${limit / MIB} MiB`;
  throw new UsageError(`${printable(file)} is too large: ${what} may have at most ${most}.`);
}
