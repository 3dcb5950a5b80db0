/** The shape of a manifest in record format 2 (docs/manifest.md). */
import * as z from "zod/mini";
import { RANKED_METHODS, SCORE_METHODS } from "../../contests/method-names.js";
import { hex, hex32, instant, listOf, whole } from "../../encoding/shapes.js";
import { contestFields, manifestFields, optionFields, short } from "../../manifest/fields.js";
import { MAX_GRADES, MAX_MINIMUM_BALLOTS, MAX_OPTIONS, MAX_TEAM_KEYS, MAX_WRITE_INS } from "../../manifest/limits.js";

const flag = z.optional(z.literal(true));

const option = z.strictObject({
  ...optionFields,
  /** "Re-open nominations" or "None of the above". It can win, and each seat that it wins stays empty. */
  reopen: flag,
});

const contest = z.strictObject({
  ...contestFields,
  type: z.optional(z.enum(["yes-no", "approval", "ranked", "score"])),
  options: listOf(option, 1, MAX_OPTIONS),
  method: z.optional(z.enum([...RANKED_METHODS, ...SCORE_METHODS])),
  /** A ballot may rank nothing, whatever `choose.min` is. */
  blank: flag,
  /** The lowest first. Each is worth its index. */
  grades: z.optional(listOf(short, 2, MAX_GRADES)),
  /** Without this, a tie that the method's own rules do not settle is reported. */
  ties: z.optional(z.enum(["lot"])),
  /** How many of a voter's choices may be names that they write. */
  writeIns: z.optional(whole(1, MAX_WRITE_INS)),
});

export const manifestShape2 = z.strictObject({
  format: z.literal(2),
  ...manifestFields,
  contests: listOf(contest, 1, MAX_OPTIONS),
  /** No ballot is taken before the office's `start`. */
  onCue: flag,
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
