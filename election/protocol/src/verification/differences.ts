import type { Change } from "../board/changes.js";
import { canonicalJson } from "../encoding/canonical.js";
import type { BoxTimes, Status } from "../board/status.js";

/** All that the public page shows of an election: on the box's word, or from a verified board. */
export interface Report extends Omit<Status, keyof BoxTimes | "ballotsPending"> {
  readonly changes: readonly Change[];
}

/** Every field has a name here, so that none can be shown and never compared. */
const NAMES: Readonly<Record<keyof Report, string>> = {
  counts: "the result",
  manifest: "the election's description",
  keys: "the election's key",
  phase: "how far the election has come",
  closes: "the closing time",
  voters: "the number of voters",
  turnout: "the turnout",
  groups: "the turnout by group and weight",
  unconfirmed: "the number of unconfirmed ballots",
  invalid: "the number of invalid ballots",
  guardians: "the guardians",
  quorum: "who decrypted",
  closedBoard: "the closed board's hash",
  changes: "what the office did",
  entries: "the record's length",
  officeMessages: "the number of the office's messages",
};

/** What is not the same in the two, in words. */
export const differencesBetween = (shown: Report, verified: Report): string[] =>
  (Object.keys(NAMES) as (keyof Report)[])
    .filter((field) => canonicalJson(shown[field] ?? null) !== canonicalJson(verified[field] ?? null))
    .map((field) => NAMES[field]);
