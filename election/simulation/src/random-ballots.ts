import { range, type Context } from "@ostrakon/crypto-lib";
import { contestsOf, countsFrom, selectedIn, type Counts } from "@ostrakon/protocol";
import { drawChoices } from "./draws.js";
import type { SimulatedElection } from "./election.js";

/** Has the first `ballots` voters vote at random, a few at a time. Resolves to the counts that their choices make. */
export async function castRandomBallots(
  { engine, random }: Context,
  simulated: SimulatedElection,
  ballots: number,
  onProgress?: (done: number, total: number) => void,
): Promise<Counts> {
  const { manifest } = simulated;
  const expected = countsFrom(manifest.contests, () => 0);
  const queue = simulated.voters.slice(0, ballots).values();
  let done = 0;
  await Promise.all(
    range(Math.min(2 * engine.threads + 1, 8)).map(async () => {
      for (const voter of queue) {
        const choices = drawChoices(random, contestsOf(manifest, voter.group));
        await simulated.vote(voter, choices);
        for (const [contest, options] of Object.entries(choices))
          for (const option of selectedIn(options)) expected[contest][option] += voter.weight;
        done++;
        onProgress?.(done, ballots);
      }
    }),
  );
  return expected;
}
