/** A file that a command writes. It appears only once it is whole and on disk. */
import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { link, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "../errors.js";
import { cleanUpAtExit } from "../terminal/clean-up.js";

export type Pieces = Iterable<string> | AsyncIterable<string>;

/** The mode of a file that only its owner can read. */
export const PRIVATE = 0o600;

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

/** Refuses a name such as `-`. Whoever types it expects a stream, and would not look for a file of secrets. */
export function demandPath(path: string): void {
  if (/^(-|\/dev\/std(in|out|err))$/.test(path))
    throw new UsageError(
      `"${path}" would mean standard input or output, which cannot be used here. Name a file or a folder.`,
    );
}

export function demandVacant(file: string): void {
  demandPath(file);
  if (existsSync(file)) throw new UsageError(`${file} exists already, and is never overwritten. Choose another name.`);
}

/** Syncing a folder fails with these on Windows, on some network drives, and if the folder may not be read. */
const CANNOT_SYNC = ["EPERM", "EISDIR", "EINVAL", "ENOTSUP", "EACCES"];

/** A new name is on disk only once its folder is. */
async function syncFolder(folder: string): Promise<void> {
  try {
    const handle = await open(folder, "r");
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!CANNOT_SYNC.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

async function writeViaPartialFile(
  partial: string,
  { file, pieces, mode }: { file: string; pieces: Pieces; mode?: number },
  putInPlace: () => Promise<void>,
): Promise<void> {
  // The partial file may hold voting codes, so it must not outlive the process.
  const callOff = cleanUpAtExit(() => {
    rmSync(partial, { force: true });
  });
  try {
    // A partial file that a crash has left behind would keep its own mode.
    await rm(partial, { force: true });
    const handle = await open(partial, "wx", mode);
    await pipeline(pieces, handle.createWriteStream({ flush: true }));
    await putInPlace();
    await syncFolder(dirname(file));
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? Object.assign(error, { path: file }) : error;
  } finally {
    await rm(partial, { force: true }).catch(() => undefined);
    callOff();
  }
}

/** Writes a file, and replaces any other of that name. */
export async function writeWhole(file: string, pieces: Pieces, mode?: number): Promise<void> {
  demandPath(file);
  const existing = statSync(file, { throwIfNoEntry: false });
  // The new file would replace a pipe or a device, and not be written into it.
  if (existing && !existing.isFile() && !existing.isDirectory())
    throw new UsageError(`${file} is a pipe or a device. Name a file.`);
  const partial = `${file}.partial`;
  await writeViaPartialFile(partial, { file, pieces, mode }, () => rename(partial, file));
}

/** Writes a file, but never replaces one, not even one that appears meanwhile. */
export async function writeNew(file: string, pieces: Pieces, mode?: number): Promise<void> {
  demandVacant(file);
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  await writeViaPartialFile(partial, { file, pieces, mode }, () =>
    link(partial, file).catch(() => {
      demandVacant(file);
      // The file system of a USB stick has no links.
      return rename(partial, file);
    }),
  );
}
