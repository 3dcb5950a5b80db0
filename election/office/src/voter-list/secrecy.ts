/** Where the published result could show how somebody voted, however well the ballots are encrypted. */
import { traitsOf, type Manifest } from "@ostrakon/protocol";
import { abridge, noteOn, problem, type Note } from "../file-problem.js";
import type { ListedVoter } from "./list.js";
import { countBy } from "./table.js";

/** A group is small if it has fewer voters than this. */
const SMALL_GROUP = 10;
/** A weight is rare if at most this many voters have it. */
const RARE_WEIGHT_HOLDERS = 2;

export function findSecrecyNotes(
  voters: readonly ListedVoter[],
  { voterGroups, scheme }: Pick<Manifest, "voterGroups" | "scheme">,
): Note[] {
  const sizes = countBy(voters, ({ group }) => group);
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
  const weights = countBy(voters, ({ weight }) => weight);
  const rare = weights.size > 1 ? voters.filter(({ weight }) => (weights.get(weight) ?? 0) <= RARE_WEIGHT_HOLDERS) : [];
  return [...groupNotes, ...noteOn(rare, "rare-weights", abridge([...new Set(rare.map(({ weight }) => weight))]))];
}
