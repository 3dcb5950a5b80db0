/** What the manifest says about the code service. */
import type { Manifest } from "../../manifest/manifest.js";
import { slotCount } from "../../manifest/scheme-settings.js";
import { demand } from "../../refusal.js";
import type { BallotFrame } from "../scheme.js";

export function codeServiceOf({ codeService }: Manifest): NonNullable<Manifest["codeService"]> {
  demand(codeService, "out-of-turn", "This election has no return codes.");
  return codeService;
}

/** The service's key for each slot of this ballot. The board and the booth have tested them. */
export const slotKeysOf = ({ election, contests }: BallotFrame): bigint[] =>
  codeServiceOf(election.manifest)
    .slotKeys.slice(0, slotCount(contests))
    .map((hex) => BigInt(`0x${hex}`));
