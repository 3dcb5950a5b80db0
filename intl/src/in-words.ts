/** Numbers, lists and times, as pages and commands write them. */

export const numberInWords = (value: number): string => value.toLocaleString("en-GB");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${numberInWords(count)} ${count === 1 ? one : many}`;

export const listInWords = (items: readonly string[]): string => formatList(items, "en-GB");

/**
 * An instant as a zone's clocks show it, such as "Monday, 8 March 2027 at 17:00 (Europe/Zurich, GMT+1)". English uses
 * the 24-hour clock here, so that noon cannot be taken for midnight.
 */
export function timeInWords(instant: string, timeZone: string, language = "en"): string {
  const locale = language === "en" ? "en-GB" : language;
  const date = new Date(instant);
  const day = { weekday: "long", day: "numeric", month: "long", year: "numeric" } as const;
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const second = date.getUTCSeconds() === 0 ? undefined : "2-digit";
  try {
    const words = new Intl.DateTimeFormat(locale, { timeZone, ...day, ...clock, second }).format(date);
    const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "shortOffset" }).formatToParts(date);
    return `${words} (${timeZone}, ${parts.find(({ type }) => type === "timeZoneName")?.value ?? ""})`;
  } catch {
    // This device does not know the zone or the language.
    return date.toUTCString();
  }
}

/** An instant, and the time zone in which people should read it. */
export interface ZonedTime {
  readonly instant: string;
  readonly timeZone: string;
}

/** A message's `{when, zoned}`. */
export const formatZoned = ({ instant, timeZone }: ZonedTime, locale: string): string =>
  timeInWords(instant, timeZone, locale);

/**
 * A message's `{names, list}`. The style `or` makes it a choice, `quoted` puts each item in quotation marks, and
 * `quoted or` does both. Keep it out of the voters' pages: Safari has no `Intl.ListFormat` before macOS 11.
 */
export function formatList(items: readonly string[], locale: string, style = ""): string {
  const format = new Intl.ListFormat(locale, { type: style.includes("or") ? "disjunction" : "conjunction" });
  return format.format(style.includes("quoted") ? items.map((item) => `"${item}"`) : items);
}
