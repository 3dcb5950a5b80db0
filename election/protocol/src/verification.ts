/** Checking a record, a receipt or a challenged ballot. */
export { auditRecord, verifyRecord, type Audit, type InvalidRecord, type ValidRecord } from "./verifier.js";
export type { Verdict } from "./verifier.js";
export { checkBallot, type CheckedBallot, type CheckFailure } from "./challenge/check.js";
export { compareInvitation, compareVoter, type Comparison, type VoterComparison } from "./challenge/invitation.js";
export { challengeLink, readChallenge, type Challenge } from "./challenge/link.js";
export { explainChange } from "./verification/change-log.js";
export { differencesBetween, type Report } from "./verification/differences.js";
export { fateOf, isKept, provesCheating, type Fate } from "./verification/fate.js";
export { ballotIndexOf, verifiedLedger, type BallotIndex, type Ledger } from "./verification/ledger.js";
export { receiptFile } from "./verification/receipt-file.js";
export { checkReceipt, MAX_RECEIPT_BYTES, readReceipt } from "./verification/receipt.js";
export { recordSource } from "./verification/record-source.js";
