import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { cutAtEqualRanks, cutsOf, firstAmong, flagsOf, type Papers } from "./papers.js";
import { compare, keyOf, type Move, moveAmong, nextHistory, type Stage, sumOf, without, workOfRound } from "./stage.js";

/** The most options from the bottom that have fewer votes together than the next one has alone. */
function cannotCatchUp(continuing: readonly number[], totals: readonly bigint[]): number[] {
  const rising = continuing.toSorted((a, b) => compare(totals[a], totals[b]));
  let [together, count] = [0n, 0];
  for (const [below, option] of rising.entries()) {
    if (together < totals[option]) count = below;
    together += totals[option];
  }
  return rising.slice(0, count).sort((a, b) => a - b);
}

/** The first round of an instant run-off (docs/methods.md, "Instant run-off"). */
export function startInstantRunoff(field: Field, running: readonly number[], cast: Papers): Steps<Stage> {
  const { options } = field;

  function* stageOf(
    continuing: readonly number[],
    uncut: Papers,
    earlier: readonly number[],
    isWide: boolean,
  ): Steps<Stage> {
    yield workOfRound(field, cast);
    const papers = cutAtEqualRanks(uncut, continuing);
    const flags = flagsOf(options, continuing);
    const sums = new Float64Array(options);
    for (const paper of papers.all) {
      const option = firstAmong(paper, flags);
      if (option >= 0) sums[option] += paper.weight;
    }
    const totals = Array.from(sums, BigInt);
    const quota = sumOf(totals) / 2n + 1n;
    const elected = continuing.filter((option) => totals[option] >= quota);
    const history = isWide ? earlier.map(() => 0) : nextHistory(earlier, continuing, totals);

    let move: Move | undefined;
    if (elected.length === 0 && continuing.length > 1) {
      const batch = cannotCatchUp(continuing, totals);
      if (batch.length > 0) move = { kind: "excluded", ways: [batch], level: [] };
      else move = moveAmong("excluded", continuing, totals, { history });
    }
    const remaining = move || elected.length > 0 ? [] : continuing;
    const standing = { winners: [...elected, ...remaining], continuing: move ? continuing : [] };
    return {
      ...standing,
      ...{ totals, votes: totals, quota, elected, remaining, move, papers },
      valueOf: () => 1,
      next: (excluded, wide) => stageOf(without(continuing, excluded), papers, history, wide),
      key: () => keyOf(standing, move, history, cutsOf(papers)),
    };
  }
  return stageOf(running, cast, Array<number>(options).fill(0), false);
}
