/**
 * The part of a `return-codes` ballot that goes only to the code service (docs/mixed-ballots.md). The record has its
 * digest. If it had the annex, the sheets and the service's keys would open every vote for as long as they exist.
 */
import { challengeOf, elementBytes, regroup } from "@ostrakon/crypto-lib";
import type { Election } from "../../election.js";
import type { ProofJson } from "../../values.js";
import { voteKey } from "../mixed/content.js";
import type { Layout } from "../mixed/layout.js";
import { bitsBelow, randomnessLimit, SHORT_LIMIT } from "../mixed/powers.js";
import { asBytes } from "../mixed/row.js";
import type { BallotFrame } from "../scheme.js";

export interface Annex {
  /** Each slot's prime to the power k, in one ciphertext under the code service's keys. */
  readonly codes: string[];
  /** Each row to the power k. */
  readonly raised: string[][];
  /** g^k. */
  readonly returnKey: string;
  readonly proof: ProofJson;
}

/** Takes something for each slot of the ballot, and gives a list for each row. */
export const byRow = <T>(layouts: readonly Layout[], items: readonly T[]): T[][] =>
  regroup(
    items,
    layouts.map(({ contests: [{ slots }] }) => slots),
  );

/** The lengths in bits of the witnesses: k, the nonce s of `codes`, and then for each row its nonce r and r * k. */
export function witnessBitsOf(election: Election, rows: number): number[] {
  const nonce = randomnessLimit(election.manifest, voteKey(election).group);
  const ofRows = Array.from({ length: rows }, () => [nonce, nonce * SHORT_LIMIT]);
  return [SHORT_LIMIT, nonce, ...ofRows.flat()].map(bitsBelow);
}

export function annexChallenge(
  { election, contests, HI }: BallotFrame,
  votes: readonly (readonly string[])[],
  { codes, raised, returnKey }: Omit<Annex, "proof">,
  commitments: readonly bigint[],
): bigint {
  const { group } = voteKey(election);
  return challengeOf(group, [
    "ostrakon annex proof 2",
    HI,
    contests.map(({ id }) => id),
    votes.map(asBytes),
    raised.map(asBytes),
    asBytes([returnKey, ...codes]),
    commitments.map((element) => elementBytes(group, element)),
  ]);
}
