/** The homomorphic ballot's form and hashes. Numbers are equations of the ElectionGuard specification. */
import { bytesToHex } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { product } from "@ostrakon/crypto-lib";
import type { Element } from "../../election.js";
import { manyOf, parse } from "../../encoding/shapes.js";
import { H, Hq } from "../../hashes.js";
import { sumTerms } from "../../contests/selection.js";
import type { Contest } from "../../manifest/manifest.js";
import { demand } from "../../refusal.js";
import { proofShape } from "../../values.js";
import type { BallotFrame } from "../scheme.js";

const optionShape = z.strictObject({ alpha: z.string(), beta: z.string(), proof: proofShape });
const contestShape = z.strictObject({ options: manyOf(optionShape, "ciphertexts with proofs"), proof: proofShape });
const contentShape = manyOf(contestShape, "contests, each with its options and a proof");

/** For each contest, a ciphertext and a proof of 0 or 1 for each option, and a proof about their sum. */
export type Content = z.infer<typeof contentShape>;

export function parseContent(contests: readonly Contest[], json: unknown): Content {
  const content = parse(contentShape, json, "The ballot");
  const fits =
    content.length === contests.length &&
    content.every(({ options }, i) => options.length === contests[i].options.length);
  demand(fits, "malformed", "The ballot does not have this voter's contests and options.");
  return content;
}

/** Contests count from 1 in the manifest, whichever of them a ballot has. */
export const contestIndex = ({ election }: BallotFrame, contest: Contest): number =>
  election.manifest.contests.indexOf(contest) + 1;

/** The alpha and beta that a contest's proof is about, from those that begin each of its options' lists. */
export function contestSum(
  { election }: BallotFrame,
  contest: Contest,
  options: readonly (readonly Element[])[],
): Element[] {
  const counted = sumTerms(contest, options);
  return [counted.map(([alpha]) => alpha), counted.map(([, beta]) => beta)].map((factors) =>
    product(election.group, factors),
  );
}

/** ElectionGuard's equation 33. */
export const optionNonce = (
  { election, HI }: BallotFrame,
  indices: readonly number[],
  ballotNonce: Uint8Array,
): bigint => Hq(election.group, HI, 0x21, [...indices, ballotNonce]);

/** Equation 59 for an option, whose `indices` are its contest's and its own, and equation 62 for a contest. */
export const rangeChallenge = (
  { election, HI }: BallotFrame,
  indices: readonly number[],
  ciphertext: readonly Uint8Array[],
  commitments: readonly Uint8Array[],
): bigint => Hq(election.group, HI, 0x24, [...indices, ...ciphertext, ...commitments]);

/** The confirmation code of equations 70 to 73, without chaining and with an empty device string. Takes each contest's alphas and betas. */
export function trackerOf(frame: BallotFrame, ciphertexts: readonly (readonly Uint8Array[])[]): string {
  const { election, contests, HI } = frame;
  const contestHashes = contests.map((contest, i) => H(HI, 0x28, [contestIndex(frame, contest), ...ciphertexts[i]]));
  return bytesToHex(H(HI, 0x29, [...contestHashes, 0, H(election.HE, 0x2a, [0])]));
}
