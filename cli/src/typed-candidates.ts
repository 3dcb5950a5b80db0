/** Candidates as the user names them in the flags of `ostrakon count`. */
import { UsageError } from "./errors.js";
import { printable } from "./terminal/printable.js";

const loosely = (name: string): string => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** The candidate with that name, or else with that number in the file. */
export function parseCandidate(flag: string, text: string, names: readonly string[]): number {
  if (names.includes(text)) return names.indexOf(text);
  const alike = [...names.keys()].filter((option) => loosely(names[option]) === loosely(text));
  if (alike.length === 1) return alike[0];
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= names.length) return Number(text) - 1;
  const list = names.map((name, option) => `  ${option + 1} ${printable(name)}`).join("\n");
  throw new UsageError(`${flag} "${printable(text)}" names no candidate. Give one of these, or its number:\n${list}`);
}

/** Each text is one name, or numbers with commas between them. */
export function parseLot(texts: readonly string[], names: readonly string[]): number[] {
  const lot = texts
    .flatMap((text) => (!names.includes(text) && /^[\d\s,]+$/.test(text) ? (text.match(/\d+/g) ?? [text]) : [text]))
    .map((text) => parseCandidate("--lot", text, names));
  const twice = lot.find((option, at) => lot.indexOf(option) < at);
  if (twice !== undefined) throw new UsageError(`--lot names "${printable(names[twice])}" twice.`);
  return lot;
}
