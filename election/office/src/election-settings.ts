/** From an election file's settings, in which every value is still text, to a draft that is yet to be validated. */
import type { Flaw } from "@ostrakon/protocol";
import { isTimeZone, readLocalTime } from "./local-time.js";

type Settings = Readonly<Record<string, unknown>>;

/** The manifest's name for each setting that the file spells differently. */
export const MANIFEST_NAMES: Readonly<Record<string, string>> = {
  "exp-servers": "expServers",
  "max-weight": "maxWeight",
  "voter-groups": "voterGroups",
};
const SETTINGS = [
  ...["title", "description", "languages", "contact", "timezone", "opens", "closes", "guardians", "scheme", "group"],
  ...["exponents", "contests", ...Object.keys(MANIFEST_NAMES)],
];
const DEFAULT_GROUPS: Settings = { homomorphic: "electionguard4096", mixed: "ffdhe3072", "return-codes": "ffdhe3072" };

export const isSettings = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Each of these leaves what it does not understand as it is, for the manifest's own check to report. */
const number = (value: unknown): unknown =>
  typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : value;
const each = (value: unknown, convert: (item: unknown) => unknown): unknown =>
  Array.isArray(value) ? value.map(convert) : value;
const amended = (value: unknown, amend: (settings: Settings) => Settings): unknown =>
  isSettings(value) ? { ...value, ...amend(value) } : value;

/** Trims every text, and drops the settings that are left empty. */
function tidy(value: unknown): unknown {
  if (typeof value === "string") return value.trim();
  if (!isSettings(value)) return each(value, tidy);
  const entries = Object.entries(value).map(([key, item]) => [key, tidy(item)] as const);
  return Object.fromEntries(entries.filter(([, item]) => item !== "" && item !== null));
}

const idFrom = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");

function contestOf(contest: Settings, text: (value: unknown) => unknown): Settings {
  const seats = number(contest.seats ?? "1");
  const choose = isSettings(contest.choose) ? contest.choose : { max: contest.choose };
  return {
    title: text(contest.title),
    description: text(contest.description),
    seats,
    choose: { ...choose, min: number(choose.min ?? "0"), max: number(choose.max ?? seats) },
    options: each(contest.options, (option) =>
      amended(typeof option === "string" ? { id: idFrom(option), name: option } : option, (own) => ({
        name: text(own.name),
        description: text(own.description),
        party: text(own.party),
      })),
    ),
  };
}

function timesOf({ timezone, opens, closes }: Settings, flaws: Flaw[]): Settings {
  if (typeof timezone === "string" && !isTimeZone(timezone)) {
    flaws.push({ path: ["timezone"], message: `"${timezone}" is not a time zone. Write one like Europe/Zurich` });
  }
  const read = (value: unknown, key: string): unknown => {
    if (typeof value !== "string") return value;
    const time = readLocalTime(value, typeof timezone === "string" && isTimeZone(timezone) ? timezone : "UTC");
    if ("instant" in time) return time.instant;
    flaws.push({ path: [key], message: time.problem });
    return value;
  };
  return { timezone, opens: read(opens, "opens"), closes: read(closes, "closes") };
}

export function toDraft(raw: Settings): { draft: Settings; flaws: Flaw[] } {
  const settings = tidy(raw) as Settings;
  const flaws: Flaw[] = Object.keys(settings)
    .filter((key) => !SETTINGS.includes(key))
    .map((key) => ({ path: [key], message: `There is no such setting. The settings are ${SETTINGS.join(", ")}` }));

  const { title, scheme = "homomorphic" } = settings;
  const languages = [settings.languages ?? (isSettings(title) ? Object.keys(title) : "en")].flat();
  const first = typeof languages[0] === "string" ? languages[0] : "en";
  const text = (value: unknown): unknown => (typeof value === "string" ? { [first]: value } : value);
  const contests = each(settings.contests, (contest) => amended(contest, (own) => contestOf(own, text)));
  const everyContest = [contests].flat().map((contest) => (isSettings(contest) ? contest.id : undefined));
  const draft = {
    languages,
    title: text(title),
    description: text(settings.description),
    contact: settings.contact,
    ...timesOf(settings, flaws),
    scheme,
    group: settings.group ?? DEFAULT_GROUPS[String(scheme)] ?? DEFAULT_GROUPS.homomorphic,
    exponents: settings.exponents ?? (scheme === "homomorphic" ? undefined : "short"),
    guardians: amended(settings.guardians, ({ count, quorum }) => ({ count: number(count), quorum: number(quorum) })),
    expServers: settings["exp-servers"] ?? [],
    credentials: [{ kind: "code" }],
    maxWeight: number(settings["max-weight"] ?? "1"),
    voterGroups: each(settings["voter-groups"] ?? [{ id: "all", contests: everyContest }], (group) =>
      amended(group, ({ name }) => ({ name: text(name) })),
    ),
    contests,
  };
  return { draft, flaws };
}
