/** How far an election has come. A guardian's report holds for as long as this stays the same. */
import type { Phase, Status } from "@ostrakon/protocol";

export interface Progress {
  readonly phase: Phase;
  readonly opens: string;
  readonly closes: string;
  /** The time by the ballot box's clock. */
  readonly now: string;
  readonly entries: number;
}

export const periodOf = ({ opens, closes, now }: Progress): "before" | "during" | "after" =>
  now >= closes ? "after" : now >= opens ? "during" : "before";

/** Whether a guardian should look at the board again. New ballots are no reason, but lost entries are. */
export const hasMovedOn = (seen: Progress, { phase, closes, now, entries }: Status): boolean =>
  phase !== seen.phase ||
  closes !== seen.closes ||
  entries < seen.entries ||
  (phase !== "closed" && periodOf({ ...seen, now }) !== periodOf(seen));
