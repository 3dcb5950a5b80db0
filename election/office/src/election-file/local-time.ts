/** Times as the clocks of a time zone show them. */
import { failure, type Failure } from "../file-problem.js";
import { findNearest } from "./nearest.js";
import { parseTimeSpelling } from "./time-spellings.js";

const DAY_MS = 86_400_000;

/** Gives a function that adds the zone's offset from UTC to an instant, or undefined if the zone is unknown. */
function makeWallClock(timeZone: string): ((instant: number) => number) | undefined {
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

export function parseTimeZone(name: string): { zone: string } | Failure {
  const zones = Intl.supportedValuesOf("timeZone");
  const typed = name.replaceAll(" ", "_");
  // Intl accepts these abbreviations, but its EST has no summer time, and its BST is in Bangladesh.
  const isMisleading = /^(?!utc|gmt|[cew]et)[a-z]{3}$/i.test(typed);
  if (makeWallClock(typed) && !isMisleading) {
    return { zone: [...zones, "UTC"].find((zone) => zone.toLowerCase() === typed.toLowerCase()) ?? typed };
  }
  const city = `/${typed.slice(typed.lastIndexOf("/") + 1).toLowerCase()}`;
  const meant = zones.find((zone) => zone.toLowerCase().endsWith(city)) ?? findNearest(typed, zones);
  return failure("unknown-time-zone", { name, meant });
}

/** What a zone's clocks show at an instant, as `2027-03-01 09:00`. */
export const formatLocalTime = (instant: number, timeZone: string): string =>
  new Date(makeWallClock(timeZone)?.(instant) ?? instant).toISOString().slice(0, 16).replace("T", " ");

/** The instant that a wall-clock time means in a zone. One that the clocks skip or repeat is a problem, not a guess. */
export function parseLocalTime(text: string, timeZone: string): { instant: string } | Failure {
  const written = parseTimeSpelling(text);
  if ("problem" in written) return written;
  const { year, month, day, hour, minute, second, weekday, offsetMinutes } = written;
  const date = new Date(Date.UTC(year, month - 1, day));
  const endOfDay = hour === 24 && minute + second === 0;
  // Date would read the year 0027 as 1927.
  if (year < 100 || date.getUTCMonth() !== month - 1 || !(endOfDay || (hour < 24 && minute < 60 && second < 60)))
    return failure("no-such-time", { text });
  if (weekday !== undefined && weekday !== date.getUTCDay())
    return failure("wrong-weekday", { text, weekday: date.getUTCDay() });
  const shown = Date.UTC(year, month - 1, day, hour, minute, second);

  if (offsetMinutes !== undefined) return { instant: new Date(shown - offsetMinutes * 60_000).toISOString() };
  const clock = makeWallClock(timeZone);
  if (!clock) return failure("unknown-time-zone", { name: timeZone });
  // The zone's offset is either the one of the day before or the one of the day after.
  const candidates = new Set([shown - DAY_MS, shown + DAY_MS].map((near) => shown - (clock(near) - near)));
  const instants = [...candidates].filter((instant) => clock(instant) === shown);
  if (instants.length === 1) return { instant: new Date(instants[0]).toISOString() };
  return failure(instants.length === 0 ? "skipped-time" : "repeated-time", { text, timeZone });
}
