import type { Counts, GroupTurnout, Manifest } from "@ostrakon/protocol";

/** What `ostrakon demo` tells its page about one election. */
export interface DemoElection {
  readonly manifest: Manifest;
  /** A voting link without a code. */
  readonly booth: string;
  readonly open: boolean;
  readonly voters: readonly {
    readonly code: string;
    readonly link: string;
    readonly voted: boolean;
    readonly sheet?: string;
  }[];
  readonly result?: {
    readonly counts: Counts;
    readonly groups: readonly GroupTurnout[];
    /** Only where the ballots are shuffled. */
    readonly invalid?: number;
    readonly quorum: readonly number[];
    /** A shell's line that verifies the record, in any folder of the demo's machine. */
    readonly command: string;
    readonly download: string;
  };
}
