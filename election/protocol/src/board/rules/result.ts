import * as z from "zod/mini";
import { canonicalJson } from "../../canonical.js";
import { countsShape, type Counts } from "../../choices.js";
import { demand } from "../../refusal.js";
import { parse, whole } from "../../shapes.js";
import { tallyOf } from "../../tally/tallies.js";
import type { Result } from "../../tally/tally.js";
import type { ElectionState, Round } from "../state.js";
import { demandPhase, type Rule, type Tools } from "./rule.js";

/** All of it is held against what the round gives. */
const resultShape = z.object({ counts: countsShape, invalid: z.optional(whole(0)) });

/** The round, if its quorum has said everything and there is no result yet. */
export function finishedRound({ phase, round, setup }: ElectionState): Round | undefined {
  return phase === "closed" && round && tallyOf(setup.manifest).isFinished(round) ? round : undefined;
}

/** The result that follows from a finished round. It takes no secret, so box and verifier both work it out. */
export const deriveResult = (tools: Tools, state: ElectionState, round: Round): Promise<Result> =>
  tallyOf(state.setup.manifest).result(tools, state, round);

function demandSameCounts(stated: Counts, actual: Counts): void {
  for (const [contest, options] of Object.entries(actual)) {
    for (const [option, votes] of Object.entries(options)) {
      const same = Object.hasOwn(stated, contest) && stated[contest][option] === votes;
      demand(same, "wrong-result", `The count of "${option}" in "${contest}" is wrong: the ballots give ${votes}.`);
    }
  }
}

export const result: Rule = (state, json) => {
  const stated = parse(resultShape, json, "The result");
  demandPhase(state, "closed");
  const round = finishedRound(state);
  demand(round, "out-of-turn", "No quorum has finished decrypting.");
  return {
    async prove(tools) {
      const actual = await deriveResult(tools, state, round);
      demandSameCounts(stated.counts, actual.counts);
      demand(
        canonicalJson(json) === canonicalJson(actual),
        "wrong-result",
        "The result is not what the guardians proved.",
      );
    },
    apply() {
      state.phase = "counted";
      state.counts = stated.counts;
      state.invalid = stated.invalid;
    },
  };
};
