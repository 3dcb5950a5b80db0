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
  /** Keeps `words` in the reader's language from now on. Resolves when they may be drawn, and calls `onFailure` if not even English comes. */
  readonly followLanguage: (onFailure?: () => void) => Promise<void>;
}

/** English stands in for a language that is late or fails. Only a long catalogue is worth a loader in place of its words. */
export function lazyWords<Words extends object>(
  english: Words | (() => Promise<Words>),
  loaders: Readonly<Record<Exclude<Language, "en">, () => Promise<Words>>>,
): LazyWords<Words> {
  const isLoader = typeof english === "function";
  const all = { ...loaders, en: isLoader ? english : () => Promise.resolve(english) };
  const shown = signal<readonly [Language, Words] | undefined>(isLoader ? undefined : ["en", english]);
  let following: Promise<void> | undefined;
  const followLanguage = (onFailure?: () => void): Promise<void> =>
    (following ??= new Promise((resolve) => {
      function show(tag: Language, isStillWanted: () => boolean): void {
        all[tag]().then(
          (loaded) => {
            if (!isStillWanted()) return;
            shown.value = [tag, loaded];
            resolve();
          },
          () => {
            missingLanguages.value = [...missingLanguages.value, tag];
            if (tag === "en" && !shown.value) onFailure?.();
          },
        );
      }
      setTimeout(() => {
        if (shown.value) resolve();
        else show("en", () => !shown.value);
      }, MAX_WAIT_MS);
      effect(() => {
        const wanted = language.value;
        // A slow download must not undo a later pick.
        show(wanted, () => language.value === wanted);
      });
    }));
  return {
    words: new Proxy({} as Words, { get: (_, key) => shown.value?.[1][key as keyof Words] }),
    shownLanguage: () => shown.value?.[0] ?? "en",
    followLanguage,
  };
}
