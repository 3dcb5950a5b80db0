/** The public half of format 1's rounds of decrypting, for those who hold a share. */
export { readCiphertext, voteKey, writeCiphertext } from "../../schemes/mixed/content.js";
export { computeFactorsClaim } from "./shuffled/decryption-rule.js";
export { decryptedBy, nextShuffleOf, readShuffleInputs, rowCount, shuffledRows } from "./shuffled/mix.js";
export { shufflePurpose, type ShuffledRound } from "./shuffled/mix.js";
export { ShuffledTally } from "./shuffled/tally.js";
export { combinePartials, partialHash } from "./sums/decryption.js";
export type { PartialDecryption, SumsRound } from "./sums/round.js";
export { SumsTally } from "./sums/tally.js";
