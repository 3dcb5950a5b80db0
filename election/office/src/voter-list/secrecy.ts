/** Where the published result could show how somebody voted, however well the ballots are encrypted. */
import { traitsOf, type Manifest } from "@ostrakon/protocol";
import { abridge, noteOn, problem, type Note } from "../file-problem.js";
import type { Headcount } from "../headcounts.js";
import type { ListedVoter } from "./list.js";

/** A group is small if it has fewer voters than this. */
const SMALL_GROUP = 10;
/** A weight is rare if at most this many voters have it. */
const RARE_WEIGHT_HOLDERS = 2;

function sumBy<Key>(headcounts: readonly Headcount[], keyOf: (each: Headcount) => Key): Map<Key, number> {
  const sums = new Map<Key, number>();
  for (const each of headcounts) sums.set(keyOf(each), each.count + (sums.get(keyOf(each)) ?? 0));
  return sums;
}

function noteRareWeights(voters: Iterable<ListedVoter>, weights: ReadonlyMap<number, number>): Note[] {
  const isRare = (holders = 0): boolean => holders <= RARE_WEIGHT_HOLDERS;
  if (weights.size < 2 || ![...weights.values()].some(isRare)) return [];
  const [lines, rare] = [[] as number[], new Set<number>()];
  for (const { line, weight } of voters) {
    if (!isRare(weights.get(weight))) continue;
    lines.push(line);
    rare.add(weight);
  }
  return noteOn(lines, "rare-weights", abridge([...rare]));
}

/** `headcounts` are those of the `voters`. */
export function findSecrecyNotes(
  voters: Iterable<ListedVoter>,
  headcounts: readonly Headcount[],
  { voterGroups, scheme }: Pick<Manifest, "voterGroups" | "scheme">,
): Note[] {
  const sizes = sumBy(headcounts, ({ group }) => group);
  const electorates = new Map<string, number>();
  for (const { id, contests } of voterGroups) {
    for (const contest of contests) electorates.set(contest, (electorates.get(contest) ?? 0) + (sizes.get(id) ?? 0));
  }
  const groupNotes = voterGroups.flatMap(({ id, contests }) => {
    const size = sizes.get(id) ?? 0;
    if (size === 0) return voterGroups.length > 1 ? [problem("empty-group", { group: id })] : [];
    if (size >= SMALL_GROUP) return [];
    const params = { group: voterGroups.length > 1 ? id : undefined, count: size };
    if (traitsOf({ scheme }).tally === "shuffled") return [problem("few-voters-shuffled", params)];
    const exposed = contests.filter((contest) => (electorates.get(contest) ?? 0) < SMALL_GROUP);
    return exposed.length > 0 ? [problem("few-voters-in-contest", { ...params, ...abridge(exposed) })] : [];
  });
  const weights = sumBy(headcounts, ({ weight }) => weight);
  return [...groupNotes, ...noteRareWeights(voters, weights)];
}
