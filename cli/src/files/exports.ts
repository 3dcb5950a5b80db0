/** The files that `ostrakon verify` writes from a valid record. */
import { statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { bltFilesOf, countFilesOf, type ExportedFile } from "@ostrakon/protocol/export";
import type { ValidRecord } from "@ostrakon/protocol/verification";
import { UsageError } from "../errors.js";
import { ballotsCsv } from "../reports/ballots-csv.js";
import { demandPath, isSameFile, writeWhole } from "./output-file.js";

export interface ExportFlags {
  readonly csv?: string;
  readonly counts?: string;
  readonly blt?: string;
}

export const ONLY_SUMS =
  "--csv is for mixed and return-codes elections, and for shuffled rankings. In this record only sums are decrypted.";

/** Refuses a wrong place before the check, which can take long. `inputs` are the record and the receipts. */
export function checkExports({ csv, counts, blt }: ExportFlags, inputs: readonly string[]): void {
  if (csv && (csv.toLowerCase().endsWith(".jsonl") || inputs.some((file) => isSameFile(csv, file))))
    throw new UsageError("--csv names the file to write, which must not be a record or a receipt.");
  for (const [flag, folder] of Object.entries({ counts, blt })) {
    if (folder === undefined) continue;
    demandPath(folder);
    if (folder === "" || statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new UsageError(`--${flag} names a folder to write into, since each contest gets a file of its own.`);
  }
}

async function writeInto(folder: string, files: readonly ExportedFile[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name, text } of files) {
    await writeWhole(join(folder, name), [text]);
    console.error(`Wrote ${join(folder, name)}`);
  }
}

/** Writes all that the record has, and only then says what it lacks. */
export async function writeExports(verdict: ValidRecord, { csv, counts, blt }: ExportFlags): Promise<void> {
  const { manifest, ballots, cancelled } = verdict;
  const [asked] = Object.entries({ csv, counts, blt }).find(([, path]) => path) ?? [];
  if (cancelled && asked)
    throw new UsageError(`--${asked} has nothing to write: the election was cancelled, and no vote was decrypted.`);
  const lacking: string[] = [];
  if (counts) {
    const files = manifest.contests.flatMap((contest) => countFilesOf(manifest, contest, verdict));
    if (files.length > 0) await writeInto(counts, files);
    else lacking.push("--counts has nothing to write: the counts of every contest are withheld.");
  }
  if (blt) {
    const files = bltFilesOf(manifest, verdict, ballots ?? []);
    if (files.length > 0) await writeInto(blt, files);
    else lacking.push("--blt has nothing to write: this record decrypts no single rankings. --counts writes its sums.");
  }
  if (csv && ballots) await writeWhole(csv, ballotsCsv(manifest, ballots));
  else if (csv) lacking.push(ONLY_SUMS);
  if (lacking.length > 0) throw new UsageError(lacking.join("\n"));
}
