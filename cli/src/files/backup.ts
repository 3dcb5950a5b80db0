/** Reading a backup of a server or of an office. */
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { timeInWords } from "@ostrakon/intl";
import { inUtf8 } from "@ostrakon/office";
import { Refusal } from "@ostrakon/protocol";
import { excessOfJson, readLines } from "@ostrakon/protocol/encoding";
import { UsageError } from "../errors.js";

export const formatBackupTime = (time: string): string =>
  timeInWords(time, Intl.DateTimeFormat().resolvedOptions().timeZone);

export async function* readBackupLines(file: string): AsyncIterable<string> {
  for await (const line of readLines(inUtf8(createReadStream(file)))) {
    const excess = excessOfJson(line);
    if (excess) throw new UsageError(`${file} is not a backup: a line is ${excess}.`);
    yield line;
  }
}

/** Calls `restore` with a function that reads the file's lines, once the file is known to be there. */
export async function withBackup<T>(
  file: string,
  restore: (readLines: () => AsyncIterable<string>) => Promise<T>,
): Promise<T> {
  if (!(await stat(file)).isFile())
    throw new UsageError(`${file} is not a file. A backup is read twice, so it cannot come from a pipe.`);
  return restore(() => readBackupLines(file)).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new UsageError(`${file} is not a backup: a line is too long or has zero bytes, or too many are blank.`);
  });
}
