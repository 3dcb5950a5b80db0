/**
 * The random seed of each election's slot keys. It is not in the database, so no backup of that can bring it back
 * after the close.
 */
import { closeSync, existsSync, fsyncSync, lstatSync, mkdirSync, openSync, readFileSync, renameSync } from "node:fs";
import { unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isHex } from "@ostrakon/crypto-lib";

export const SLOT_SEED_BYTES = 32;

/** A `Map` serves a store that is in memory. */
export interface SlotSeeds {
  get(election: string): string | undefined;
  /** It is on disk when this returns. */
  set(election: string, seed: string): void;
  /** Throws unless the seed is both overwritten and removed, but tries both. */
  delete(election: string): void;
}

function sync(path: string, flags: string, text?: string): void {
  const file = openSync(path, flags, 0o600);
  try {
    if (text !== undefined) writeFileSync(file, text);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Without this, a power cut could undo a file's creation or removal. Windows cannot open a folder. */
function syncFolder(folder: string): void {
  if (process.platform !== "win32") sync(folder, "r");
}

/** A file for each election, named after its id. The calls block, so that two requests cannot make two seeds. */
export function slotSeedsIn(folder: string): SlotSeeds {
  function fileOf(election: string): string {
    if (!isHex(election, 16)) throw new RangeError("That is no election's id.");
    return join(folder, election);
  }
  return {
    get(election) {
      const file = fileOf(election);
      const seed = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
      return isHex(seed, SLOT_SEED_BYTES) ? seed : undefined;
    },
    set(election, seed) {
      const file = fileOf(election);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      sync(`${file}.new`, "w", `${seed}\n`);
      renameSync(`${file}.new`, file);
      for (const each of [folder, dirname(folder)]) syncFolder(each);
    },
    delete(election) {
      const file = fileOf(election);
      // `existsSync` would take a folder that cannot be read for an empty one.
      if (!lstatSync(file, { throwIfNoEntry: false })) return;
      try {
        // Removing the name alone would leave the seed in the disk's free blocks.
        sync(file, "r+", " ".repeat(2 * SLOT_SEED_BYTES));
      } finally {
        unlinkSync(file);
        syncFolder(folder);
      }
    },
  };
}
