/** The settings `timezone`, `opens` and `closes`. */
import { CLOCK_TOLERANCE_MS } from "@ostrakon/protocol";
import { problem } from "../file-problem.js";
import { parseLocalTime, parseTimeZone } from "./local-time.js";
import { asKeyword, report, within, type Place, type Settings } from "./setting-values.js";

const MINUTE_MS = 60_000;

/** What `opens: now` stands for. It is a little early, or a box whose clock is behind would refuse the first ballots. */
export const openingAt = (now: Date): string =>
  new Date(Math.floor((now.getTime() - CLOCK_TOLERANCE_MS) / MINUTE_MS) * MINUTE_MS).toISOString();

function readTime(settings: Settings, key: "opens" | "closes", zone: string, place: Place): unknown {
  const text = settings[key];
  if (typeof text !== "string") return text;
  const time = parseLocalTime(text, zone);
  if ("instant" in time) return time.instant;
  const mayMeanKeyword = key === "opens" && time.problem.code === "unreadable-time";
  report(within(place, key), mayMeanKeyword ? problem("unreadable-time", { text, setting: key }) : time.problem);
  return undefined;
}

export function readVotingPeriod(settings: Settings, now: Date, place: Place): Settings {
  const { timezone } = settings;
  const found = typeof timezone === "string" ? parseTimeZone(timezone) : undefined;
  if (found && "problem" in found) report(within(place, "timezone"), found.problem);
  const zone = found && "zone" in found ? found.zone : undefined;
  const timeZone = zone ?? "UTC";
  const keyword = asKeyword(settings.opens);
  const isUndated = keyword === "now" || keyword === "on-cue";
  const opens = isUndated ? openingAt(now) : readTime(settings, "opens", timeZone, place);
  const closes = readTime(settings, "closes", timeZone, place);
  if (isUndated && typeof closes === "string" && Date.parse(closes) <= now.getTime())
    report(within(place, "closes"), problem("closes-before-now", { closes: { instant: closes, timeZone } }));
  return { timezone: zone ?? timezone, opens, closes, ...(keyword === "on-cue" && { onCue: true }) };
}
