import { MAX_JSON_DEPTH, MAX_MANIFEST_BYTES, optionCount, type Setup } from "@ostrakon/protocol";
import type { AdmissionLimits, BodyLimits } from "@ostrakon/server-kit";

const MIB = 2 ** 20;
/** Covers a part of the roll or of a shuffle, a guardian's key, and a manifest with room for white space. */
const BASE_BYTES = 2 * MAX_MANIFEST_BYTES;

const limitsOf = (bytes: number): BodyLimits => ({ bytes, depth: MAX_JSON_DEPTH, values: 100_000 });

export const BASE_LIMITS = limitsOf(BASE_BYTES);

export const CLOCK_LIMITS: BodyLimits = { bytes: 1024, depth: 1, values: 4 };

/** Above the largest message that an election's options can call for: a ballot, or a guardian's partial decryption. */
export const messageLimits = ({ manifest, group }: Setup): BodyLimits =>
  limitsOf(BASE_BYTES + optionCount(manifest) * (6 * group.elementBytes + 16 * group.scalarBytes + 100));

/** A message's proofs cost time in proportion to its size, so bytes stand for work too. */
export const messageAdmission = (threads: number): AdmissionLimits => ({
  unit: "bytes",
  total: { cost: 16 * MIB, requests: 512 },
  perClient: { cost: 8 * MIB, requests: 128 },
  perSecond: Math.max(1, threads) * MIB,
});

/** An answer waits in memory until it is read, and a status holds the manifest. */
export const ANSWER_ADMISSION: AdmissionLimits = {
  unit: "bytes",
  total: { cost: 128 * MIB, requests: Infinity },
  perClient: { cost: 64 * MIB, requests: Infinity },
  perSecond: 16 * MIB,
};

/** Downloads take turns, and cost little while they wait. With a limit on all together, slow ones could shut others out. */
export const DOWNLOAD_ADMISSION: AdmissionLimits = {
  unit: "downloads",
  total: { cost: Infinity, requests: Infinity },
  perClient: { cost: Infinity, requests: 128 },
  perSecond: 0.5,
};
