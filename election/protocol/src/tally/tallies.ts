import type { Manifest } from "../manifest/manifest.js";
import { traitsOf } from "../schemes/traits.js";
import { ShuffledTally } from "./shuffled/tally.js";
import { SumsTally } from "./sums/tally.js";
import type { TallyKind } from "./tally.js";

const TALLIES = { sums: SumsTally, shuffled: ShuffledTally } satisfies Record<string, TallyKind>;

export const tallyKindOf = (manifest: Manifest): TallyKind => TALLIES[traitsOf(manifest).tally];
