/** Copying the office's database into a backup, and making a folder from one. */
import { rmdir } from "node:fs/promises";
import { backUp, restore } from "@ostrakon/server-kit/database";
import { prepareDecryption, prepareEncryption, readHeading } from "./backup-encryption.js";
import type { Environment, OfficeContext } from "./context.js";
import { OfficeError, problemOf } from "./office-error.js";
import { makeOfficeFolder, officeDatabase } from "./storage/folder.js";
import { SCHEMA } from "./storage/schema.js";

export interface BackupOptions {
  /** It is called once the folder is known to hold an election. */
  readonly getPassword: () => string | Promise<string>;
}

export interface RestoreOptions {
  /** It is not called for a backup of format 1, which has no password. */
  readonly getPassword?: () => string | Promise<string>;
}

type ReadLines = () => AsyncIterable<string>;

export async function backUpOffice(
  { folder, progress }: OfficeContext,
  save: (lines: AsyncIterable<string>) => Promise<void>,
  { getPassword }: BackupOptions,
): Promise<{ backupTime: string }> {
  const encrypt = await prepareEncryption(await getPassword());
  const { time } = await backUp(officeDatabase(folder), SCHEMA, (lines) => save(encrypt(lines)), progress("back-up"));
  return { backupTime: time };
}

/** Undefined if the file is not encrypted. */
async function unlock(readLines: ReadLines, { getPassword }: RestoreOptions): Promise<ReadLines | undefined> {
  let first = "";
  for await (first of readLines()) break;
  const heading = readHeading(first);
  if (!heading) return undefined;
  if (!getPassword) throw new OfficeError("backup-needs-password");
  const decrypt = await prepareDecryption(heading, await getPassword());
  return () => decrypt(readLines());
}

export async function restoreOffice(
  { folder, progress, warn }: Environment,
  readLines: ReadLines,
  options: RestoreOptions,
): Promise<{ backupTime: string }> {
  const decrypted = await unlock(readLines, options);
  const isNew = (await makeOfficeFolder(folder)) !== undefined;
  try {
    const { time } = await restore(officeDatabase(folder), SCHEMA, decrypted ?? readLines, progress("restore"));
    if (!decrypted) warn(problemOf("backup-without-password"));
    return { backupTime: time };
  } catch (error) {
    // This fails unless the folder is empty, so it never removes what another command has put there.
    if (isNew) await rmdir(folder).catch(() => undefined);
    throw error;
  }
}
