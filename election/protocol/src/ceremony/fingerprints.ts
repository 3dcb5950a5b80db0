import { bytesToHex } from "@noble/hashes/utils.js";
import type { ElectionState } from "../board/state.js";
import { digestOf } from "../encoding/canonical.js";

/** 160 bits: short enough to read aloud, and too long for a box to find two ceremonies with the same. */
const DIGITS = 40;

/**
 * What the guardians and the officer compare, once all keys are in. Unlike the election's fingerprint, it covers the
 * guardians' signing keys and names. A team has the same in all its elections.
 */
export function ceremonyFingerprint({ election, ceremony, guardianNames }: ElectionState): string | undefined {
  if (!election) return undefined;
  const { format } = election.manifest;
  const scope = bytesToHex(format === 1 ? election.HE : election.HT);
  return digestOf([`ostrakon ceremony ${format}`, scope, ceremony, guardianNames]).slice(0, DIGITS);
}
