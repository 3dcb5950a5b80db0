/** What the officer decides about each spelling, and the merge that follows from it (docs/write-ins.md). */
import { candidatesOf, isWrittenName, MAX_NAME_BYTES } from "@ostrakon/protocol";
import type { Contest, OfficeBody, Spelling } from "@ostrakon/protocol";
import { excerpt } from "../file-problem.js";
import { OfficeError } from "../office-error.js";

/** A write-in candidate, a listed option by its id, or nobody. */
export type CountAs = { readonly name: string } | { readonly option: string } | { readonly void: true };

/** A spelling without a ruling is a candidate of its own. */
export interface Ruling {
  readonly contest: string;
  readonly text: string;
  readonly countAs: CountAs;
}

/** What was written in one contest, with the most frequent first. */
export interface SpellingList {
  readonly contest: Contest;
  readonly spellings: readonly Spelling[];
}

interface Group {
  /** A ballot that has two of the spellings is in this twice, and will count once. */
  readonly votes: number;
  readonly spellings: readonly Spelling[];
}

/** Where a merge puts each of a contest's spellings. */
export interface MergePlan {
  readonly contest: string;
  /** Most votes first. Those that stand as they were written are among them. */
  readonly candidates: readonly (Group & { readonly name: string })[];
  readonly options: readonly (Group & { readonly option: string })[];
  readonly void: readonly Spelling[];
}

export type MergeBody = Omit<OfficeBody<"merge">, "sequence">;

/** With several choices, a voter could both mark an option and write its name. */
export const canJoinOptions = ({ choose }: Contest): boolean => choose.max === 1;

function demandAllowed(contest: Contest, { text, countAs }: Ruling): void {
  const params = { contest: contest.id, text };
  if ("name" in countAs && !isWrittenName(countAs.name))
    throw new OfficeError("bad-candidate-name", { ...params, limit: MAX_NAME_BYTES });
  if (!("option" in countAs)) return;
  const ids = candidatesOf(contest).map(({ id }) => id);
  if (!ids.includes(countAs.option)) throw new OfficeError("unknown-candidate", { text: excerpt(countAs.option), ids });
  if (!canJoinOptions(contest)) throw new OfficeError("option-takes-no-names", params);
}

/** If A counts as B, and B as C, then A counts as C. Otherwise one person's votes would be split. */
function follow(rulings: ReadonlyMap<string, CountAs>, contest: string, text: string): CountAs {
  const seen = new Set<string>();
  for (let name = text; !seen.has(name);) {
    seen.add(name);
    const countAs = rulings.get(name) ?? { name };
    if (!("name" in countAs) || countAs.name === name) return countAs;
    name = countAs.name;
  }
  throw new OfficeError("rulings-in-circle", { contest, text });
}

function gather(members: readonly (readonly [string, Spelling])[]): [string, Group][] {
  const groups = new Map<string, Group>();
  for (const [key, spelling] of members) {
    const { votes = 0, spellings = [] } = groups.get(key) ?? {};
    groups.set(key, { votes: votes + spelling.votes, spellings: [...spellings, spelling] });
  }
  return [...groups].sort(([, a], [, b]) => b.votes - a.votes);
}

/** The plan does not depend on the order of the `rulings`, of which it takes those for its contest. */
export function planMerge({ contest, spellings }: SpellingList, rulings: readonly Ruling[]): MergePlan {
  const listed = new Set(spellings.map(({ text }) => text));
  const byText = new Map<string, CountAs>();
  for (const ruling of rulings.filter((each) => each.contest === contest.id)) {
    const params = { contest: contest.id, text: excerpt(ruling.text) };
    if (!listed.has(ruling.text)) throw new OfficeError("unknown-spelling", params);
    if (byText.has(ruling.text)) throw new OfficeError("spelling-ruled-twice", params);
    demandAllowed(contest, ruling);
    byText.set(ruling.text, ruling.countAs);
  }
  const ruled = spellings.map((spelling) => ({ spelling, ...follow(byText, contest.id, spelling.text) }));
  const named = gather(ruled.flatMap((each) => ("name" in each ? [[each.name, each.spelling] as const] : [])));
  const joined = gather(ruled.flatMap((each) => ("option" in each ? [[each.option, each.spelling] as const] : [])));
  return {
    contest: contest.id,
    candidates: named.map(([name, group]) => ({ name, ...group })),
    options: joined.map(([option, group]) => ({ option, ...group })),
    void: ruled.flatMap((each) => ("void" in each ? each.spelling : [])),
  };
}

/** The body names only the spellings that the office changes, since the public page counts those. */
export function bodyOf({ contest, candidates, options, void: voided }: MergePlan): MergeBody {
  const textsOf = (spellings: readonly Spelling[]): string[] => spellings.map(({ text }) => text);
  return {
    contest,
    candidates: candidates
      .filter(({ name, spellings }) => spellings.some(({ text }) => text !== name))
      .map(({ name, spellings }) => ({ name, spellings: textsOf(spellings) })),
    options: options.map(({ option, spellings }) => ({ option, spellings: textsOf(spellings) })),
    void: textsOf(voided),
  };
}
