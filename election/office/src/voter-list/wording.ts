import { numberInWords } from "@ostrakon/intl";

const MOST_QUOTED = 60;
const MOST_LISTED = 8;

export const quoted = (text: string): string =>
  `"${text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text}"`;

export function listed(items: readonly (string | number)[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${numberInWords(rest)} more` : "");
}

export const linesOf = (things: readonly { readonly line: number }[]): string =>
  `${things.length === 1 ? "line" : "lines"} ${listed(things.map(({ line }) => line))}`;

/** A note that ends with the lines it is about, or no note without any. */
export const noteOn = (things: readonly { readonly line: number }[], text: string): string[] =>
  things.length > 0 ? [`${text}: ${linesOf(things)}.`] : [];

/** Equal for texts that differ only in case, accents, spaces and punctuation. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
