/**
 * The values of an election file, which are all still text. Each reader leaves what it does not understand as it is, for
 * the manifest's own check to report.
 */
import type { Flaw } from "@ostrakon/protocol";
import { nearest } from "./nearest.js";

export type Settings = Readonly<Record<string, unknown>>;

/** Where in the file a value stands, and where its flaws go. */
export interface Place {
  readonly path: readonly PropertyKey[];
  readonly flaws: Flaw[];
}

export const within = ({ path, flaws }: Place, ...keys: PropertyKey[]): Place => ({ path: [...path, ...keys], flaws });

export function report({ path, flaws }: Place, message: string): void {
  flaws.push({ path, code: "bad-value", params: { detail: message } });
}

export const SETTINGS = {
  election: [
    ...["title", "description", "languages", "contact", "timezone", "opens", "closes", "guardians", "scheme", "group"],
    ...["exponents", "turnout", "contests", "exp-servers", "max-weight", "voter-groups", "certificates"],
  ],
  certificates: ["authority", "identity"],
  guardians: ["count", "quorum"],
  voterGroup: ["id", "name", "contests"],
  contest: [
    "id",
    "title",
    "description",
    "type",
    "seats",
    "choose",
    "options",
    "blank",
    "yes",
    "no",
    "majority",
    "turnout",
  ],
  choose: ["min", "max"],
  option: ["id", "name", "description", "party"],
} as const;

export const isSettings = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Any other that is left empty would take a default that its author has not chosen. */
const MAY_BE_EMPTY = ["description", "contact", "party", "id", "name", "options", "exp-servers"];

/** The settings that are known here and have a value. Any other is reported, unless it may be empty. */
export function known(settings: Settings, kind: keyof typeof SETTINGS, place: Place): Settings {
  const names: readonly string[] = SETTINGS[kind];
  for (const key of Object.keys(settings).filter((each) => !names.includes(each))) {
    const meant = nearest(key, names);
    const quotes = kind === "option" ? ". Put a name that has a colon in quotes" : "";
    const advice = meant ? `Did you mean ${meant}?` : `The settings here are ${names.join(", ")}${quotes}`;
    report(within(place, key), `There is no such setting. ${advice}`);
  }
  for (const key of names.filter((name) => !isGiven(settings[name]) && !MAY_BE_EMPTY.includes(name)))
    report(within(place, key), "This has no value. Write one after the colon, or remove the setting");
  return Object.fromEntries(Object.entries(settings).filter(([key, value]) => names.includes(key) && isGiven(value)));
}

const isGiven = (value: unknown): boolean => value !== "" && value !== null;

export const each = (value: unknown, convert: (item: unknown, index: number) => unknown): unknown =>
  Array.isArray(value) ? value.map(convert) : value;

/** A list of words may be written without its brackets. */
export const list = (value: unknown): unknown =>
  typeof value === "string" ? value.split(/[\s,;]+/).filter(Boolean) : value;

/** 1.000 is left alone, since it is one in some countries and a thousand in others. */
export const number = (value: unknown): unknown =>
  typeof value === "string" && /^(\d{1,15}(\.00?)?|\d{1,3}([,'’_\s]\d{3}){1,4})$/.test(value)
    ? Number(value.replace(/[^\d.]/g, ""))
    : value;

/** One of a fixed set of names, in any case and with any sign between its words. */
export const keyword = (value: unknown): unknown =>
  typeof value === "string"
    ? value
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s_/-]+/g, "-")
        .replace(/\.$/, "")
    : value;

export function flag(value: unknown): boolean | undefined {
  if (typeof value !== "string" || !/^(true|yes|y|on|1|false|no|n|off|0|none)$/i.test(value)) return undefined;
  return /^(true|yes|y|on|1)$/i.test(value);
}

/** `DE_ch` as `de-CH`. */
export const languageTag = (value: unknown): unknown =>
  typeof value === "string"
    ? value
        .replaceAll("_", "-")
        .replace(/^[a-z]{2,3}\b/i, (own) => own.toLowerCase())
        .replace(/-[a-z]{2}$/i, (own) => own.toUpperCase())
    : value;

/** A plain text is in the election's first language. */
export function textIn(languages: readonly string[], value: unknown): unknown {
  if (typeof value === "string") return { [languages[0]]: value };
  if (!isSettings(value)) return value;
  const given = Object.entries(value).filter(([, text]) => isGiven(text));
  return Object.fromEntries(given.map(([tag, text]) => [String(languageTag(tag)), text]));
}

const MAX_ID_LENGTH = 64;

/** An id for what has none, from its name in the first language. */
export function idFrom(languages: readonly string[], text: unknown): string | undefined {
  const name = isSettings(text) ? text[languages[0]] : undefined;
  if (typeof name !== "string") return undefined;
  const words = name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return Array.from(words).slice(0, MAX_ID_LENGTH).join("").replace(/^-|-$/g, "");
}
