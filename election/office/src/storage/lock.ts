import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lockFile } from "@ostrakon/server-kit/database";
import { OfficeError } from "../office-error.js";

/** Changes to the board wait for each other. Sending codes takes hours, so it has a lock of its own. */
const WAIT_MS = { board: 10_000, codes: 0 };
export type LockName = keyof typeof WAIT_MS;

const RETRY_MS = 100;

/** Resolves to the function that frees the lock. The system frees it if the process is killed. */
export async function lockFolder(folder: string, name: LockName): Promise<() => void> {
  const deadline = performance.now() + WAIT_MS[name];
  for (;;) {
    // SQLite's own waiting would block this thread, on which the lock's holder may be running.
    const unlock = await lockFile(join(folder, `${name}.lock`), 0);
    if (unlock) return unlock;
    if (performance.now() >= deadline) throw new OfficeError(`${name}-locked`);
    await sleep(RETRY_MS);
  }
}
