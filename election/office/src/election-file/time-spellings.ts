/** Dates and times of day as people write them. A spelling that could mean two things is a problem. */
import { failure, type Failure } from "../file-problem.js";

interface Day {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

interface TimeOfDay {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  /** How far the time is ahead of UTC, if the text says so. */
  readonly offsetMinutes?: number;
}

type Fields = Partial<Record<string, string>>;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DATES = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  // People who write dots put the day first.
  String.raw`(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})`,
  String.raw`(?<either>\d\d?)[-/](?<other>\d\d?)[-/](?<year>\d{4})`,
  String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,})[.,]?[ -](?<year>\d{4})`,
  String.raw`(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})`,
].map((date) => new RegExp(`^(?:(?<weekday>[a-z]{3,})[.,]? )?${date}(?:(?:t|,? (?:at )?)(?<clock>.+))?$`));
const OFFSET = String.raw`z|(?:utc|gmt)?(?:(?<sign>[+-])(?<hours>0?\d|1[0-4])(?::?(?<minutes>[0-5]\d))?)?`;
const CLOCK = new RegExp(
  String.raw`^(?<hour>\d\d?)(?:[:.](?<minute>\d\d)(?::(?<second>\d\d)(?:\.0+)?)?)? ?(?:(?<half>[ap])\.?m\.?)? ?(?<zone>${OFFSET})$`,
);

/** The index of a name that may be abbreviated, or -1. */
const indexOfName = (names: readonly string[], start: string): number =>
  names.findIndex((name) => name.startsWith(start));

const formatDay = ({ year, month, day }: Day): string =>
  [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");

function parseDay({ either, other, month = "", ...fields }: Fields, text: string): Day | Failure {
  const year = Number(fields.year);
  if (either === undefined) {
    const day = Number(fields.day);
    if (/^\d/.test(month)) return { year, month: Number(month), day };
    const index = indexOfName(MONTHS, month);
    return index < 0 ? failure("unreadable-time", { text }) : { year, month: index + 1, day };
  }
  const [a, b] = [Number(either), Number(other)];
  const dayFirst = { year, month: b, day: a };
  const monthFirst = { year, month: a, day: b };
  if (a === b || a > 12 || b > 12) return b > 12 ? monthFirst : dayFirst;
  return failure("ambiguous-date", { text, dayFirst: formatDay(dayFirst), monthFirst: formatDay(monthFirst) });
}

function parseTimeOfDay(clock: string, text: string): TimeOfDay | Failure {
  if (clock.includes("midnight")) return failure("ambiguous-midnight");
  const fields: Fields = CLOCK.exec(clock)?.groups ?? {};
  const { half, zone, sign = "+" } = fields;
  const [hour, minute, second, hours, minutes] = ["hour", "minute", "second", "hours", "minutes"].map((name) =>
    Number(fields[name] ?? 0),
  );
  if (half ? hour === 0 || hour > 12 : !fields.minute) return failure("unreadable-time", { text });
  if (half && hour === 12 && minute === 0) return failure("ambiguous-twelve");
  return {
    hour: half ? (hour % 12) + (half === "p" ? 12 : 0) : hour,
    minute,
    second,
    offsetMinutes: zone ? Number(`${sign}1`) * (60 * hours + minutes) : undefined,
  };
}

/** The caller checks that the day and the time exist. `weekday` is 0 for Sunday, and undefined if the text names none. */
export function parseTimeSpelling(text: string): (Day & TimeOfDay & { readonly weekday?: number }) | Failure {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/\p{Pd}/gu, "-");
  const fields: Fields | undefined = DATES.map((date) => date.exec(plain)?.groups).find(Boolean);
  const weekday = fields?.weekday === undefined ? undefined : indexOfName(WEEKDAYS, fields.weekday);
  if (!fields || weekday === -1) return failure("unreadable-time", { text });
  const day = parseDay(fields, text);
  if ("problem" in day) return day;
  if (!fields.clock) return failure("no-time-of-day", { date: formatDay(day) });
  const time = parseTimeOfDay(fields.clock, text);
  return "problem" in time ? time : { ...day, ...time, weekday };
}
