/** The public arithmetic of the key ceremony and the tallies, which guardians need too. */
export * from "./ceremony/keys.js";
export * from "./ceremony/shares.js";
export * from "./ceremony/steps.js";
export * from "./tally/shuffled/decryption-rule.js";
export * from "./tally/shuffled/mix.js";
export * from "./tally/shuffled/result.js";
export * from "./tally/shuffled/shuffle-rule.js";
export * from "./tally/shuffled/tally.js";
export * from "./tally/sums/decryption.js";
export * from "./tally/sums/encrypted-sums.js";
export * from "./tally/sums/result.js";
export * from "./tally/sums/round.js";
export * from "./tally/sums/rules.js";
export * from "./tally/sums/tally.js";
export * from "./tally/tallies.js";
