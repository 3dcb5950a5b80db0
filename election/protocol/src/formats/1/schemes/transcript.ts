/** The tracker and the challenge of format 1's ballots that are shuffled. */
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { challengeOf, elementBytes, hashTranscript, type ModularGroup } from "@ostrakon/crypto-lib";
import type { BallotFrame } from "../../../schemes/scheme.js";

/** Covers the election, the voter, the contests and every element that the ballot's proof is about. */
export const trackerOf = ({ HI, contests }: BallotFrame, parts: readonly (readonly string[])[]): string =>
  bytesToHex(
    hashTranscript([
      "ostrakon tracker 1",
      HI,
      contests.map(({ id }) => id),
      parts.map((part) => part.map((hex) => hexToBytes(hex))),
    ]),
  );

export const ballotChallenge = (group: ModularGroup, tracker: string, commitments: readonly bigint[]): bigint =>
  challengeOf(group, ["ostrakon ballot proof 1", tracker, commitments.map((element) => elementBytes(group, element))]);
