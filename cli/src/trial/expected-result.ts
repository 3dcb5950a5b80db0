/** What a rehearsal's count should publish, worked out from the simulated voters' choices in the clear. */
import { disclosuresOf, outcomeOf, type Findings, type Manifest2 } from "@ostrakon/protocol";
import type { SimulatedVoter } from "@ostrakon/simulation";

type Published = Required<Pick<Findings, "counts" | "withheld" | "accepted">>;

/** The first `ballots` of the `roll` have voted, and `chosen` has the counts of every contest. */
export function expectedResultOf(
  manifest: Manifest2,
  roll: readonly SimulatedVoter[],
  ballots: number,
  chosen: Findings,
): Published {
  const disclosures = disclosuresOf(manifest, roll, roll.slice(0, ballots));
  const shown = disclosures.filter(({ withheld }) => !withheld);
  const motions = disclosures.filter(({ outcomeRows }) => outcomeRows);
  return {
    counts: Object.fromEntries(shown.map(({ contest: { id } }) => [id, chosen.counts[id]])),
    withheld: Object.fromEntries(
      disclosures.flatMap(({ contest, withheld }) => (withheld ? [[contest.id, withheld]] : [])),
    ),
    accepted: Object.fromEntries(
      motions.map(({ contest }) => [contest.id, outcomeOf(manifest, contest, chosen).verdict === "accepted"]),
    ),
  };
}
