import { LANGUAGES } from "@ostrakon/locales/languages";
import { fold } from "./fold.js";

function baseOf(tag: string): string {
  try {
    // This also turns three-letter codes like ger and deu into de.
    return new Intl.Locale(tag).language;
  } catch {
    return "";
  }
}

/** Finds the election's tag for `DE`, `de_CH`, `German` or `Deutsch`, or else gives "". */
export function makeLanguageMatcher(tags: readonly string[]): (text: string) => string {
  const locales = [...Object.keys(LANGUAGES), ...tags.map(baseOf).filter(Boolean)];
  const namers = locales.map((locale) => new Intl.DisplayNames(locale, { type: "language" }));
  const spellings = tags.map((tag) => {
    const base = baseOf(tag);
    return { tag, base, names: base ? namers.map((namer) => fold(namer.of(base) ?? base)) : [] };
  });
  function match(text: string): string {
    const [key, base] = [fold(text), baseOf(text.replaceAll("_", "-"))];
    const found =
      spellings.find(({ tag }) => fold(tag) === key) ??
      spellings.find((each) => (base !== "" && each.base === base) || each.names.includes(key));
    return found?.tag ?? "";
  }
  const known = new Map<string, string>();
  return (text) => {
    const tag = known.get(text) ?? match(text);
    known.set(text, tag);
    return tag;
  };
}
