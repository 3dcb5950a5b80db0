/** The public half of threshold keys and decryption, for those who hold a share. */
export { readScalar, UntrustedElements, writeProof, writeScalar } from "./values.js";
export { recipientsOf } from "./board/rules/ceremony.js";
export { ceremonyDigest, evaluate, evaluateInGroup, jointKeys, keyClaims, lagrange } from "./ceremony/keys.js";
export type { GuardianKey } from "./ceremony/keys.js";
export { openShares, sealShares } from "./ceremony/shares.js";
export { readCiphertext, voteKey, writeCiphertext } from "./schemes/mixed/content.js";
export { computeFactorsClaim } from "./tally/shuffled/decryption-rule.js";
export { decryptedBy, nextShuffleOf, readShuffleInputs, rowCount, rowsPerMessage } from "./tally/shuffled/mix.js";
export { shuffledRows, shufflePurpose, type ShuffledRound } from "./tally/shuffled/mix.js";
export { PROOF_NUMBERS_PER_ROW } from "./tally/shuffled/shuffle-rule.js";
export { ShuffledTally } from "./tally/shuffled/tally.js";
export { combinePartials, partialHash } from "./tally/sums/decryption.js";
export { computeSums } from "./tally/sums/encrypted-sums.js";
export type { PartialDecryption, SumsRound } from "./tally/sums/round.js";
export { SumsTally } from "./tally/sums/tally.js";
