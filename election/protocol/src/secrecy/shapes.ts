/** What a result says in place of counts that are never decrypted. */
import * as z from "zod/mini";

export const withheldShape = z.record(z.string(), z.enum(["too-few-ballots", "weights"]));
/** Why a contest has no counts, by its id. */
export type Withheld = z.infer<typeof withheldShape>;

/** By contest id, whether a motion that gives only its outcome is accepted. */
export const acceptedShape = z.record(z.string(), z.boolean());
