/** A required majority or turnout as people write it: `2/3`, `50%`, `more than 1/2 of ballots`. */
import type { Threshold } from "@ostrakon/counting";
import type { Base } from "@ostrakon/protocol";
import { failure, type Failure } from "../file-problem.js";

/** The value is undefined if no share is required. */
export type ShareResult<T> = { readonly value: T | undefined } | Failure;

/** Phrases, and what they are in figures. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/ majority\b/, ""],
  [/^absolute\b/, "more than 1/2"],
  [/^unanimous\b/, "1/1"],
  [/^(.*?) ?\+ ?1\b/, "more than $1"],
  [/\b(one )?half\b/, "1/2"],
  [/\bone third\b/, "1/3"],
  [/\btwo thirds?\b/, "2/3"],
  [/\bone quarter\b/, "1/4"],
  [/\bthree quarters?\b/, "3/4"],
];
const BOUND = String.raw`(?<above>more than|>)|(?<from>at least|>=|≥)`;
const FRACTION = String.raw`(?<top>\d{1,6}) ?[/⁄] ?(?<bottom>\d{1,6})`;
/** The percent sign is required, because a bare 50 could also be a number of voters. */
const PERCENTAGE = String.raw`(?<whole>\d{1,3})(?:[.,](?<decimals>\d{1,4}))? ?%`;
const SHARE = new RegExp(`^(?:${BOUND})? ?(?:${FRACTION}|${PERCENTAGE})(?: of (?:all |the )*(?<base>.+))?$`);
const BASES: readonly (readonly [RegExp, Base])[] = [
  [/^(valid )?votes( cast)?$/, "votes"],
  [/^ballots( cast)?$/, "ballots"],
  [/^(eligible )?members$|^eligible voters$/, "voters"],
];

function parseShare(text: string): { share: Threshold; hasBound: boolean; base?: string } | undefined {
  // NFKC turns the ⅔ of a word processor into 2⁄3.
  const words = text.normalize("NFKC").toLowerCase();
  const figures = PHRASES.reduce((own, phrase) => own.replace(...phrase), words.replace(/(?!^)[\s-]+/g, " "));
  const fields: Partial<Record<string, string>> | undefined = SHARE.exec(figures)?.groups;
  if (!fields) return undefined;
  const { above, from, top, bottom, whole, decimals = "", base } = fields;
  const [numerator, denominator] =
    whole === undefined ? [Number(top), Number(bottom)] : [Number(whole + decimals), 100 * 10 ** decimals.length];
  if (numerator === 0 || denominator === 0) return undefined;
  const share = { bound: above ? "more-than" : "at-least", numerator, denominator } as const;
  return { share, hasBound: Boolean(above ?? from), base };
}

export function parseTurnout(text: string): ShareResult<Threshold> {
  if (/^(none|no|false|0 ?%?)$/i.test(text)) return { value: undefined };
  const found = parseShare(text);
  const isOfVoters = /^(|(eligible )?(voters|members))$/.test(found?.base ?? "");
  return found && isOfVoters ? { value: found.share } : failure("bad-turnout", { text });
}

export function parseMajority(text: string, defaultBase: Base): ShareResult<Threshold & { readonly of: Base }> {
  if (/^(none|no|false|simple( majority)?)$/i.test(text)) return { value: undefined };
  const found = parseShare(text);
  if (!found) return failure("bad-majority", { text });
  const { share, hasBound, base } = found;
  const of = base === undefined ? defaultBase : BASES.find(([name]) => name.test(base))?.[1];
  if (!of) return failure("bad-majority-base", { text: base ?? "" });
  // Exactly half is no majority, unless the officer says "at least".
  const isHalf = !hasBound && 2 * share.numerator === share.denominator;
  return { value: { ...share, bound: isHalf ? "more-than" : share.bound, of } };
}
