const DAY_MS = 86_400_000;
const PATTERN = /^(\d{4})[-/](\d\d?)[-/](\d\d?)[T\s]+(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)?\s*(Z|[+-]\d\d:?\d\d)?$/i;

/** What the zone's clocks show at an instant, as the instant at which UTC's show the same. Undefined for no zone. */
function clockOf(timeZone: string): ((instant: number) => number) | undefined {
  const numeric = { year: "numeric", month: "numeric", day: "numeric", hour: "numeric", minute: "numeric" } as const;
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat("en", { timeZone, hourCycle: "h23", ...numeric, second: "numeric" });
  } catch {
    return undefined;
  }
  return (instant) => {
    const parts = format.formatToParts(instant);
    const part = (type: string): number => Number(parts.find((each) => each.type === type)?.value);
    return Date.UTC(part("year"), part("month") - 1, part("day"), part("hour"), part("minute"), part("second"));
  };
}

export const isTimeZone = (name: string): boolean => clockOf(name) !== undefined;

/** The instant that a wall-clock time means in a zone. One that the clocks skip or repeat is a problem, not a guess. */
export function readLocalTime(text: string, timeZone: string): { instant: string } | { problem: string } {
  const match = PATTERN.exec(text.trim());
  if (!match) return { problem: `Write "${text}" as a date and a 24-hour time, like 2027-03-01 09:00` };
  const [year, month, day, hour, minute, second] = match
    .slice(1, 7)
    .map((digits: string | undefined) => Number(digits ?? 0));
  const date = new Date(Date.UTC(year, month - 1, day));
  const endOfDay = hour === 24 && minute + second === 0;
  // Date would read the year 0027 as 1927.
  if (year < 100 || date.getUTCMonth() !== month - 1 || !(endOfDay || (hour < 24 && minute < 60 && second < 60))) {
    return { problem: `There is no such date or time as ${text}` };
  }
  const shown = Date.UTC(year, month - 1, day, hour, minute, second);

  const offset = match.at(7)?.replace(/^z$/i, "+0000").replace(":", "");
  if (offset) {
    const minutes = Number(`${offset[0]}1`) * (60 * Number(offset.slice(1, 3)) + Number(offset.slice(3)));
    return { instant: new Date(shown - minutes * 60_000).toISOString() };
  }
  const clock = clockOf(timeZone);
  if (!clock) return { problem: "The time needs a known time zone" };
  // The zone's offset is either the one of the day before or the one of the day after.
  const candidates = new Set([shown - DAY_MS, shown + DAY_MS].map((near) => shown - (clock(near) - near)));
  const instants = [...candidates].filter((instant) => clock(instant) === shown);
  if (instants.length === 1) return { instant: new Date(instants[0]).toISOString() };
  return instants.length === 0
    ? { problem: `The clocks in ${timeZone} skip ${text}. Choose another time` }
    : { problem: `The clocks in ${timeZone} show ${text} twice. Choose another time, or add an offset like +01:00` };
}
