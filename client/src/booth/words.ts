/** Everything that the booth says to a voter, in the language in use. */
import { loaders, type Messages } from "@ostrakon/locales/booth";
import { LANGUAGES } from "@ostrakon/locales/languages";
import { lazyWords } from "../ui/lazy-words.js";

const loadEnglish = async (): Promise<Messages> => (await import("@ostrakon/locales/booth/en")).default;

export const { words, shownLanguage, followLanguage } = lazyWords(loadEnglish, loaders);

/** A time in words, with its zone. The 24-hour clock keeps noon and midnight apart. */
export function formatTime(instant: string, timeZone: string): string {
  const { locale } = LANGUAGES[shownLanguage()];
  const date = { weekday: "long", day: "numeric", month: "long", year: "numeric" } as const;
  const format = { ...date, hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" } as const;
  try {
    return new Date(instant).toLocaleString(locale, { ...format, timeZone });
  } catch {
    // An older browser may not know the zone. The text then names the device's own.
    return new Date(instant).toLocaleString(locale, format);
  }
}
