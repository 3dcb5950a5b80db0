export const MAX_GUARDIANS = 32;
export const MAX_OPTIONS = 1000;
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
