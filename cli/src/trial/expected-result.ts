/** What a rehearsal's count should publish, worked out from the simulated voters' choices in the clear. */
import { disclosuresOf, fieldOf, outcomeOf, tallyOf } from "@ostrakon/protocol";
import type { Contest, Details, Findings, Manifest2 } from "@ostrakon/protocol";
import type { CastBallot, SimulatedElection } from "@ostrakon/simulation";
import { expectedDetailsOf } from "./expected-details.js";

type Published = Required<Pick<Findings, "counts" | "withheld" | "accepted" | "details">>;

/** `chosen` has the counts that the `ballots` make in every contest, and the published lot, which nobody could foresee. */
export function expectedResultOf(
  simulated: Pick<SimulatedElection, "manifest" | "voters" | "merges">,
  ballots: readonly CastBallot[],
  chosen: Findings,
): Published {
  const manifest = simulated.manifest as Manifest2;
  const voted = ballots.map(({ voter }) => voter);
  const disclosures = disclosuresOf(manifest, simulated.voters, voted);
  const shown = disclosures.filter(({ withheld }) => !withheld);
  const motions = disclosures.filter(({ outcomeRows }) => outcomeRows);
  function detailsOf(contest: Contest): [string, Details][] {
    const { id } = contest;
    const own = ballots.filter(({ choices }) => Object.hasOwn(choices, id));
    const answers = own.map(({ voter: { weight }, choices }) => ({ answer: choices[id], weight }));
    const merge = simulated.merges.find((each) => each.contest === id);
    const details = expectedDetailsOf(contest, answers, fieldOf(contest, [], chosen.lot), merge);
    return details ? [[id, tallyOf(manifest, contest) === "shuffled" ? { ...details, invalid: 0 } : details]] : [];
  }
  return {
    counts: Object.fromEntries(shown.map(({ contest: { id } }) => [id, chosen.counts[id]])),
    withheld: Object.fromEntries(
      disclosures.flatMap(({ contest, withheld }) => (withheld ? [[contest.id, withheld]] : [])),
    ),
    accepted: Object.fromEntries(
      motions.map(({ contest }) => [contest.id, outcomeOf(manifest, contest, chosen).verdict === "accepted"]),
    ),
    details: Object.fromEntries(shown.flatMap(({ contest }) => detailsOf(contest))),
  };
}
