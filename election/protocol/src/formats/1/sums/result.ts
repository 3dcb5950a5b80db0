import { divide, regroup, smallLogarithms, sumMod } from "@ostrakon/crypto-lib";
import type { ProofContext } from "../../../board/step.js";
import { countsFrom } from "../../../choices.js";
import { demand } from "../../../refusal.js";
import { UntrustedElements, writeProof } from "../../../values.js";
import type { Result } from "../../../tally/result-body.js";
import { combineRound, decryptionClaim } from "./decryption.js";
import type { SumsRound } from "./round.js";
import { computeSums } from "../../../tally/encrypted-sums.js";

/** Each sum decrypts to K to the power of its option's count. */
export async function countSums(tools: ProofContext, round: SumsRound): Promise<Result> {
  const { election } = round;
  const { group, keys, manifest } = election;
  const sums = await computeSums(tools);
  const combined = await combineRound(tools.engine, round, sums);
  const obligations = combined.map(({ M, challenge }, t) => {
    const response = sumMod(
      Array.from(round.responses.values(), (own) => own[t]),
      group.q,
    );
    const claim = decryptionClaim(election, sums[t], M);
    return { claim, proof: [{ challenge, responses: [response] }], what: "that the sums were decrypted correctly" };
  });
  await new UntrustedElements(group, "The quorum").verify(tools.engine, obligations);

  const plaintexts = combined.map(({ M }, t) => divide(group, sums[t].beta, M));
  const byContest = regroup(
    await smallLogarithms(group, keys[0], plaintexts, round.castWeight),
    manifest.contests.map(({ options }) => options),
  );
  const counts = countsFrom(manifest.contests, (i, j) => {
    const votes = byContest[i][j];
    demand(votes !== undefined, "wrong-result", "A sum does not decrypt to a possible count.");
    return votes;
  });
  return { counts, proofs: obligations.map(({ proof }) => writeProof(group, proof)) };
}
