/** The verifier of ElectionGuard 1.x records. It has an entry point of its own, so that the booth does not carry it. */
export type { Reason } from "./fault.js";
export { isLitter, looksLikeRecord, type RecordFiles } from "./layout.js";
export type { InvalidRecord, ValidRecord, Verdict } from "./verdict.js";
export { verifyRecord } from "./verifier.js";
export type { Warning } from "./warnings.js";
