/** A contest's row on a ballot: its form, what its proof covers, and the ballot's tracker (docs/mixed-ballots.md). */
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { challengeOf, elementBytes, hashTranscript, type ModularGroup } from "@ostrakon/crypto-lib";
import type { Election } from "../../election.js";
import type { Contest } from "../../manifest/manifest.js";
import type { ProofJson } from "../../values.js";
import type { BallotFrame } from "../scheme.js";
import { voteKey } from "./content.js";
import { rowLayoutOf, type Layout } from "./layout.js";
import { bitsBelow, randomnessLimit } from "./powers.js";

export interface Row {
  /** Alpha, and a beta for each of the contest's plaintexts. */
  readonly vote: string[];
  readonly proof: ProofJson;
}

export const layoutsOf = ({ election, contests }: BallotFrame): Layout[] =>
  contests.map((contest) => rowLayoutOf(election.manifest, contest));

/** A team may have more keys than the row has plaintexts. */
export const rowKeysOf = (election: Election, { plaintexts }: Layout): bigint[] =>
  voteKey(election).parts.slice(0, plaintexts);

/** The most bits that a row's nonce has. */
export const nonceBitsOf = (election: Election): number =>
  bitsBelow(randomnessLimit(election.manifest, voteKey(election).group));

export const asBytes = (elements: readonly string[]): Uint8Array[] => elements.map((hex) => hexToBytes(hex));

/** Without any one of these, somebody could cast another's row, or one made from it, and find it among the decrypted. */
export function rowChallenge(
  { election, HI }: BallotFrame,
  contest: Contest,
  vote: readonly string[],
  commitment: bigint,
): bigint {
  const group: ModularGroup = voteKey(election).group;
  return challengeOf(group, ["ostrakon row proof 2", HI, contest.id, asBytes(vote), elementBytes(group, commitment)]);
}

/** `annex` is the digest of the ballot's annex, if it has one. */
export const trackerOf = ({ HI, contests }: BallotFrame, votes: readonly (readonly string[])[], annex = ""): string =>
  bytesToHex(hashTranscript(["ostrakon tracker 2", HI, contests.map(({ id }) => id), votes.map(asBytes), annex]));
