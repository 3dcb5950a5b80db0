/** The shape of a manifest in record format 2 (docs/manifest.md). */
import * as z from "zod/mini";
import { hex, hex32, instant, whole } from "../../encoding/shapes.js";
import { manifestFields } from "../../manifest/fields.js";
import { MAX_MINIMUM_BALLOTS, MAX_TEAM_KEYS } from "../../manifest/limits.js";

export const manifestShape2 = z.strictObject({
  format: z.literal(2),
  ...manifestFields,
  /** No ballot is taken before the office's `start`. */
  onCue: z.optional(z.literal(true)),
  /** A contest with fewer ballots is not decrypted. */
  minimumBallots: whole(1, MAX_MINIMUM_BALLOTS),
  /** With `covered`, totals are decrypted only if no weight stands out enough to give its vote away. */
  weightedTotals: z.enum(["covered", "always"]),
  /** With `group` and `guardians`, this is all that the guardians' keys are made for. */
  team: z.strictObject({
    /** The key that says which elections the team serves. */
    office: hex32,
    /** How many ElGamal keys the guardians share. */
    keys: whole(2, MAX_TEAM_KEYS),
    /** No election of the team may close later. */
    expires: instant,
    /** That key's signature for this election. */
    consent: hex(64),
  }),
});
