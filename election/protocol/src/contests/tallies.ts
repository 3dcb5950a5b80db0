/** Which contests are summed, and which are shuffled. */
import { groups, isSafePrime } from "@ostrakon/crypto-lib";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { traitsOf, type TallyName } from "../schemes/traits.js";

type Rules = Pick<Manifest, "scheme" | "group">;

/**
 * Schulze's method is summed up to this many options. Its proofs grow with the cube of that number, and in a safe-prime
 * group each is at least eight times as large as elsewhere.
 */
export const mostSummedRanksOf = ({ group }: Pick<Rules, "group">): number => (isSafePrime(groups[group]) ? 6 : 10);

/** How the contest's votes are counted. Shuffled votes are published, and a long ranking can identify its voter. */
export function tallyOf(rules: Rules, { type, method, options, writeIns }: Contest): TallyName {
  if (type === "ranked")
    return method === "schulze" && options.length <= mostSummedRanksOf(rules) ? "sums" : "shuffled";
  // In a published vote, a rare name would mark the choices beside it.
  return type === "score" || writeIns ? "sums" : traitsOf(rules).tally;
}

/** Whether the record can hold votes in the clear. */
export const publishesVotes = (manifest: Rules & Pick<Manifest, "contests">): boolean =>
  traitsOf(manifest).tally === "shuffled" || manifest.contests.some((each) => tallyOf(manifest, each) === "shuffled");

/** Whether the guardians shuffle anything of the contest: its votes, or the names that are written in. */
export const isShuffled = (rules: Rules, contest: Contest): boolean =>
  tallyOf(rules, contest) === "shuffled" || contest.writeIns !== undefined;
