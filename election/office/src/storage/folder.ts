/** The office's folder: its database, its locks and its copy of the board. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { OfficeError } from "../office-error.js";
import { lockFolder, type LockName } from "./lock.js";
import { OfficeStore } from "./store.js";

export const officeDatabase = (folder: string): string => join(folder, "office.sqlite");

/** The office's copy of the board. It holds no secret, unlike the folder around it. */
export const recordFolderIn = (folder: string): string => join(folder, "record");

export const makeOfficeFolder = (folder: string): Promise<unknown> => mkdir(folder, { recursive: true, mode: 0o700 });

/** Where a database is kept while it stays open between calls. */
export interface KeptStore {
  store?: Promise<OfficeStore>;
}

/** Gives `work` the database, and holds `lock` meanwhile. Only with `create` does it make a new one. */
export async function withStore<T>(
  { folder, kept }: { readonly folder: string; readonly kept: KeptStore },
  lock: LockName | undefined,
  work: (store: OfficeStore) => Promise<T>,
  { create = false } = {},
): Promise<T> {
  if (create) await makeOfficeFolder(folder);
  else if (!existsSync(officeDatabase(folder))) throw new OfficeError("no-election", { folder });
  const store = await (kept.store ??= OfficeStore.open(officeDatabase(folder)).catch((error: unknown) => {
    kept.store = undefined;
    throw error;
  }));
  const unlock = lock && (await lockFolder(folder, lock));
  try {
    await store.ensureDerivedTables();
    return await work(store);
  } finally {
    unlock?.();
  }
}
