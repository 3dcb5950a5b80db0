import { range, type Context } from "@ostrakon/crypto-lib";
import {
  contestsOf,
  countsFrom,
  gradesIn,
  ranksIn,
  type Answer,
  type Choices,
  type Contest,
  type Counts,
} from "@ostrakon/protocol";
import { drawChoices } from "./draws.js";
import type { SimulatedElection, SimulatedVoter } from "./election.js";

export interface CastBallot {
  readonly voter: SimulatedVoter;
  readonly choices: Choices;
}

/** What an answer adds to the counts of its contest, by option id. */
function votesIn({ type, method }: Contest, answer: Answer): Iterable<readonly [string, number]> {
  if (type === "score") return gradesIn(answer);
  const ids = ranksIn(answer).flat();
  return (type === "ranked" && method !== "schulze" ? ids.slice(0, 1) : ids).map((id) => [id, 1]);
}

/** Has the first `ballots` voters vote at random, a few at a time. Resolves to the counts that their choices make. */
export async function castRandomBallots(
  { engine, random }: Context,
  simulated: SimulatedElection,
  ballots: number,
  onProgress?: (done: number, total: number, cast: CastBallot) => void,
): Promise<Counts> {
  const { manifest } = simulated;
  const expected = countsFrom(manifest.contests, () => 0);
  const queue = simulated.voters.slice(0, ballots).values();
  let done = 0;
  await Promise.all(
    range(Math.min(2 * engine.threads + 1, 8)).map(async () => {
      for (const voter of queue) {
        const contests = contestsOf(manifest, voter.group);
        const choices = drawChoices(random, contests);
        await simulated.vote(voter, choices);
        for (const contest of contests)
          for (const [option, votes] of votesIn(contest, choices[contest.id]))
            expected[contest.id][option] += votes * voter.weight;
        done++;
        onProgress?.(done, ballots, { voter, choices });
      }
    }),
  );
  return expected;
}
