import type { Findings, Manifest } from "@ostrakon/protocol";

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
    readonly findings: Findings;
    /** The number of invalid votes, if ballots are shuffled. */
    readonly invalid?: number;
    readonly quorum: readonly number[];
    /** A command line that verifies the record, from any folder on the demo's machine. */
    readonly command: string;
    readonly download: string;
  };
}
