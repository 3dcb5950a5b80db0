/** Reads a catalogue of locales/ in the reader's language, and downloads no other language. */
import { effect, signal } from "@preact/signals";
import type { Language } from "@ostrakon/locales/languages";
import { language, missingLanguages } from "./language.js";

/** A screen waits this long for its language, and is then shown in English until that arrives. */
const MAX_WAIT_MS = 3000;

interface LazyWords<Words> {
  /** A component that reads a message is drawn again when the language changes. So read it while drawing, not before. */
  readonly words: Words;
  /** The language that `words` are in. It lags behind the reader's choice while a download is under way. */
  readonly shownLanguage: () => Language;
  /** Keeps `words` in the reader's language from now on. Resolves when they may be drawn. */
  readonly followLanguage: () => Promise<void>;
}

/** English comes with the page's code, so that there are words even if no download succeeds. */
export function lazyWords<Words extends object>(
  en: Words,
  loaders: Readonly<Record<Exclude<Language, "en">, () => Promise<Words>>>,
): LazyWords<Words> {
  const shown = signal<readonly [Language, Words]>(["en", en]);
  let following: Promise<void> | undefined;
  const followLanguage = (): Promise<void> =>
    (following ??= new Promise((resolve) => {
      setTimeout(resolve, MAX_WAIT_MS);
      effect(() => {
        const wanted = language.value;
        (wanted === "en" ? Promise.resolve(en) : loaders[wanted]()).then(
          (loaded) => {
            // A slow download must not undo a later pick.
            if (language.value !== wanted) return;
            shown.value = [wanted, loaded];
            resolve();
          },
          () => (missingLanguages.value = [...missingLanguages.value, wanted]),
        );
      });
    }));
  return {
    words: new Proxy(en, { get: (_, key) => shown.value[1][key as keyof Words] }),
    shownLanguage: () => shown.value[0],
    followLanguage,
  };
}
