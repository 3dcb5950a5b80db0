import type { Contest } from "../manifest/manifest.js";
import type { ContestKind } from "./contest-kind.js";
import { approval, selection, yesNo } from "./selection.js";

/** The kinds by a contest's `type`. A contest without one is a plain selection. */
const CONTEST_KINDS: Readonly<Record<NonNullable<Contest["type"]>, ContestKind>> = { "yes-no": yesNo, approval };

export const contestKindOf = ({ type }: Pick<Contest, "type">): ContestKind => (type ? CONTEST_KINDS[type] : selection);
