import { hasParts, MAX_MANIFEST_BYTES, MAX_PARTS_BYTES, optionCount, type Setup } from "@ostrakon/protocol";
import { MAX_JSON_DEPTH } from "@ostrakon/protocol/encoding";
import type { AdmissionLimits, BodyLimits } from "@ostrakon/server-kit";

const MIB = 2 ** 20;
/** Large enough for a part of the roll or of a shuffle, a guardian's key, and a manifest with room for white space. */
const BASE_BYTES = 2 * MAX_MANIFEST_BYTES;

const limitsOf = (bytes: number): BodyLimits => ({ bytes, depth: MAX_JSON_DEPTH, values: 100_000 });

export const BASE_LIMITS = limitsOf(BASE_BYTES);

export const CLOCK_LIMITS: BodyLimits = { bytes: 1024, depth: 1, values: 4 };

/** A ballot and a guardian's partial decryption grow with the number of options, so the limit does too. */
export const messageLimits = ({ manifest, group }: Setup): BodyLimits =>
  limitsOf(
    BASE_BYTES +
      (hasParts(manifest) ? MAX_PARTS_BYTES : 0) +
      optionCount(manifest) * (6 * group.elementBytes + 16 * group.scalarBytes + 100),
  );

/** Each message in the queue holds a connection, and some tens of kilobytes beside its body. */
const MAX_QUEUED_MESSAGES = 2048;

/**
 * A message's proofs take time in proportion to its size, so a limit on bytes limits work too. A thread gets through
 * its share of small ballots in about a second, which is less than their senders would wait after a refusal.
 */
export const messageAdmission = (threads: number): AdmissionLimits => ({
  unit: "bytes",
  total: { cost: 16 * MIB, requests: Math.min(512 * Math.max(1, threads), MAX_QUEUED_MESSAGES) },
  perClient: { cost: 8 * MIB, requests: 128 },
  perSecond: Math.max(1, threads) * MIB,
});

/** An answer waits in memory until it is read. A status can be large, since it holds the manifest. */
export const ANSWER_ADMISSION: AdmissionLimits = {
  unit: "bytes",
  total: { cost: 128 * MIB, requests: Infinity },
  perClient: { cost: 64 * MIB, requests: Infinity },
  perSecond: 16 * MIB,
};

/** Downloads take turns, and cost little while they wait. A total limit would let slow readers shut others out. */
export const DOWNLOAD_ADMISSION: AdmissionLimits = {
  unit: "downloads",
  total: { cost: Infinity, requests: Infinity },
  perClient: { cost: Infinity, requests: 128 },
  perSecond: 0.5,
};
