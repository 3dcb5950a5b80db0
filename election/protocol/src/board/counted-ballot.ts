import type { Ballot } from "../ballot.js";
import { demand } from "../refusal.js";
import { hashOfReceipt, readEntry } from "./entry.js";

/** A ballot that counts and has been verified, with the line that the source gives for it now. */
export interface CountedBallot {
  readonly position: number;
  /** The entry's hash when it was verified. */
  readonly hash: string;
  /** The voter group. */
  readonly group: string;
  readonly weight: number;
  readonly line: string;
}

export function contentOf({ position, hash, line }: CountedBallot): unknown {
  const { entry, receipt } = readEntry(line);
  // Otherwise a box could show one ballot for checking and another for decrypting.
  demand(hashOfReceipt(receipt) === hash, "broken-chain", `Entry ${position} is another one now.`);
  return (entry.body as Ballot).content;
}
