/** What the rules of secrecy would do to an election with these voters, while the officer can still change either. */
import { countRights, type Draft, type InputProblem, type ListedVoter } from "@ostrakon/office";
import { disclosuresOf, findEndangeredContests, type Contest } from "@ostrakon/protocol";

const MAX_NAMED = 8;

const nameSome = (contests: readonly Contest[]): { names: string[]; more: number } => ({
  names: contests.slice(0, MAX_NAMED).map(({ id }) => id),
  more: Math.max(0, contests.length - MAX_NAMED),
});

export function findRollWarnings(draft: Draft, listed: Iterable<ListedVoter>): InputProblem[] {
  const voters = countRights(listed);
  if (voters.length === 0) return [];
  const isMotion = ({ type }: Contest): boolean => type === "yes-no";
  const refused = findEndangeredContests(draft, voters);
  // A motion is safe from refusal because it can give its outcome. Taken as a plain contest, it shows whether it may have to.
  const motions = draft.contests.filter((contest) => isMotion(contest) && !refused.includes(contest));
  const uncovered = findEndangeredContests(
    { ...draft, contests: motions.map((motion) => ({ ...motion, type: undefined })) },
    voters,
  );
  const small = disclosuresOf({ ...draft, weightedTotals: "always" }, voters, voters).flatMap(
    ({ contest, withheld }) => (withheld ? contest : []),
  );
  const warnings = [
    { code: "roll-bars-opening", params: nameSome(refused.filter((contest) => !isMotion(contest))) },
    { code: "roll-too-heavy", params: nameSome(refused.filter(isMotion)) },
    {
      code: "roll-hides-counts",
      params: nameSome(uncovered.filter(({ id }) => !small.some((each) => each.id === id))),
    },
    { code: "roll-too-small", params: { ...nameSome(small), minimum: draft.minimumBallots } },
  ] as const;
  return warnings.filter(({ params }) => params.names.length > 0);
}
