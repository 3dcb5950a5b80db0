/** The verifier of ElectionGuard 1.x records. It has an entry point of its own, so that the booth does not carry it. */
export { isLitter, looksLikeRecord, type RecordFiles } from "./layout.js";
export type { ValidRecord, Verdict } from "./verdict.js";
export { verifyRecord } from "./verifier.js";
