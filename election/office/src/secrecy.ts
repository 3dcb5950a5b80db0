/** Telling the officer in time what will never be decrypted (docs/counting.md, "What is withheld"). */
import { disclosuresOf, findEndangeredContests, type Withheld } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";
import type { Headcount } from "./headcounts.js";
import type { Member } from "./members.js";
import { OfficeError, problemOf, type OfficeProblem } from "./office-error.js";

/** A contest that would have no counts if the voting ended now. */
export interface Withholding {
  readonly contest: string;
  readonly reason: Withheld[string];
  /** How many ballots count in it. */
  readonly ballots: number;
  /** Whether the count would still say if the motion is accepted. */
  readonly givesOutcome: boolean;
}

/** Refuses a roll with which a contest might get no result at all. */
export function demandCountable({ manifest, signer }: OfficeContext, roll: readonly Headcount[]): void {
  if (manifest.format === 1) return;
  const contests = findEndangeredContests(manifest, roll).map(({ id }) => id);
  if (contests.length === 0) return;
  throw new OfficeError(signer.fingerprint ? "change-reveals-votes" : "weights-reveal-votes", { contests });
}

/** The roll once these voters have joined it, and the member `leaving` has left it. */
export async function readRollAfter(
  { store }: OfficeContext,
  joining: readonly Headcount[],
  leaving?: Member,
): Promise<Headcount[]> {
  const { group, weight } = leaving?.listed ?? {};
  const staying = (await store.countEligible()).map((each) =>
    each.group === group && each.weight === weight ? { ...each, count: each.count - 1 } : each,
  );
  return [...staying.filter(({ count }) => count > 0), ...joining];
}

/** Warns of each contest that would be withheld even if all its voters voted. */
export function warnOfSmallRolls({ manifest, warn }: OfficeContext, roll: readonly Headcount[]): void {
  if (manifest.format === 1) return;
  const minimum = manifest.minimumBallots;
  for (const { contest, ballots, withheld } of disclosuresOf({ ...manifest, weightedTotals: "always" }, roll, roll))
    if (withheld) warn(problemOf("roll-below-minimum", { contest: contest.id, voters: ballots, minimum }));
}

/** Whatever the box says, these are voters of the office's own roll. */
async function fetchVoted({ manifest, box }: OfficeContext, roll: readonly Headcount[]): Promise<Headcount[]> {
  const nameOf = ({ weight, group }: Headcount): string => `${weight} ${group}`;
  const cast = new Map((await box.weights(manifest.id)).voted.map((each) => [nameOf(each), each.count]));
  return roll
    .map((each) => ({ ...each, count: Math.min(each.count, cast.get(nameOf(each)) ?? 0) }))
    .filter(({ count }) => count > 0);
}

/** The box's turnout is not signed, so this is only a forecast. */
export async function fetchWithholdings(context: OfficeContext): Promise<Withholding[]> {
  const { manifest, store } = context;
  if (manifest.format === 1) return [];
  const roll = await store.countEligible();
  const voted = await fetchVoted(context, roll);
  return disclosuresOf(manifest, roll, voted).flatMap(({ contest, withheld: reason, ballots, outcomeRows }) =>
    reason ? { contest: contest.id, reason, ballots, givesOutcome: outcomeRows !== undefined } : [],
  );
}

export const problemOfWithholding = (
  { contest, reason, ballots, givesOutcome }: Withholding,
  minimum: number,
): OfficeProblem =>
  reason === "weights"
    ? problemOf("withheld-for-weights", { contest, givesOutcome })
    : problemOf("withheld-for-turnout", { contest, ballots, minimum });
