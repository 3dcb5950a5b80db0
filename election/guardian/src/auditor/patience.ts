/** Asking a ballot box again, less and less often. */
import { SilenceError } from "@ostrakon/transport";
import type { Notice } from "../messages.js";

interface Patience {
  readonly isPatient?: boolean;
  readonly onNews?: (news: Notice) => void;
  readonly sleep?: (ms: number) => Promise<unknown>;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** `count` is the number of pauses before this one. */
export function pause({ sleep }: Patience, count: number): Promise<unknown> {
  const ms = Math.min(FIRST_PAUSE_MS * 1.3 ** count, LONGEST_PAUSE_MS);
  return sleep?.(ms) ?? new Promise((resume) => setTimeout(resume, ms));
}

/** If `isPatient`, tries again for as long as the box is silent. */
export async function retryWhileSilent<T>(patience: Patience, attempt: () => Promise<T>): Promise<T> {
  for (let count = 0; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      if (!patience.isPatient || !(error instanceof SilenceError)) throw error;
      if (count === 0) patience.onNews?.({ code: "trying-again", params: { detail: error.message } });
      await pause(patience, count);
    }
  }
}
