/** A voter's answer to one contest. The empty list is the empty answer of every kind. */

/** Ids of options: a selection, or a ranking with the first choice first. */
type Ids = readonly string[];

export type Answer =
  | Ids
  /** A ranking in which options may share a rank. */
  | { readonly ranks: readonly Ids[] }
  /** By option id, the index of its grade. */
  | { readonly grades: Readonly<Record<string, number>> }
  /** A selection, and the names that the voter has written in. */
  | { readonly options: Ids; readonly names: readonly string[] };

export const selectedIn = (answer: Answer): Ids =>
  "length" in answer ? answer : "options" in answer ? answer.options : [];

export const namesIn = (answer: Answer): readonly string[] => ("names" in answer ? answer.names : []);

export const ranksIn = (answer: Answer): readonly Ids[] =>
  "ranks" in answer ? answer.ranks.filter(({ length }) => length > 0) : selectedIn(answer).map((id) => [id]);

export const gradesIn = (answer: Answer): ReadonlyMap<string, number> =>
  new Map("grades" in answer ? Object.entries(answer.grades) : []);

/** How many options and names the answer has. */
export const countChoices = (answer: Answer): number =>
  ranksIn(answer).flat().length + namesIn(answer).length + gradesIn(answer).size;
