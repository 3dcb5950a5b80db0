import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { isLitter, looksLikeRecord, type RecordFiles } from "@ostrakon/observer/electionguard-1";
import { BOARD_FILE } from "@ostrakon/transport";
import { explain, UsageError } from "../errors.js";
import { printable } from "../terminal/printable.js";

/** Gives `fallback` if the file or folder does not exist. Any other failure is this machine's, not the record's. */
const orIfAbsent =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? "")) return fallback;
    // The message has a file's name, which the record's author chose.
    throw new UsageError(printable(explain(error)));
  };

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(orIfAbsent<string[]>([]));

async function readFile(file: string, maxBytes: number): ReturnType<RecordFiles["read"]> {
  const info = await stat(file);
  // Reading a pipe or a device might never end.
  if (!info.isFile()) return "missing";
  return info.size > maxBytes ? "too-large" : buffer(createReadStream(file, { end: maxBytes }));
}

const filesIn = (root: string): RecordFiles => ({
  list: (folder) => namesIn(join(root, folder)),
  read: (path, maxBytes) => readFile(join(root, path), maxBytes).catch(orIfAbsent("missing" as const)),
});

/** Finds an ElectionGuard 1.x record at `path`, or one folder down, where an unpacked archive has it. */
export async function findElectionGuardRecord(path: string): Promise<RecordFiles | undefined> {
  // A folder that cannot be listed may still hold Ostrakon's record, whose reader says what is wrong.
  const peek = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
  const names = await peek(path);
  if (names.includes(BOARD_FILE)) return undefined;
  if (looksLikeRecord(names)) return filesIn(path);

  const inner: string[] = [];
  for (const name of names) if (!isLitter(name) && looksLikeRecord(await peek(join(path, name)))) inner.push(name);
  if (inner.length > 1) {
    throw new UsageError(printable(`${path} holds several records. Name one of them: ${inner.sort().join(", ")}.`));
  }
  return inner.length === 1 ? filesIn(join(path, inner[0])) : undefined;
}
