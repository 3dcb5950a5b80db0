/** Where the published result could show how somebody voted, however well the ballots are encrypted. */
import { counted } from "@ostrakon/intl";
import type { Manifest } from "@ostrakon/protocol";
import type { ListedVoter } from "./list.js";
import { listed, noteOn, quoted } from "./wording.js";

const SMALL_GROUP = 10;
const RARE_WEIGHT = 2;

function countsOf<Key>(voters: readonly ListedVoter[], keyOf: (voter: ListedVoter) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of voters.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export function secrecyNotes(
  voters: readonly ListedVoter[],
  { voterGroups, scheme }: Pick<Manifest, "voterGroups" | "scheme">,
): string[] {
  const sizes = countsOf(voters, ({ group }) => group);
  const electorates = new Map<string, number>();
  for (const { id, contests } of voterGroups) {
    for (const contest of contests) electorates.set(contest, (electorates.get(contest) ?? 0) + (sizes.get(id) ?? 0));
  }
  const groupNotes = voterGroups.flatMap(({ id, contests }) => {
    const size = sizes.get(id) ?? 0;
    if (size === 0) return voterGroups.length > 1 ? [`No voter is in the group ${quoted(id)}.`] : [];
    if (size >= SMALL_GROUP) return [];
    const subject = voterGroups.length > 1 ? `The group ${quoted(id)}` : "The election";
    const few = `${subject} has only ${counted(size, "voter")}`;
    if (scheme !== "homomorphic") return [`${few}, whose ballots are decrypted together. That could give a vote away.`];
    const own = contests.filter((contest) => (electorates.get(contest) ?? 0) < SMALL_GROUP);
    return own.length > 0 ? [`${few}, so the result of ${listed(own.map(quoted))} could give a vote away.`] : [];
  });
  const weights = countsOf(voters, ({ weight }) => weight);
  const rare = weights.size > 1 ? voters.filter(({ weight }) => (weights.get(weight) ?? 0) <= RARE_WEIGHT) : [];
  const values = listed([...new Set(rare.map(({ weight }) => weight))]);
  const warning = `A weight that only one or two voters have (${values}) can show in the sums, and give a vote away`;
  return [...groupNotes, ...noteOn(rare, warning)];
}
