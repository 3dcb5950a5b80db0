/** The changes that a voter can make to a ranking. Only `toggleEqual` ever lets two options share a rank. */
import type { Answer } from "@ostrakon/protocol";

/** The ids that have each rank, the first rank first. */
export type Ranks = readonly (readonly string[])[];

/** From 0, or -1 for an option that is not ranked. */
export const rankOf = (ranks: Ranks, id: string): number => ranks.findIndex((ids) => ids.includes(id));

export const without = (ranks: Ranks, id: string): Ranks =>
  ranks.map((ids) => ids.filter((each) => each !== id)).filter(({ length }) => length > 0);

/** Gives the option a rank of its own, after `rank` others, or as near to that as there is one. */
export function moveTo(ranks: Ranks, id: string, rank: number): Ranks {
  const [others, at] = [without(ranks, id), Math.max(rank, 0)];
  return [...others.slice(0, at), [id], ...others.slice(at)];
}

/** An option that shares its rank first leaves it, and passes nobody else. */
export function moveUp(ranks: Ranks, id: string): Ranks {
  const rank = rankOf(ranks, id);
  return moveTo(ranks, id, ranks[rank].length > 1 ? rank : rank - 1);
}

export const moveDown = (ranks: Ranks, id: string): Ranks => moveTo(ranks, id, rankOf(ranks, id) + 1);

/** Joins the option's rank to the one above, or splits it there. No option changes its place in the list. */
export function toggleEqual(ranks: Ranks, id: string): Ranks {
  const rank = rankOf(ranks, id);
  const [ids, after] = [ranks[rank], ranks.slice(rank + 1)];
  const at = ids.indexOf(id);
  if (at > 0) return [...ranks.slice(0, rank), ids.slice(0, at), ids.slice(at), ...after];
  return rank === 0 ? ranks : [...ranks.slice(0, rank - 1), [...ranks[rank - 1], ...ids], ...after];
}

export const answerOf = (ranks: Ranks): Answer => (ranks.some(({ length }) => length > 1) ? { ranks } : ranks.flat());
