/** The form and the hashes of a ballot that has parts. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { challengeOf, hashTranscript } from "@ostrakon/crypto-lib";
import { isPlain } from "../contests/contest-kinds.js";
import { Hq } from "../hashes.js";
import { contestIndex } from "../schemes/homomorphic/content.js";
import type { BallotFrame } from "../schemes/scheme.js";
import type { ProofJson } from "../values.js";
import { partLayoutOf, type PartLayout } from "./layout.js";

export interface Part {
  /** Each is alpha, and then its betas. */
  readonly ciphertexts: string[][];
  /** One for each constraint, or else one of the row's nonce. */
  readonly proofs: ProofJson[];
}

export interface ContentWithParts {
  /** What the scheme makes of the plain contests. */
  readonly plain: unknown;
  readonly parts: Part[];
}

export const plainFrameOf = (frame: BallotFrame): BallotFrame => ({
  ...frame,
  contests: frame.contests.filter(isPlain),
});

export const partLayoutsOf = ({ election, contests }: BallotFrame): PartLayout[] =>
  contests.flatMap((contest) => (isPlain(contest) ? [] : partLayoutOf(election.manifest, contest)));

/** A nonce for each ciphertext. It has full length in every scheme, since a range proof's responses need that. */
export const noncesOf = (frame: BallotFrame, { contest, widths }: PartLayout, ballotNonce: Uint8Array): bigint[] =>
  widths.map((_, j) =>
    Hq(frame.election.group, frame.HI, 0x21, ["part", contestIndex(frame, contest), j, ballotNonce]),
  );

/**
 * Every proof of the part covers this. Without any of it, somebody could cast another's row, or one made from it, and
 * find it among the decrypted.
 */
export const partDigestOf = (
  { HI }: BallotFrame,
  { contest }: PartLayout,
  ciphertexts: readonly (readonly string[])[],
): Uint8Array => hashTranscript(["ostrakon part 2", HI, contest.id, ciphertexts]);

export const partChallenge = (
  { election }: BallotFrame,
  digest: Uint8Array,
  proof: number,
  commitments: readonly string[],
): bigint => challengeOf(election.group, ["ostrakon part proof 2", digest, proof, commitments]);

export const trackerWithParts = (plainTracker: string, digests: readonly Uint8Array[]): string =>
  bytesToHex(hashTranscript(["ostrakon tracker with parts 2", plainTracker, digests]));
