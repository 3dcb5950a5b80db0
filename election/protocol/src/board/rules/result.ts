import * as z from "zod/mini";
import { divide, sumMod } from "@ostrakon/crypto-lib";
import { canonicalJson } from "../../canonical.js";
import { countsShape, type Counts } from "../../choices.js";
import { combine, decryptionClaim } from "../../guardians/decryption.js";
import { demand } from "../../refusal.js";
import { schemeOf } from "../../schemes/schemes.js";
import { manyOf, parse } from "../../shapes.js";
import { Intake, proofShape, writeProof } from "../../values.js";
import type { ElectionState, Round } from "../state.js";
import { demandPhase, electionOf, type Rule, type Tools } from "./rule.js";

const resultShape = z.strictObject({
  counts: countsShape,
  /** For each target, the guardians' joint proof of its decryption. */
  proofs: manyOf(proofShape, "proofs"),
});
type Result = z.infer<typeof resultShape>;

/** The round, if all of its quorum has responded and there is no result yet. */
export const finishedRound = ({ phase, round }: ElectionState): Round | undefined =>
  phase === "closed" && round && round.responses.size === round.quorum.length ? round : undefined;

/** The result that follows from a finished round. It takes no secret, so box and verifier both work it out. */
export async function deriveResult(tools: Tools, state: ElectionState, round: Round): Promise<Result> {
  const election = electionOf(state);
  const { group, manifest } = election;
  const targets = await tools.targets();
  const combined = await combine(tools.engine, election, targets, round.partials);
  const obligations = combined.map(({ M, challenge }, t) => {
    const response = sumMod(
      Array.from(round.responses.values(), (own) => own[t]),
      group.q,
    );
    const claim = decryptionClaim(election, targets[t], M);
    return { claim, proof: [{ challenge, responses: [response] }], what: "that the sums were decrypted correctly" };
  });
  await new Intake(group, "The quorum").prove(tools.engine, obligations);
  const plaintexts = combined.map(({ M }, t) => divide(group, targets[t].beta, M));
  const weight = state.voters.reduce((sum, voter) => sum + (voter.ballot ? voter.weight : 0), 0);
  return {
    counts: await schemeOf(manifest).count(election, plaintexts, weight),
    proofs: obligations.map(({ proof }) => writeProof(group, proof)),
  };
}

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
    },
  };
};
