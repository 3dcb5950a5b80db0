import type { Counts } from "./choices.js";
import type { Contest } from "./manifest.js";

export interface Standing {
  readonly option: Contest["options"][number];
  readonly votes: number;
  /** `tied`: level with others for fewer seats than would hold them all. */
  readonly outcome: "won" | "tied" | "lost";
}

/** A contest's options, most votes first. A tie is never settled here, and no seat is won without a vote. */
export function standingsOf({ id, options, seats }: Contest, counts: Counts): Standing[] {
  const all = options.map((option) => counts[id][option.id]);
  const outcomeOf = (votes: number): Standing["outcome"] => {
    if (votes === 0 || all.filter((other) => other > votes).length >= seats) return "lost";
    return all.filter((other) => other >= votes).length <= seats ? "won" : "tied";
  };
  return options
    .map((option, i) => ({ option, votes: all[i], outcome: outcomeOf(all[i]) }))
    .sort((a, b) => b.votes - a.votes);
}
