/** Which spellings seem to be one person. Mario and Maria are a letter apart, so a near miss is only pointed out. */
import leven from "leven";
import { candidatesOf, type Contest, type Spelling } from "@ostrakon/protocol";
import { problemOf, type OfficeProblem } from "../office-error.js";
import { canJoinOptions, type CountAs, type SpellingList, type MergePlan } from "./rulings.js";

export interface SuggestedSpelling extends Spelling {
  /** Absent if the spelling should stand as it is. */
  readonly suggestion?: CountAs;
  /** Why that is suggested, or what the officer should look at. */
  readonly note?: OfficeProblem;
}

/** Accents, Arabic's short vowels and its stretch. The marks of Indic scripts and of kana make other letters, and stay. */
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u0652]|\u0640/g;
/** In a shorter name, one letter is too much of it. */
const MIN_NEAR_LENGTH = 5;
const LETTERS_PER_MISS = 8;
/** Near misses are sought among so many of the most frequent names. Comparing all of a long list would take minutes. */
const MAX_COMPARED = 50;

function wordsOf(text: string): string[] {
  // Going on to upper case makes ß equal to ss.
  const bare = text.normalize("NFKD").replace(ACCENTS, "").toLowerCase().toUpperCase();
  // Without a letter, the signs are all that tells 1-2 from 12.
  return /\p{L}/u.test(bare) ? (bare.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) : [text];
}

/** Two texts that share one of these differ only in case, accents, punctuation, and spaces or the order of words. */
const keysOf = (text: string): string[] => [wordsOf(text).join(""), [...wordsOf(text)].sort().join(" ")];

/** A listed option, or the first of some spellings. */
interface Person {
  readonly name: string;
  readonly option?: string;
  readonly keys: readonly string[];
}

const optionsIn = (contest: Contest): Person[] =>
  candidatesOf(contest).map(({ id, name }) => {
    const names = Object.values(name);
    return { name: names[0], option: id, keys: names.flatMap(keysOf) };
  });

const findSame = (people: readonly Person[], keys: readonly string[]): Person[] =>
  people.filter((person) => person.keys.some((key) => keys.includes(key)));

/** The first who is a letter or two away, or whose name has all of these words or is a part of them. */
function findSimilar(people: readonly Person[], [joined, sorted]: readonly string[]): Person | undefined {
  const maxDistance = Math.min(2, Math.ceil(joined.length / LETTERS_PER_MISS));
  const isNear = ({ keys }: Person): boolean =>
    joined.length >= MIN_NEAR_LENGTH &&
    keys.some((key, i) => leven(key, [joined, sorted][i % 2], { maxDistance: maxDistance + 1 }) <= maxDistance);
  const isWithin = (a: string, b: string): boolean => a.split(" ").every((word) => ` ${b} `.includes(` ${word} `));
  return people.find((each) => isNear(each) || isWithin(sorted, each.keys[1]) || isWithin(each.keys[1], sorted));
}

/** Of one person's spellings, the first with capitals and small letters and without a comma gives the name. */
const isWellWritten = (text: string): boolean => /^\p{Lu}[^,]*\p{Ll}[^,]*$/u.test(text);

function suggestOption(
  contest: Contest,
  [first, ...others]: readonly Person[],
): Omit<SuggestedSpelling, keyof Spelling> {
  const { name, option = "" } = first;
  if (!canJoinOptions(contest)) return { suggestion: { void: true }, note: problemOf("could-vote-twice", { name }) };
  if (others.length > 0) return { note: problemOf("name-of-several-options", { name }) };
  return { suggestion: { option }, note: problemOf("name-of-option") };
}

/** For each text, the one that names its person. */
function findFirstSpellings(texts: readonly string[]): Map<string, string> {
  const [byKey, firsts] = [new Map<string, string>(), new Map<string, string>()];
  for (const text of [...texts.filter(isWellWritten), ...texts.filter((each) => !isWellWritten(each))]) {
    const keys = keysOf(text);
    const first = keys.map((key) => byKey.get(key)).find((found) => found !== undefined);
    if (first === undefined) for (const key of keys) byKey.set(key, text);
    firsts.set(text, first ?? text);
  }
  return firsts;
}

/** The people who were written in, those with the most votes in all their spellings first. */
function rankPeople(spellings: readonly Spelling[], firsts: ReadonlyMap<string, string>): Person[] {
  const totals = new Map<string, number>();
  for (const { text, votes } of spellings) {
    const name = firsts.get(text) ?? text;
    totals.set(name, (totals.get(name) ?? 0) + votes);
  }
  return [...totals].sort(([, a], [, b]) => b - a).map(([name]) => ({ name, keys: keysOf(name) }));
}

export function suggestRulings({ contest, spellings }: SpellingList): SuggestedSpelling[] {
  const options = optionsIn(contest);
  const firsts = findFirstSpellings(spellings.map(({ text }) => text));
  const leaders = rankPeople(spellings, firsts).slice(0, MAX_COMPARED);
  return spellings.map((spelling) => {
    const keys = keysOf(spelling.text);
    const listed = findSame(options, keys);
    if (listed.length > 0) return { ...spelling, ...suggestOption(contest, listed) };
    const name = firsts.get(spelling.text) ?? spelling.text;
    if (name !== spelling.text) return { ...spelling, suggestion: { name }, note: problemOf("same-name") };
    // The rarer of two near names is the likely slip, so it gets the note.
    const place = leaders.findIndex((leader) => leader.name === name);
    const similar = findSimilar(
      [...options.slice(0, MAX_COMPARED), ...(place < 0 ? leaders : leaders.slice(0, place))],
      keys,
    );
    if (!similar) return spelling;
    return { ...spelling, note: problemOf("similar-name", { name: similar.name, isListed: "option" in similar }) };
  });
}

const MAX_WARNINGS = 10;

/** A warning for each write-in candidate of the plan who has the name of another, or of a listed option. */
export function findLookAlikes(contest: Contest, { candidates }: MergePlan): OfficeProblem[] {
  const people = optionsIn(contest);
  const warnings = candidates.flatMap(({ name }) => {
    const keys = keysOf(name);
    const same = findSame(people, keys).at(0);
    people.push({ name, keys });
    const params = { contest: contest.id, name, other: same?.name ?? "", isListed: same?.option !== undefined };
    return same ? problemOf("counted-apart", params) : [];
  });
  return warnings.slice(0, MAX_WARNINGS);
}
