/** What each contest has decided, for programs (docs/verifying.md). */
import type { Contest, Manifest } from "../manifest/manifest.js";
import { outcomeOf, type ContestOutcome, type Findings } from "./outcome.js";
import { withOutcome, type Candidate, type Standing } from "./standings.js";

/** The lists have ids of options, and `write-in:` with the name of a candidate who was written in. No id has a colon. */
export interface Decided {
  readonly verdict: ContestOutcome["verdict"];
  /** An accepted motion elects `yes`, and any other motion nobody. The option that re-opens comes once for each seat. */
  readonly elected: readonly string[];
  readonly tied: readonly string[];
  /** How many seats the option that re-opens has won, if any. */
  readonly emptySeats?: number;
  /** The level options among which the lot has chosen, if it has. */
  readonly drawn?: readonly string[];
  /** What the bare spellings give, if the office's merge has changed who wins or ties. */
  readonly withoutMerge?: Pick<Decided, "elected" | "tied">;
}

export const keyOf = ({ option, written }: Candidate): string => (option ? option.id : `write-in:${written}`);

const listsOf = (standings: readonly Standing[]): Pick<Decided, "elected" | "tied"> => ({
  elected: withOutcome(standings, "won").map(keyOf),
  tied: withOutcome(standings, "tied").map(keyOf),
});

function decidedIn({ options }: Contest, outcome: ContestOutcome): Decided {
  const { verdict, standings, tabulation, draw, withoutMerge } = outcome;
  if (verdict !== "ranked") return { verdict, ...listsOf(standings), elected: verdict === "accepted" ? ["yes"] : [] };
  const idsOf = (indices: readonly number[]): string[] => indices.map((j) => options[j].id);
  const emptySeats = tabulation?.elected.filter((j) => options[j].reopen).length ?? 0;
  return {
    verdict,
    ...(tabulation ? { elected: idsOf(tabulation.elected), tied: idsOf(tabulation.tied) } : listsOf(standings)),
    ...(emptySeats > 0 && { emptySeats }),
    ...(draw && draw.drawn.length > 0 && { drawn: draw.drawn.map(({ id }) => id) }),
    ...(withoutMerge && { withoutMerge: listsOf(withoutMerge.standings) }),
  };
}

/** By contest id, for every contest that is decided or has counts. */
export function summarise(manifest: Manifest, findings: Findings): Record<string, Decided> {
  const entries = manifest.contests.flatMap((contest) => {
    const outcome = outcomeOf(manifest, contest, findings);
    return outcome.verdict === "withheld" ? [] : [[contest.id, decidedIn(contest, outcome)] as const];
  });
  return Object.fromEntries(entries);
}
