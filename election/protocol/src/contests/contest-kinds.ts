import type { Contest } from "../manifest/manifest.js";
import type { ContestKind } from "./contest-kind.js";
import { approval, selection, yesNo } from "./selection.js";

/** By the contest's `type`. */
const CONTEST_KINDS: Readonly<Record<NonNullable<Contest["type"]>, ContestKind>> = { "yes-no": yesNo, approval };

export const contestKindOf = ({ type }: Pick<Contest, "type">): ContestKind => (type ? CONTEST_KINDS[type] : selection);
