/**
 * Converts the values of an election file, which are all text at first. Each `as…` function returns a value that it does
 * not understand unchanged, and the manifest's own check then reports it.
 */
import type { JsonPath } from "@ostrakon/protocol/encoding";
import { problem, type InputProblem } from "../file-problem.js";
import { findNearest } from "./nearest.js";

export type Settings = Readonly<Record<string, unknown>>;
export type SettingProblem = InputProblem & { readonly path: JsonPath };

/** Where in the file a value stands, and the lists that collect the file's problems and warnings. */
export interface Place {
  readonly path: JsonPath;
  readonly problems: SettingProblem[];
  readonly warnings: InputProblem[];
}

export const within = (place: Place, ...keys: JsonPath): Place => ({ ...place, path: [...place.path, ...keys] });

export function report({ path, problems }: Place, found: InputProblem): void {
  problems.push({ ...found, path });
}

export function warn({ warnings }: Place, found: InputProblem): void {
  warnings.push(found);
}

export const SETTINGS = {
  election: [
    ...["title", "description", "languages", "contact", "timezone", "opens", "closes", "guardians", "scheme", "group"],
    ...["exponents", "turnout", "contests", "exp-servers", "max-weight", "voter-groups", "certificates"],
    ...["minimum-ballots", "weighted-totals", "ties"],
  ],
  certificates: ["authority", "identity"],
  guardians: ["count", "quorum"],
  voterGroup: ["id", "name", "contests"],
  contest: [
    ...["id", "title", "description", "type", "seats", "choose", "options"],
    ...["blank", "yes", "no", "majority", "turnout"],
    ...["method", "ranks", "grades", "reopen", "none-of-the-above", "write-ins", "ties"],
  ],
  choose: ["min", "max"],
  option: ["id", "name", "description", "party", "reopen"],
  grades: ["worst-first", "best-first"],
} as const;

/** Other words for settings, which no count of wrong letters would find. */
const OTHER_WORDS: Readonly<Record<string, RegExp>> = {
  reopen: /^(?:ron|re.?open.nominations?)$/i,
  "none-of-the-above": /^(?:nota|none)$/i,
  grades: /^(?:scale|range|scores?|(?:max|min).score)$/i,
  ranks: /^(?:max|min).rank(?:s|ings)?$/i,
  ties: /^tie.?break/i,
  options: /^(?:candidates|nominees)$/i,
  seats: /^(?:places|winners|vacancies)$/i,
  "worst-first": /^lowest/i,
  "best-first": /^highest/i,
};

export const isSettings = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Any other setting that is left empty would take a default that its author has not chosen. */
const MAY_BE_EMPTY = ["description", "contact", "party", "id", "name", "options", "exp-servers"];

/** The settings that are known here and have a value. Unknown settings are reported, and so are most empty ones. */
export function pickKnown(settings: Settings, kind: keyof typeof SETTINGS, place: Place): Settings {
  const names: readonly string[] = SETTINGS[kind];
  for (const key of Object.keys(settings).filter((each) => !names.includes(each))) {
    const meant = names.find((name) => name in OTHER_WORDS && OTHER_WORDS[name].test(key)) ?? findNearest(key, names);
    report(
      within(place, key),
      meant ? problem("misspelt-setting", { meant }) : problem("unknown-setting", { names, within: kind }),
    );
  }
  for (const key of names.filter((name) => !isGiven(settings[name]) && !MAY_BE_EMPTY.includes(name)))
    report(within(place, key), problem("empty-setting"));
  return Object.fromEntries(Object.entries(settings).filter(([key, value]) => names.includes(key) && isGiven(value)));
}

const isGiven = (value: unknown): boolean => value !== "" && value !== null;

export const mapList = (value: unknown, convert: (item: unknown, index: number) => unknown): unknown =>
  Array.isArray(value) ? value.map(convert) : value;

/** A list of words may be written without its brackets. */
export const asList = (value: unknown): unknown =>
  typeof value === "string" ? value.split(/[\s,;]+/).filter(Boolean) : value;

/** 1.000 is left alone, since it is one in some countries and a thousand in others. */
export const asNumber = (value: unknown): unknown =>
  typeof value === "string" && /^(\d{1,15}(\.00?)?|\d{1,3}([,'’_\s]\d{3}){1,4})$/.test(value)
    ? Number(value.replace(/[^\d.]/g, ""))
    : value;

/** One of a fixed set of names, in any case and with any sign between its words. */
export const asKeyword = (value: unknown): unknown =>
  typeof value === "string"
    ? value
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s_/-]+/g, "-")
        .replace(/\.$/, "")
    : value;

export function asFlag(value: unknown): boolean | undefined {
  if (typeof value !== "string" || !/^(true|yes|y|on|1|false|no|n|off|0|none)$/i.test(value)) return undefined;
  return /^(true|yes|y|on|1)$/i.test(value);
}

/** Turns `DE_ch` into `de-CH`. */
export const asLanguageTag = (value: unknown): unknown =>
  typeof value === "string"
    ? value
        .replaceAll("_", "-")
        .replace(/^[a-z]{2,3}\b/i, (own) => own.toLowerCase())
        .replace(/-[a-z]{2}$/i, (own) => own.toUpperCase())
    : value;

/** A plain text is in the election's first language. */
export function asText(languages: readonly string[], value: unknown): unknown {
  if (typeof value === "string") return { [languages[0]]: value };
  if (!isSettings(value)) return value;
  const given = Object.entries(value).filter(([, text]) => isGiven(text));
  return Object.fromEntries(given.map(([tag, text]) => [String(asLanguageTag(tag)), text]));
}

/** No longer text is a name, and patterns would be slow on it. */
const MAX_NAME_LENGTH = 500;

/** A name in each of its languages. */
export const textsIn = (name: unknown): string[] =>
  (isSettings(name) ? Object.values(name) : [name])
    .filter((text) => typeof text === "string")
    .filter(({ length }) => length <= MAX_NAME_LENGTH);

const MAX_ID_LENGTH = 64;

/** The default id of a contest, option or group, made from its name in the first language. */
export function deriveId(languages: readonly string[], text: unknown): string | undefined {
  const name = isSettings(text) ? text[languages[0]] : undefined;
  if (typeof name !== "string") return undefined;
  const words = name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return Array.from(words).slice(0, MAX_ID_LENGTH).join("").replace(/^-|-$/g, "");
}
