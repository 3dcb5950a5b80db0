import { timeInWords } from "@ostrakon/intl";
import { isLanguage, LANGUAGES } from "@ostrakon/locales/languages";
import type { Messages as LetterWords } from "@ostrakon/locales/letter";
import { catalogues as letters } from "@ostrakon/locales/letter/all";
import type { Messages as SheetWords } from "@ostrakon/locales/sheet";
import { catalogues as sheets } from "@ostrakon/locales/sheet/all";
import type { Manifest, Text } from "@ostrakon/protocol";

/** All that is needed to write to one voter in their language. */
export interface Wording {
  /** The voter's language if it has a catalogue, or else the election's first that has one, or else English. */
  readonly tag: string;
  readonly direction: "ltr" | "rtl";
  readonly letter: LetterWords;
  readonly sheet: SheetWords;
  /** One of the election's own texts, which may exist in a language that has no catalogue. */
  readonly translate: (text: Text) => string;
  readonly formatTime: (instant: string) => string;
}

/** The manifest's opening time is then only when the election file was read, and must not be named to voters. */
export const opensOnCue = (manifest: Manifest): boolean => manifest.format !== 1 && manifest.onCue === true;

const primaryOf = (tag: string): string => tag.split("-")[0];

export function wordingFor({ languages, timezone }: Manifest, wanted = ""): Wording {
  const tags = [wanted, ...languages];
  const language = tags.map(primaryOf).find(isLanguage) ?? "en";
  const tag = tags.find((each) => primaryOf(each) === language) ?? language;
  return {
    tag,
    direction: LANGUAGES[language].direction,
    letter: letters[language],
    sheet: sheets[language],
    translate: (text) => text[Object.hasOwn(text, wanted) ? wanted : languages[0]],
    formatTime: (instant) => timeInWords(instant, timezone, tag),
  };
}
