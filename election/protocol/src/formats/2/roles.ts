/** No signing key has two roles in an election, or one party would be trusted as two. */
import type { ElectionState } from "../../board/state.js";
import { allDifferent } from "../../board/rules/office.js";
import type { Manifest2 } from "../../manifest/manifest.js";
import { demand } from "../../refusal.js";

/** The rules of this folder run only on boards of format 2. */
export const manifestOf = (state: ElectionState): Manifest2 => state.setup.manifest as Manifest2;

/** Refuses unless the manifest's keys and all of `others` differ. */
export function demandOwnKeys({ keys, team, codeService }: Manifest2, others: readonly string[]): void {
  const all = [keys.office, keys.box, team.office, ...(codeService ? [codeService.key] : []), ...others];
  demand(allDifferent(all), "duplicate", "One key may not have two roles in an election.");
}
