/** Gives equal results for texts that differ only in case, accents, spaces and punctuation. */
export const fold = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
