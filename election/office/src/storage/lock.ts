import { join } from "node:path";
import { lockFile } from "@ostrakon/server-kit/database";
import { OfficeError } from "../office-error.js";

/** Changes to the board wait for each other. Sending codes takes hours, and must not hold those up. */
const LOCKS = {
  board: { waitMs: 10_000, busy: "Another command is changing this election. Try again when it has ended." },
  codes: { waitMs: 0, busy: "Another command is sending this election's codes. Try again when it has ended." },
} as const;
export type LockName = keyof typeof LOCKS;

/** Resolves to the function that frees the lock. The system frees it if the process is killed. */
export async function lockFolder(folder: string, name: LockName): Promise<() => void> {
  const unlock = await lockFile(join(folder, `${name}.lock`), LOCKS[name].waitMs);
  if (!unlock) throw new OfficeError(LOCKS[name].busy);
  return unlock;
}
