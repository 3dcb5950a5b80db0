/** Telling the officer in time what will never be decrypted (docs/counting.md, "What is withheld"). */
import { disclosuresOf, findEndangeredContests, type Withheld } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";
import { OfficeError, problemOf, type OfficeProblem } from "./office-error.js";
import { eligibleOf, type Rights } from "./places.js";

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
export function demandCountable({ manifest, signer }: OfficeContext, roll: readonly Rights[]): void {
  if (manifest.format === 1) return;
  const contests = findEndangeredContests(manifest, roll).map(({ id }) => id);
  if (contests.length === 0) return;
  throw new OfficeError(signer.fingerprint ? "change-reveals-votes" : "weights-reveal-votes", { contests });
}

/** The same for an open election's roll, once these voters have joined it and the one numbered `leaving` has left. */
export function demandCountableAfter(context: OfficeContext, joining: readonly Rights[], leaving?: number): void {
  if (!context.signer.fingerprint || (joining.length === 0 && !leaving)) return;
  demandCountable(context, [...eligibleOf(context.signer).filter(({ number }) => number !== leaving), ...joining]);
}

/** Warns of each contest that would be withheld even if all its voters voted. */
export function warnOfSmallRolls({ manifest, warn }: OfficeContext, roll: readonly Rights[]): void {
  if (manifest.format === 1) return;
  const minimum = manifest.minimumBallots;
  for (const { contest, ballots, withheld } of disclosuresOf({ ...manifest, weightedTotals: "always" }, roll, roll))
    if (withheld) warn(problemOf("roll-below-minimum", { contest: contest.id, voters: ballots, minimum }));
}

/** The box's turnout is not signed, so this is only a forecast. */
export async function fetchWithholdings({ manifest, box, signer }: OfficeContext): Promise<Withholding[]> {
  if (manifest.format === 1) return [];
  const numbers = new Set((await box.turnout(manifest.id)).voted);
  const roll = eligibleOf(signer);
  const voted = roll.filter(({ number }) => numbers.has(number));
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
