/** Letters that Unicode does not take apart, and what people type in their place. */
const PLAIN: Partial<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
  ة: "ه",
  ى: "ي",
};

/** Removes case, accents and punctuation, so that "muller" finds "Müller", and "oneil" finds "O’Neil". */
const fold = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{P}\p{Lm}]/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);

/** Makes a test of whether a text has every word of the query, in any order. An empty query gives undefined. */
export function searchFor(query: string): ((text: string) => boolean) | undefined {
  const terms = query
    .split(/[\s\p{Pd}]/u)
    .map(fold)
    .filter(Boolean);
  if (terms.length === 0) return undefined;
  return (text) => {
    const folded = fold(text);
    return terms.every((term) => folded.includes(term));
  };
}
