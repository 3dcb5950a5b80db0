import { timeInWords } from "@ostrakon/intl";
import type { Manifest, Text } from "@ostrakon/protocol";
import { ar } from "./words/ar.js";
import { de } from "./words/de.js";
import { en, type Words } from "./words/en.js";
import { es } from "./words/es.js";
import { fr } from "./words/fr.js";

const WORDS = new Map(Object.entries<Words>({ en, de, fr, es, ar }));
export const PLACEHOLDER = /\{(\w+)\}/g;

/** In one pass, so that a voter who is named `{code}` stays so named. */
export const fill = (text: string, values: Readonly<Record<string, string | number>>): string =>
  text.replace(PLACEHOLDER, (_, name: string) => String(values[name]));

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** How to speak to one voter. */
export interface Wording {
  /** Of `words`: the voter's if there are words in it, or else the election's first that has some, or else English. */
  readonly language: string;
  readonly direction: "ltr" | "rtl";
  readonly words: Words;
  text(text: Text): string;
  time(instant: string): string;
}

export function wordingFor({ languages, timezone }: Manifest, wanted = ""): Wording {
  const primary = (tag: string): string => tag.split("-")[0];
  const language = [wanted, ...languages].find((tag) => WORDS.has(primary(tag))) ?? "en";
  return {
    language,
    direction: primary(language) === "ar" ? "rtl" : "ltr",
    words: WORDS.get(primary(language)) ?? en,
    text: (text) => text[Object.hasOwn(text, wanted) ? wanted : languages[0]],
    time: (instant) => timeInWords(instant, timezone, language),
  };
}
