import type { Change } from "../board/changes.js";
import { canonicalJson } from "../encoding/canonical.js";
import type { BoxTimes, Status } from "../board/status.js";

/** Everything that the public page shows of an election, either as the box reports it or from a verified board. */
export interface Report extends Omit<Status, keyof BoxTimes | "ballotsPending"> {
  readonly changes: readonly Change[];
}

/** The type demands every field here, so that the page cannot show one that is never compared. */
const FIELDS: Readonly<Record<keyof Report, true>> = {
  counts: true,
  details: true,
  lot: true,
  opened: true,
  spellings: true,
  accepted: true,
  withheld: true,
  withdrawn: true,
  cancellation: true,
  notices: true,
  awaitsStart: true,
  manifest: true,
  keys: true,
  phase: true,
  closes: true,
  voters: true,
  turnout: true,
  groups: true,
  unconfirmed: true,
  invalid: true,
  guardians: true,
  guardiansFixed: true,
  quorum: true,
  closedBoard: true,
  changes: true,
  entries: true,
  officeMessages: true,
};

/** The fields in which the two reports differ, the most important first. */
export const differencesBetween = (shown: Report, verified: Report): (keyof Report)[] =>
  (Object.keys(FIELDS) as (keyof Report)[]).filter(
    (field) => canonicalJson(shown[field] ?? null) !== canonicalJson(verified[field] ?? null),
  );
