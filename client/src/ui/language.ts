/** The language of the pages that voters use. It follows the browser until the reader picks one, and is never stored. */
import { computed, signal } from "@preact/signals";
import { isLanguage, type Language } from "@ostrakon/locales/languages";

/** The language without its region, such as `de` for `de-CH`. */
export const primaryOf = (tag: string): string => tag.split("-")[0].toLowerCase();

/** Set by the language menu. It may be a language that only the election's own texts have. */
export const pickedLanguage = signal<string | undefined>(undefined);

/** The reader's languages, in order of preference. */
const wantedLanguages = computed(() => [pickedLanguage.value ?? [], navigator.languages].flat());

/** Languages whose catalogue could not be fetched. The page uses English in their place. */
export const missingLanguages = signal<readonly Language[]>([]);

/** The language that the page's own sentences should be in. */
export const language = computed((): Language => {
  const best = wantedLanguages.value.map(primaryOf).find(isLanguage);
  return best && !missingLanguages.value.includes(best) ? best : "en";
});

/** The tag that suits the reader best, or else the one in the page's language. */
export const bestOf = (tags: readonly string[]): string | undefined =>
  [...wantedLanguages.value, language.value]
    .flatMap((wanted) => [
      ...tags.filter((tag) => tag.toLowerCase() === wanted.toLowerCase()),
      ...tags.filter((tag) => primaryOf(tag) === primaryOf(wanted)),
    ])
    .at(0);
