/** The group of an election whose file names none. */
import { groups } from "@ostrakon/crypto-lib";
import { inspectManifest, isShuffled, tallyOf, type Contest, type Manifest2 } from "@ostrakon/protocol";
import { manifestOf, PLACEHOLDERS, type Draft } from "./draft.js";

/** Only work in a modular group can be outsourced, and ElectionGuard's can hold nothing that is to be shuffled. */
export function defaultGroup(isMixed: boolean, hasExpServers: boolean, contests: readonly Contest[]): Draft["group"] {
  if (isMixed) return "ffdhe3072";
  if (!hasExpServers) return "ristretto255";
  const summed = { scheme: "homomorphic", group: "electionguard4096" } as const;
  return contests.some((contest) => isShuffled(summed, contest)) ? "ffdhe3072" : summed.group;
}

/** Whether it lists exp-servers that could never help. */
export const hasIdleExpServers = ({ group, expServers }: Pick<Draft, "group" | "expServers">): boolean =>
  expServers.length > 0 && groups[group].kind !== "modular";

/**
 * The draft in the group of the team that `manifest` names, or unchanged if that group cannot serve it. Without this, a
 * corrected title would cost a team in another group than the default its key ceremony.
 */
export function inGroupOfTeam({ group }: Manifest2, draft: Draft): Draft {
  const moved = { ...draft, group };
  // `election check` has told the officer which contests publish only their sums.
  if (draft.contests.some((contest) => tallyOf(draft, contest) === "sums" && tallyOf(moved, contest) !== "sums"))
    return draft;
  return !hasIdleExpServers(moved) && "value" in inspectManifest(manifestOf(moved, PLACEHOLDERS)) ? moved : draft;
}
