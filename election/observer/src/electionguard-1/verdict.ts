import type { Counts } from "@ostrakon/protocol";
import type { Reason } from "./fault.js";
import type { BallotCounts } from "./ledger.js";
import type { Warning } from "./warnings.js";

export const FORMAT = "electionguard-1";

export interface ContestResult {
  readonly id: string;
  readonly name: string;
  /** `name` is the candidate's, and nothing vouches for it. */
  readonly options: readonly { readonly id: string; readonly name: string | undefined; readonly votes: number }[];
}

interface Remarks {
  readonly format: typeof FORMAT;
  readonly warnings: readonly Warning[];
}

export interface ValidRecord extends Remarks {
  readonly valid: true;
  readonly counts: Counts;
  readonly title: string;
  /** The counts again, in the ballot's order and with names. */
  readonly contests: readonly ContestResult[];
  readonly ballots: BallotCounts;
  readonly guardians: { readonly count: number; readonly quorum: number; readonly present: number };
  /** Covers the manifest and the keys. A wholly made-up record is valid too, but has another hash. */
  readonly extendedBaseHash: string;
}

export interface InvalidRecord extends Remarks {
  readonly valid: false;
  /** Relative to the record's folder. */
  readonly file: string;
  readonly step: number;
  /** `unknown-format` means that the record is of another version, and was not checked. */
  readonly reason: Reason;
  /** Names the file, the step and the cause. It may quote the record, so clean it before it goes to a terminal. */
  readonly message: string;
}

export type Verdict = ValidRecord | InvalidRecord;
