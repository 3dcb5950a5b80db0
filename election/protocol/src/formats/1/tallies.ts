import type { Manifest } from "../../manifest/manifest.js";
import { traitsOf } from "../../schemes/traits.js";
import { ShuffledTally } from "./shuffled/tally.js";
import { SumsTally } from "./sums/tally.js";
import type { Tally } from "../../tally/tally.js";
import type { Round } from "./round.js";

interface TallyKind {
  /** What guardians send in a round. */
  readonly messageKinds: readonly string[];
  new (round: Round): Tally;
}

const TALLIES = { sums: SumsTally, shuffled: ShuffledTally } satisfies Record<string, TallyKind>;

export const tallyKindOf = (manifest: Manifest): TallyKind => TALLIES[traitsOf(manifest).tally];
