/** A guardian's notes, which lie beside the key file, and their lock. */
import { existsSync, rmSync } from "node:fs";
import { readdir, realpath, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { notesName, type Identity, type NoteStore } from "@ostrakon/guardian";
import { digestOf, excessOfJson } from "@ostrakon/protocol/encoding";
import { UsageError } from "../errors.js";
import { readInput } from "../files/input-file.js";
import { PRIVATE, writeWhole } from "../files/output-file.js";

const MAX_NOTES_BYTES = 64 * 2 ** 20;

async function readNotes(file: string): Promise<string> {
  const text = (await readInput(file, "a guardian's notes", MAX_NOTES_BYTES)).toString();
  const excess = excessOfJson(text);
  if (excess) throw new UsageError(`${file} is not a guardian's notes: it is ${excess}.`);
  return text;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/**
 * Each process writes a lock file of its own and then looks for others, so that two can never both go on. With one shared
 * lock file, two processes could both take it over from a dead one. Gives the function that unlocks.
 */
async function lock(folder: string, name: string): Promise<() => void> {
  const machine = digestOf(hostname()).slice(0, 8);
  const own = `${name}.${machine}.${process.pid}.lock`;
  const unlock = (): void => {
    rmSync(join(folder, own), { force: true });
  };
  await writeFile(join(folder, own), "", { mode: PRIVATE });
  for (const file of await readdir(folder)) {
    const holder = file !== own && new RegExp(`^${name}\\.(\\w+)\\.(\\d+)\\.lock$`).exec(file);
    if (!holder) continue;
    if (holder[1] === machine && !isRunning(Number(holder[2]))) await rm(join(folder, file), { force: true });
    else {
      unlock();
      throw new UsageError(
        `This key is in use by process ${holder[2]}${holder[1] === machine ? "" : " on another machine"}. ` +
          `Let it finish, or stop it. If no such command is running, delete ${join(folder, file)}.`,
      );
    }
  }
  return unlock;
}

/** Runs `use` with the notes beside the key file, which no other process can use meanwhile. */
export async function withNotesFile<T>(
  keyFile: string,
  identity: Identity,
  use: (notes: NoteStore) => Promise<T>,
): Promise<T> {
  const folder = dirname(await realpath(keyFile));
  const file = join(folder, `${notesName(identity)}.notes`);
  const unlock = await lock(folder, notesName(identity));
  return use({
    read: async () => (existsSync(file) ? readNotes(file) : undefined),
    write: (text) => writeWhole(file, [text], PRIVATE),
  }).finally(unlock);
}
