/** The public log of what the office does from the opening on. */
import * as z from "zod/mini";
import { hex32, instant, whole } from "../encoding/shapes.js";
import { noticeText, withdrawalFields, type Withdrawal } from "./corrections.js";

const deedShape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("open"), voters: whole(0) }),
  z.object({
    kind: z.literal("roll"),
    added: whole(0),
    /** The weight of the added voters together. */
    weight: whole(0),
    replaced: whole(0),
    /** How many of the replaced codes were of voters with a ballot, which the new code can replace. */
    hadVoted: whole(0),
    removed: z.optional(whole(1)),
    removedWeight: z.optional(whole(1)),
    /** How many ballots that counted no longer do. */
    annulled: z.optional(whole(1)),
  }),
  z.object({ kind: z.literal("extension"), from: instant, to: instant }),
  // `replaces` is the digest of the list before.
  z.object({ kind: z.literal("pages"), digest: hex32, files: whole(1), replaces: z.optional(hex32) }),
  z.object({ kind: z.literal("start") }),
  z.object({ kind: z.literal("withdrawal"), ...withdrawalFields }),
  z.object({ kind: z.literal("notice"), text: noticeText }),
  z.object({ kind: z.literal("cancel"), reason: z.optional(z.string()) }),
  z.object({
    kind: z.literal("revocations"),
    /** The authority's own number for its list, in decimal. */
    number: z.optional(z.string()),
    issued: instant,
    /** How many certificates the list revokes, whether they are voters' or not. */
    revoked: whole(0),
    annulled: z.optional(whole(1)),
  }),
  // Only a stop before the closing time is logged.
  z.object({ kind: z.literal("stop"), due: instant }),
  z.object({ kind: z.literal("waiver") }),
  z.object({ kind: z.literal("close"), due: instant }),
  // How many spellings the office has put together, and how many it has ruled out.
  z.object({ kind: z.literal("merge"), contest: z.string(), merged: whole(0), voided: whole(0) }),
  z.object({ kind: z.literal("round"), quorum: z.array(whole(1)) }),
]);
export type Deed = z.infer<typeof deedShape>;

export const changeShape = z.intersection(z.object({ position: whole(0), time: instant }), deedShape);
export type Change = z.infer<typeof changeShape>;

export const withdrawnIn = (changes: readonly Change[]): Withdrawal[] =>
  changes.flatMap((change) => (change.kind === "withdrawal" ? { contest: change.contest, option: change.option } : []));
