import * as z from "zod/mini";
import { allOf, chunks, claimOf, elementBytes, equalLogs, hashTranscript, publicProducts } from "@ostrakon/crypto-lib";
import { weightsFrom } from "@ostrakon/crypto-lib";
import type { Claim, Engine } from "@ostrakon/crypto-lib";
import type { Step } from "../../../board/step.js";
import { demandBasis, demandInRound, type Round } from "../round.js";
import { exactly, hex32, manyOf, parse, whole } from "../../../encoding/shapes.js";
import { computeShareKeys } from "../../../ceremony/keys.js";
import { lagrange } from "../../../ceremony/lagrange.js";
import { demand } from "../../../refusal.js";
import { voteKey } from "../../../schemes/mixed/content.js";
import { proofShape, readProof, UntrustedElements } from "../../../values.js";
import { decryptedBy, nextShuffleOf, rowCount, shuffledRows, type ShuffledRound } from "./mix.js";

/** For the rows from `from` on: each row's alpha to the guardian's weighted share of each key. */
export interface Factors {
  readonly guardian: number;
  readonly from: number;
  readonly alphas: readonly bigint[];
  readonly factors: readonly (readonly bigint[])[];
}

/**
 * One Chaum-Pedersen proof for each key covers all the rows. It is about their product, with weights that are derived from
 * the factors. The caller must check that the factors are members of the group.
 */
export async function computeFactorsClaim(
  engine: Engine,
  round: Pick<Round, "id" | "quorum" | "election" | "guardianKeys">,
  { guardian, from, alphas, factors }: Factors,
): Promise<Claim<bigint>> {
  const { election } = round;
  const { group, parts } = voteKey(election);
  const columns = [alphas, ...parts.map((_, j) => factors.map((row) => row[j]))];
  const bytes = columns.map((column) => column.map((element) => elementBytes(group, element)));
  const digest = hashTranscript(["ostrakon decryption 1", election.HE, round.id, guardian, from, bytes]);
  const weights = weightsFrom(digest, factors.length);
  const shareKeys = await computeShareKeys(engine, election, round.guardianKeys, guardian);
  const exponent = lagrange(group.q, round.quorum, guardian);
  const [A, ...rest] = await publicProducts(engine, group, [
    ...columns.map((column) => column.map((base, i) => ({ base, exponent: weights[i] }))),
    ...shareKeys.map((base) => [{ base: base as bigint, exponent }]),
  ]);
  const [F, weightedKeys] = chunks(rest, parts.length);
  return claimOf(group, [allOf(...parts.map((_, j) => equalLogs(group.g, weightedKeys[j], A, F[j])))], digest);
}

export function examineDecryption(round: ShuffledRound, json: unknown): Step {
  const { group, parts } = voteKey(round.election);
  const row = exactly(parts.length, z.string(), "elements");
  const shape = z.strictObject({
    guardian: whole(1),
    round: hex32,
    basis: hex32,
    from: whole(0),
    factors: manyOf(row, "rows of factors"),
    proof: proofShape,
  });
  const body = parse(shape, json, "A guardian's decryption");
  const { guardian, from } = body;
  const owner = `Guardian ${guardian}'s decryption`;
  demandInRound(round, body);
  demand(!nextShuffleOf(round), "out-of-turn", "Not all of the quorum has shuffled.");
  demandBasis(body, round.mix.basis);
  demand(from === decryptedBy(round, guardian), "out-of-turn", `${owner} does not go on where its last part ended.`);
  const fits = body.factors.length > 0 && from + body.factors.length <= rowCount(round);
  demand(fits, "malformed", `${owner} has no rows, or more than there are ballots.`);
  const intake = new UntrustedElements(group, owner);
  const factors = body.factors.map((own) => own.map(intake.element));
  const proof = readProof(group, body.proof, owner);
  return {
    async verify({ engine }) {
      const rows = shuffledRows(round).slice(from, from + factors.length);
      const alphas = rows.map(({ alpha }) => alpha);
      const claim = await computeFactorsClaim(engine, round, { guardian, from, alphas, factors });
      await intake.verify(engine, [{ claim, proof, what: "that it was made with the guardian's share of the key" }]);
    },
    apply() {
      round.mix.factors.set(guardian, [...(round.mix.factors.get(guardian) ?? []), ...factors]);
    },
  };
}
