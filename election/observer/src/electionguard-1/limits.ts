/** What a record may ask of the verifier. docs/electionguard-1.md states the same figures. */
export const MAX_FILE_BYTES = 2 ** 27;

/** The format's deepest value, the proof of a recovered part, lies in 10 objects and lists. */
export const MAX_DEPTH = 16;

/** A file of `[[],[],...]` within the size limit would take gigabytes to parse. */
export const MAX_VALUES = 1_000_000;

/** Twice the length of p, which leaves room for leading zeros. */
export const MAX_HEX_DIGITS = 2048;

/**
 * V8 hashes a text of over 16,383 characters by its length alone, so a map of such ids takes quadratic time. Each
 * placeholder also repeats its contest's id, and each ballot's id stays in memory.
 */
export const MAX_ID_LENGTH = 1000;

/** Object keys are limited for the same reason. This leaves room for an id in which every character is escaped. */
export const MAX_KEY_BYTES = 6 * MAX_ID_LENGTH;

export const MAX_GUARDIANS = 100;

/** Options and placeholders together. One small number in a manifest can ask for any amount of the latter. */
export const MAX_OPTIONS = 20_000;
