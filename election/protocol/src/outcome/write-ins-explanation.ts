/** Chooses the sentences of the catalogue `outcome` about the names that voters have written in. */
import type { Problem as Sentence } from "@ostrakon/locales/outcome";
import type { Contest } from "../manifest/manifest.js";
import type { Spelling, WriteIns } from "../tally/details.js";
import { nameOf, namesOf, type Naming } from "./naming.js";
import type { Ranking } from "./standings.js";

/** That the office's merge has changed the outcome, and from what. */
export function explainChangeByMerge({ standings }: Ranking, naming: Naming): Sentence[] {
  const [won, tied] = [namesOf(standings, "won", naming), namesOf(standings, "tied", naming)];
  return [{ code: "merge-changed-outcome", params: { won, winners: won.length, tied, hasTie: tied.length > 0 } }];
}

/** A paragraph on the names as a whole, and one for each thing that the office did with them. */
export function explainWriteIns({ options }: Contest, { votes, opened }: WriteIns, naming: Naming): Sentence[][] {
  if (!opened) return [[{ code: "write-ins-unopened", params: { votes } }]];
  const listed = (spellings: readonly Spelling[]): string[] =>
    spellings.map((spelling) => `${naming.spelling(spelling.text)} (${spelling.votes.toLocaleString("en-GB")})`);
  const merges = opened.candidates.flatMap(({ option: id, name = "", spellings, votes: total }): Sentence[] => {
    const option = options.find((each) => each.id === id);
    if (!option && spellings.length === 1 && spellings[0].text === name) return [];
    const params = { name: nameOf(option ? { option } : { written: name }, naming), spellings: listed(spellings) };
    const repeats = spellings.reduce((sum, spelling) => sum + spelling.votes, 0) - total;
    return [{ code: "spellings-counted-for", params: { ...params, repeats } }];
  });
  if (opened.void.length > 0) merges.push({ code: "spellings-void", params: { spellings: listed(opened.void) } });
  const params = { votes, unlisted: opened.unlisted, isUntouched: merges.length === 0 };
  return [[{ code: "write-ins-opened", params }], ...merges.map((sentence) => [sentence])];
}
