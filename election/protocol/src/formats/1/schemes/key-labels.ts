import { range } from "@ostrakon/crypto-lib";
import type { Manifest } from "../../../manifest/manifest.js";
import { traitsOf } from "../../../schemes/traits.js";
import { layoutOf } from "./layout.js";

/** One for each key that the guardians share, each independently of the others. */
export function keyLabels(manifest: Manifest): string[] {
  // No sum is encrypted under the second key, but ElectionGuard's hashes cover it.
  if (traitsOf(manifest).tally === "sums") return ["pk_vote", "pk_data"];
  return range(layoutOf(manifest).plaintexts).map((j) => `pk_vote_${j + 1}`);
}
