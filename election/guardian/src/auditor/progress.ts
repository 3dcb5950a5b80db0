/** How far an election has come. A guardian's report holds for as long as this stays the same. */
import type { Phase, Status } from "@ostrakon/protocol";

export interface Progress {
  readonly phase: Phase;
  readonly awaitsStart: boolean;
  readonly opens: string;
  readonly closes: string;
  /** The time by the ballot box's clock. */
  readonly now: string;
  readonly entries: number;
}

export const periodOf = ({ awaitsStart, opens, closes, now }: Progress): "before" | "during" | "after" =>
  now >= closes ? "after" : now >= opens && !awaitsStart ? "during" : "before";

export const isOver = (phase: Phase): boolean => phase === "counted" || phase === "cancelled";

/** Whether a guardian should look at the board again. New ballots are no reason, but lost entries are. */
export const hasMovedOn = (seen: Progress, { phase, awaitsStart = false, closes, now, entries }: Status): boolean =>
  phase !== seen.phase ||
  awaitsStart !== seen.awaitsStart ||
  // A draft, or the roll call.
  (phase === "setup" && entries > seen.entries) ||
  closes !== seen.closes ||
  entries < seen.entries ||
  (phase !== "closed" && periodOf({ ...seen, now }) !== periodOf(seen));
