/** Reads and writes an election's record, and reads the receipts that are checked against it. */
import { createReadStream, existsSync } from "node:fs";
import { mkdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { inUtf8 } from "@ostrakon/office";
import { Refusal, type BoardSource, type Receipt } from "@ostrakon/protocol";
import { readReceipt, recordSource } from "@ostrakon/protocol/verification";
import { BOARD_FILE } from "@ostrakon/transport";
import { UsageError } from "../errors.js";
import { printable } from "../terminal/printable.js";
import { demandFile } from "./input-file.js";
import { writeWhole } from "./output-file.js";

export async function loadReceipt(file: string): Promise<Receipt> {
  await demandFile(file, "a receipt");
  return readReceipt(inUtf8(createReadStream(file))).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    const fault = error.reason === "unknown-format" ? "cannot be read" : "is not a receipt";
    throw new UsageError(`${file} ${fault}. ${printable(error.message)}`);
  });
}

/** `lines` come with their line ends, as from `Office.exportRecord`. */
export async function writeRecord(folder: string, lines: AsyncIterable<string>): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeWhole(join(folder, BOARD_FILE), lines);
}

/** Opens a record by its folder or its file. `onRead` is told how far the first reading has come, in bytes. */
export async function openRecord(path: string, onRead: (done: number, total: number) => void): Promise<BoardSource> {
  const file = (await stat(path)).isDirectory() ? join(path, BOARD_FILE) : path;
  if (!existsSync(file)) {
    throw new UsageError(`${path} is not a record: it has neither ${BOARD_FILE} nor the files of ElectionGuard 1.x.`);
  }
  const info = await stat(file);
  if (!info.isFile())
    throw new UsageError(`${file} is not a file. A record is read twice, so it cannot come from a pipe.`);
  let furthest = 0;
  return recordSource(async function* () {
    const stream = createReadStream(file, { highWaterMark: 2 ** 18 });
    for await (const chunk of inUtf8(stream)) {
      yield chunk;
      onRead((furthest = Math.max(furthest, stream.bytesRead)), info.size);
    }
  });
}
