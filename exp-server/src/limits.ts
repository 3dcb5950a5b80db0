import type { AdmissionLimits, BodyLimits } from "@ostrakon/server-kit";

/** Work is counted in exponentiations with a 3072-bit modulus and exponent and no table: up to 10 ms of one core. */
export const WORK_UNIT = "units of work";
const UNITS_PER_CORE_SECOND = 100;
const MIB = 2 ** 20;

export const MAX_MODULUS_BITS = 8192;
export const MAX_EXPONENT_BITS = 8192;
export const MAX_BASE_BITS = 16384;
export const MAX_MODULI = 256;

/** The limits that an operator can set. */
export interface Limits {
  /** Jobs in one request. */
  readonly batch: number;
  readonly bodyBytes: number;
  /** Work in one request, and under way for one client. */
  readonly work: number;
  /** Work under way in all, for each thread. */
  readonly queue: number;
}

export const DEFAULT_LIMITS: Limits = { batch: 10_000, bodyBytes: 8 * MIB, work: 2500, queue: 2000 };

/** The depth covers the request, its list and the jobs. Six values for each job leave room beside its three numbers. */
export const bodyLimits = ({ batch, bodyBytes }: Limits): BodyLimits => ({
  bytes: bodyBytes,
  depth: 3,
  values: 6 * batch + 16,
});

export const workAdmission = ({ work, queue }: Limits, threads: number): AdmissionLimits => ({
  unit: WORK_UNIT,
  total: { cost: queue * threads, requests: 512 },
  perClient: { cost: work, requests: 64 },
  perSecond: UNITS_PER_CORE_SECOND * threads,
});

/** Bounds the memory that requests and their answers take. */
export const bodyAdmission = ({ bodyBytes }: Limits): AdmissionLimits => ({
  unit: "bytes",
  total: { cost: 4 * bodyBytes, requests: 1024 },
  perClient: { cost: 2 * bodyBytes, requests: 128 },
  perSecond: bodyBytes,
});
