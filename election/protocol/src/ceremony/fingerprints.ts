import type { ElectionState } from "../board/state.js";
import { fingerprintOf } from "../election.js";
import { digestOf } from "../encoding/canonical.js";

/** 160 bits: short enough to read aloud, and too long for a box to find two ceremonies with the same. */
const DIGITS = 40;

/**
 * What the guardians and the officer compare, once all keys are in. Unlike the election's fingerprint, it covers the
 * guardians' signing keys and names.
 */
export const ceremonyFingerprint = ({ election, ceremony, guardianNames }: ElectionState): string | undefined =>
  election && digestOf(["ostrakon ceremony 1", fingerprintOf(election), ceremony, guardianNames]).slice(0, DIGITS);
