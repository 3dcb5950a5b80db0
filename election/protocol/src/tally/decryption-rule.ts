/** A guardian's factors for some of the rows, with one Chaum-Pedersen proof for each key. */
import * as z from "zod/mini";
import { allOf, chunks, claimOf, equalLogs, hashTranscript, publicProducts, range } from "@ostrakon/crypto-lib";
import { weightsFrom, type Claim, type Engine } from "@ostrakon/crypto-lib";
import type { Step } from "../board/step.js";
import { computeShareKeys, type GuardianKey } from "../ceremony/keys.js";
import type { Election, Element } from "../election.js";
import { hex32, manyOf, parse, whole } from "../encoding/shapes.js";
import { bytesOf } from "../hashes.js";
import { demand } from "../refusal.js";
import { proofShape, readProof, UntrustedElements } from "../values.js";
import { decryptionBasisOf, demandAttester, isFinished, mayDecrypt, rowsDecryptedBy } from "./count-state.js";
import type { CountState } from "./count-state.js";
import { readRowsToDecrypt } from "./inputs.js";

/** For the rows from `from` on: each row's alpha to the guardian's share of each key that the row has a beta for. */
export interface Factors {
  readonly guardian: number;
  readonly basis: string;
  readonly from: number;
  readonly alphas: readonly Element[];
  readonly factors: readonly (readonly Element[])[];
}

/** The proofs are about the rows' product, with weights that follow from the factors. Those must be tested as members. */
export async function computeFactorsClaim(
  engine: Engine,
  election: Election,
  guardianKeys: readonly GuardianKey[],
  { guardian, basis, from, alphas, factors }: Factors,
): Promise<Claim<Element>> {
  const { group, HE } = election;
  const rows = alphas.map((alpha, i) => bytesOf(group, [alpha, ...factors[i]]));
  const digest = hashTranscript(["ostrakon decryption 2", HE, basis, guardian, from, rows]);
  const weights = weightsFrom(digest, rows.length);
  const keys = range(factors.reduce((most, { length }) => Math.max(most, length), 0));
  const weighted = (j: number, baseOf: (i: number) => Element) =>
    factors.flatMap((own, i) => (j < own.length ? { base: baseOf(i), exponent: weights[i] } : []));
  const products = keys.flatMap((j) => [weighted(j, (i) => alphas[i]), weighted(j, (i) => factors[i][j])]);
  const shareKeys = await computeShareKeys(engine, election, guardianKeys, guardian);
  const equations = chunks(await publicProducts(engine, group, products), 2).map(([A, F], j) =>
    equalLogs(group.g, shareKeys[j], A, F),
  );
  return claimOf(group, [allOf(...equations)], digest);
}

const shape = z.strictObject({
  guardian: whole(1),
  board: hex32,
  basis: hex32,
  from: whole(0),
  factors: manyOf(manyOf(z.string(), "elements"), "rows of factors"),
  proof: proofShape,
});

/** Undefined past the last row. */
function widthAt({ sections }: CountState, row: number): number | undefined {
  let end = 0;
  return sections.find(({ size }) => row < (end += size))?.width;
}

export function examineDecryption(count: CountState, json: unknown): Step {
  const { election, guardianKeys } = count;
  const body = parse(shape, json, "A guardian's decryption");
  const { guardian, basis, from } = body;
  const owner = `Guardian ${guardian}'s decryption`;
  demandAttester(count, body);
  demand(mayDecrypt(count), "out-of-turn", "Nothing is decrypted before a quorum has attested and shuffled.");
  demand(!isFinished(count), "out-of-turn", "A quorum has decrypted already.");
  // A box that showed a guardian other shuffles could otherwise have the guardian blamed for a proof that fails.
  demand(basis === decryptionBasisOf(count), "broken-chain", `Guardian ${guardian} was shown other shuffles.`);
  demand(
    from === rowsDecryptedBy(count, guardian),
    "out-of-turn",
    `${owner} does not go on where its last part ended.`,
  );
  const fits = body.factors.length > 0 && body.factors.every(({ length }, i) => length === widthAt(count, from + i));
  demand(fits, "malformed", `${owner} does not have a factor for each beta of one or more rows.`);

  const intake = new UntrustedElements(election.group, owner);
  const factors = body.factors.map((own) => own.map(intake.element));
  const proof = readProof(election.group, body.proof, owner);
  return {
    async verify(tools) {
      const rows = (await readRowsToDecrypt(tools, count)).slice(from, from + factors.length);
      const part = { guardian, basis, from, alphas: rows.map(({ alpha }) => alpha), factors };
      const claim = await computeFactorsClaim(tools.engine, election, guardianKeys, part);
      await intake.verify(tools.engine, [{ claim, proof, what: "that it was made with the guardian's share" }]);
    },
    apply() {
      const own = count.factors.get(guardian) ?? [];
      for (const row of factors) own.push(row);
      count.factors.set(guardian, own);
    },
  };
}
