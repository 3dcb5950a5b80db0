export const MAX_GUARDIANS = 32;
export const MAX_OPTIONS = 1000;
export const MAX_RANKED_OPTIONS = 100;
export const MAX_GRADES = 21;
export const MAX_WRITE_INS = 5;
/** A name that is written in has this much UTF-8 at most. It fills three points of a curve. */
export const MAX_NAME_BYTES = 90;
/** How many different spellings a board lists, for all contests together. */
export const MAX_SPELLINGS = 2000;
/** The widest row that a manifest allows needs fewer. */
export const MAX_TEAM_KEYS = 32;
export const MAX_MINIMUM_BALLOTS = 1000;
export const MAX_MANIFEST_BYTES = 2 ** 20;
/** Decrypting a count takes time in the square root of this. */
export const MAX_TOTAL_WEIGHT = 10 ** 10;

/** What `MAX_OPTIONS` bounds. */
export const optionCount = ({
  contests,
}: {
  readonly contests: readonly { readonly options: readonly unknown[] }[];
}): number => contests.reduce((sum, { options }) => sum + options.length, 0);
