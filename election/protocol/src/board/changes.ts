/** The public log of what the office does from the opening on. */
import * as z from "zod/mini";
import { instant, whole } from "../encoding/shapes.js";
import type { MessageKind } from "../message.js";
import type { OfficeBody } from "./rules/office.js";
import { pagesDeed, pagesDeedShape } from "./rules/pages.js";
import type { ElectionState } from "./state.js";

const deedShape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("open"), voters: whole(0) }),
  z.object({
    kind: z.literal("roll"),
    added: whole(0),
    /** Of the added voters together. */
    weight: whole(0),
    replaced: whole(0),
    /** How many of the replaced codes were of voters with a ballot, which the new code can replace. */
    hadVoted: whole(0),
  }),
  z.object({ kind: z.literal("extension"), from: instant, to: instant }),
  pagesDeedShape,
  z.object({ kind: z.literal("close"), due: instant }),
  z.object({ kind: z.literal("round"), quorum: z.array(whole(1)) }),
]);

export const changeShape = z.intersection(z.object({ position: whole(0), time: instant }), deedShape);
export type Change = z.infer<typeof changeShape>;

/** What a message that has passed its rule is about to do, if that belongs in the log. */
export function changeIn(
  state: ElectionState,
  kind: MessageKind,
  body: unknown,
): z.infer<typeof deedShape> | undefined {
  if (kind === "open") return { kind, voters: state.voters.length };
  // The manifest still shows the first closing time, so an extension is logged even before the opening.
  if (kind === "extension") return { kind, from: state.closes, to: (body as OfficeBody<"extension">).closes };
  if (kind === "pages") return pagesDeed(state, (body as OfficeBody<"pages">).files);
  if (kind === "close") return { kind, due: state.closes };
  if (kind === "round") return { kind, quorum: (body as OfficeBody<"round">).quorum };
  if (kind !== "roll" || state.phase === "setup") return undefined;
  const { added, replaced } = body as OfficeBody<"roll">;
  return {
    kind,
    added: added.length,
    weight: added.reduce((sum, { weight }) => sum + weight, 0),
    replaced: replaced.length,
    hadVoted: replaced.filter(({ voter }) => state.voters[voter - 1].ballot).length,
  };
}
