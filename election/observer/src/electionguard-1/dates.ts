const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,]\d{1,9})?)?(?:Z|([+-])(\d\d)(?::?(\d\d))?)?)?$/i;

/** An ISO 8601 date as the manifest's hash takes it: in UTC and cut to seconds. One without an offset is in UTC. */
export function utcSeconds(text: string): string | undefined {
  const parts: (string | undefined)[] | null = DATE.exec(text);
  if (!parts) return undefined;
  const [, day = "", time = "00:00", seconds = "00", sign, hours = "0", minutes = "0"] = parts;
  const written = `${day}T${time}:${seconds}.000Z`;
  const local = new Date(written);
  // Date takes 30 February for a day in March.
  if (local.toJSON() !== written || Number(hours) > 23 || Number(minutes) > 59) return undefined;
  const offset = (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes));
  const utc = new Date(local.getTime() - 60_000 * offset).toISOString();
  return /^\d/.test(utc) ? utc.replace(".000", "") : undefined;
}
