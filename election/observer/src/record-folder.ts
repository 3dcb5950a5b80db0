/** A copy of a board on disk. Its folder is a record, which can be verified, and from which a box can be restored. */
import { constants, existsSync } from "node:fs";
import { mkdir, open, readdir, rename, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import type { BoardSource } from "@ostrakon/protocol";
import { recordSource } from "@ostrakon/protocol/verification";
import { BOARD_FILE, type BoardCopy } from "@ostrakon/transport";

const NEWLINE = 10;
const CHUNK_BYTES = 2 ** 18;
const EARLIER = /^earlier-\d+$/;

async function readBytes(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Finds the position just after the last newline before `end`, or 0 if there is none. */
async function findStartOfLine(file: FileHandle, end: number): Promise<number> {
  for (let stop = end; stop > 0; stop -= CHUNK_BYTES) {
    const start = Math.max(0, stop - CHUNK_BYTES);
    const found = (await readBytes(file, start, stop - start)).lastIndexOf(NEWLINE);
    if (found >= 0) return start + found + 1;
  }
  return 0;
}

/** A last line without a newline is left out: it is still being written, or was cut off by a crash. */
const findEndOfWholeLines = async (file: FileHandle): Promise<number> =>
  findStartOfLine(file, (await file.stat()).size);

async function* readChunks(file: FileHandle, end: number): AsyncIterable<Uint8Array> {
  for (let at = 0; at < end; at += CHUNK_BYTES) yield await readBytes(file, at, Math.min(CHUNK_BYTES, end - at));
}

/** The folders of the copies that were set aside in `folder`, the latest first. */
export async function listEarlierCopies(folder: string): Promise<string[]> {
  return (await readdir(folder))
    .filter((name) => EARLIER.test(name) && existsSync(join(folder, name, BOARD_FILE)))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(folder, name));
}

/** The whole lines of the board in `folder`, which is only read. */
export const boardSourceOf = (folder: string): BoardSource =>
  async function* (from) {
    const file = await open(join(folder, BOARD_FILE), "r");
    try {
      const end = await findEndOfWholeLines(file);
      yield* recordSource(() => readChunks(file, end))(from);
    } finally {
      await file.close();
    }
  };

/** Without append mode, two processes that copy one board write the same bytes to the same place, and need no lock. */
const openForWriting = (folder: string): Promise<FileHandle> =>
  open(join(folder, BOARD_FILE), constants.O_RDWR | constants.O_CREAT);

class RecordFolder implements BoardCopy {
  readonly #folder: string;
  #file: FileHandle;
  #end: number;

  constructor(folder: string, file: FileHandle, end: number) {
    this.#folder = folder;
    this.#file = file;
    this.#end = end;
  }

  readonly lines: BoardSource = (from) => {
    const [file, end] = [this.#file, this.#end];
    return recordSource(() => readChunks(file, end))(from);
  };

  async lastLine(): Promise<string | undefined> {
    if (this.#end === 0) return undefined;
    const start = await findStartOfLine(this.#file, this.#end - 1);
    return (await readBytes(this.#file, start, this.#end - start)).toString().trim();
  }

  async append(lines: readonly string[]): Promise<void> {
    const bytes = Buffer.from(lines.map((line) => `${line}\n`).join(""));
    const there = await readBytes(this.#file, this.#end, bytes.length);
    if (!there.equals(bytes.subarray(0, there.length))) await this.#file.truncate(this.#end);
    for (let done = 0; done < bytes.length;)
      done += (await this.#file.write(bytes, done, bytes.length - done, this.#end + done)).bytesWritten;
    await this.#file.sync();
    this.#end += bytes.length;
  }

  async setAside(): Promise<void> {
    let number = 1;
    // `mkdir` returns a path only if it has made the folder, so no earlier copy is replaced.
    while (!(await mkdir(join(this.#folder, `earlier-${number}`), { recursive: true }))) number++;
    await rename(join(this.#folder, BOARD_FILE), join(this.#folder, `earlier-${number}`, BOARD_FILE));
    const earlier = this.#file;
    [this.#file, this.#end] = [await openForWriting(this.#folder), 0];
    await earlier.close();
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** Opens the copy in `folder` for as long as `use` runs. The folder is made if it does not exist. */
export async function withRecordFolder<T>(folder: string, use: (copy: BoardCopy) => Promise<T>): Promise<T> {
  await mkdir(folder, { recursive: true });
  const file = await openForWriting(folder);
  const copy = new RecordFolder(folder, file, await findEndOfWholeLines(file));
  return use(copy).finally(() => copy.close());
}
