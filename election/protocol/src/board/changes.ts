/** The public log of what the office does from the opening on. */
import * as z from "zod/mini";
import { counted, listInWords, numberInWords, timeInWords } from "@ostrakon/intl";
import { certificatePolicyOf } from "../certificates/policy.js";
import { instant, whole } from "../encoding/shapes.js";
import type { Manifest } from "../manifest/manifest.js";
import type { MessageKind } from "../message.js";
import type { OfficeBody } from "./rules/office.js";
import { pagesDeed, pagesDeedShape, pagesInWords } from "./rules/pages.js";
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

function rollInWords(
  { added, weight, replaced, hadVoted }: Extract<Change, { kind: "roll" }>,
  manifest: Manifest,
): string {
  const deed = certificatePolicyOf(manifest) ? "Changed or withdrew the identity" : "Replaced the voting code";
  const weighing = weight === added ? "" : `, with a weight of ${numberInWords(weight)}`;
  const sentences = [
    added > 0 && `Added ${counted(added, "voter")}${weighing}.`,
    replaced > 0 && `${deed} of ${counted(replaced, "voter")}.`,
    hadVoted > 0 && (replaced === 1 ? "That voter had voted already." : `${hadVoted} of them had voted already.`),
  ];
  return sentences.filter(Boolean).join(" ") || "Left the roll as it was.";
}

/** Without its time. The guardians' names are the officer's text. */
export function changeInWords(change: Change, manifest: Manifest, guardians: readonly { name: string }[]): string {
  const { timezone } = manifest;
  switch (change.kind) {
    case "open":
      return `Opened the election, with ${counted(change.voters, "voter")} on the roll.`;
    case "roll":
      return rollInWords(change, manifest);
    case "extension":
      return `Extended voting to ${timeInWords(change.to, timezone)}. It was to end on ${timeInWords(change.from, timezone)}.`;
    case "pages":
      return pagesInWords(change);
    case "close":
      return change.time < change.due
        ? `Closed the election early. Voting was to end on ${timeInWords(change.due, timezone)}.`
        : "Closed the election, after voting had ended.";
    case "round": {
      const names = change.quorum.map((guardian) => guardians.at(guardian - 1)?.name ?? `guardian ${guardian}`);
      return `Asked ${listInWords(names)} to decrypt.`;
    }
  }
}
