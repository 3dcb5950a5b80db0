/** The public half of threshold keys and decryption, for those who hold a share. */
export { readScalar, UntrustedElements, writeProof, writeScalar } from "./values.js";
export { recipientsOf } from "./board/rules/ceremony.js";
export { ceremonyDigest, evaluate, evaluateInGroup, jointKeys, keyClaims } from "./ceremony/keys.js";
export type { GuardianKey } from "./ceremony/keys.js";
export { lagrange } from "./ceremony/lagrange.js";
export { openShares, sealShares } from "./ceremony/shares.js";
export { Count } from "./tally/count.js";
export { decryptionBasisOf, nextChainFor, rowCountOf } from "./tally/count-state.js";
export { rowsDecryptedBy, rowsPerMessage, type Row } from "./tally/count-state.js";
export { computeFactorsClaim } from "./tally/decryption-rule.js";
export { computeSums } from "./tally/encrypted-sums.js";
export { readFirstRows, readRow, readRowsToDecrypt, writeRow } from "./tally/inputs.js";
export { BLINDING_NUMBERS_PER_ROW, blindingClaim, PROOF_NUMBERS_PER_ROW } from "./tally/shuffle-rule.js";
export { rowKeyOf, shufflePurpose } from "./tally/shuffle-rule.js";
