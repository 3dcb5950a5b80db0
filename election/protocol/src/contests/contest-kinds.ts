import type { Contest } from "../manifest/manifest.js";
import type { ContestKind } from "./contest-kind.js";
import { ranked } from "./ranked.js";
import { score } from "./score.js";
import { approval, selection, yesNo } from "./selection.js";
import { withWriteIns } from "./write-ins.js";

/** The kinds by a contest's `type`. A contest without one is a plain selection. */
const CONTEST_KINDS: Readonly<Record<NonNullable<Contest["type"]>, ContestKind>> = {
  "yes-no": yesNo,
  approval,
  ranked,
  score,
};

export function contestKindOf({ type, writeIns }: Pick<Contest, "type" | "writeIns">): ContestKind {
  const kind = type ? CONTEST_KINDS[type] : selection;
  return writeIns && kind.method === "plurality" ? withWriteIns(kind) : kind;
}

/** Every answer to a contest has this many marks. */
export const markCountOf = (contest: Contest): number => contestKindOf(contest).encode(contest, []).length;

/** Whether the contest is a plain set of options, which every scheme encrypts in its own way. Any other is a part. */
export const isPlain = ({ type, writeIns }: Pick<Contest, "type" | "writeIns">): boolean =>
  !writeIns && type !== "ranked" && type !== "score";
