import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { MAX_ELECTION_FILE_BYTES, readElectionFile, type Draft } from "@ostrakon/office";
import { linesOf, type BoardSource } from "@ostrakon/protocol";
import { UsageError } from "./errors.js";

export const BOARD_FILE = "board.jsonl";
const MAX_PROBLEMS_SHOWN = 20;

export async function loadElectionFile(file: string): Promise<Draft> {
  if ((await stat(file)).isDirectory()) throw new UsageError(`${file} is a folder, not an election file.`);
  // One byte past the limit is enough to refuse it.
  const result = readElectionFile(await buffer(createReadStream(file, { end: MAX_ELECTION_FILE_BYTES })));
  if ("draft" in result) return result.draft;
  const lines = result.problems.slice(0, MAX_PROBLEMS_SHOWN).map(({ line, message }) => `${file}:${line}: ${message}`);
  throw new UsageError([`${file} does not describe an election.`, ...lines].join("\n"));
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

/** The file appears only when it is whole. */
export async function writeWhole(file: string, pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  await pipeline(pieces, createWriteStream(`${file}.partial`));
  await rename(`${file}.partial`, file);
}

export async function writeRecord(source: BoardSource, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  async function* lines(): AsyncIterable<string> {
    for await (const line of source(0)) yield `${line}\n`;
  }
  await writeWhole(join(folder, BOARD_FILE), lines());
}

/** A record, given as its folder or as its file. `onRead` hears how far the first reading has come, in bytes. */
export async function openRecord(path: string, onRead: (done: number, total: number) => void): Promise<BoardSource> {
  const file = (await stat(path)).isDirectory() ? join(path, BOARD_FILE) : path;
  if (!existsSync(file)) {
    throw new UsageError(`${path} is not a record: it has neither ${BOARD_FILE} nor the files of ElectionGuard 1.x.`);
  }
  const info = await stat(file);
  if (!info.isFile())
    throw new UsageError(`${file} is not a file. A record is read twice, so it cannot come from a pipe.`);
  let furthest = 0;
  return async function* (from) {
    const stream = createReadStream(file, { highWaterMark: 2 ** 18 });
    let position = 0;
    for await (const line of linesOf(stream)) {
      if (position++ >= from) yield line;
      onRead((furthest = Math.max(furthest, stream.bytesRead)), info.size);
    }
  };
}
