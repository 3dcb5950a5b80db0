/** A database to a backup file and back, with a progress bar. */
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { timeInWords } from "@ostrakon/intl";
import { inUtf8 } from "@ostrakon/office";
import { excessOfJson, readLines, Refusal } from "@ostrakon/protocol";
import { backUp, restore, type Backup, type Location, type Schema } from "@ostrakon/server-kit/database";
import { UsageError } from "../errors.js";
import { PRIVATE, writeNew } from "./output-file.js";
import { showProgress, type Progress } from "../terminal/progress.js";

/** Resolves to the backup's time, in words. */
async function shown(label: string, work: (update: Progress["update"]) => Promise<Backup>): Promise<string> {
  const progress = showProgress(label);
  const { time } = await work(progress.update).finally(() => {
    progress.end();
  });
  return timeInWords(time, Intl.DateTimeFormat().resolvedOptions().timeZone);
}

export const writeBackup = (location: Location, schema: Schema, file: string): Promise<string> =>
  shown("Backing up", (update) => backUp(location, schema, (lines) => writeNew(file, lines, PRIVATE), update));

export async function* backupLines(file: string): AsyncIterable<string> {
  for await (const line of readLines(inUtf8(createReadStream(file)))) {
    const excess = excessOfJson(line);
    if (excess) throw new UsageError(`${file} is not a backup: a line is ${excess}.`);
    yield line;
  }
}

/** `prepare` makes the database's folder, once the file is known to be there. */
export async function readBackup(
  location: Location,
  schema: Schema,
  file: string,
  prepare: () => Promise<unknown>,
): Promise<string> {
  if (!(await stat(file)).isFile())
    throw new UsageError(`${file} is not a file. A backup is read twice, so it cannot come from a pipe.`);
  await prepare();
  return shown("Restoring", (update) => restore(location, schema, () => backupLines(file), update)).catch(
    (error: unknown) => {
      throw error instanceof Refusal
        ? new UsageError(`${file} is not a backup: a line is too long or has zero bytes, or too many are blank.`)
        : error;
    },
  );
}
