/** A guardian's messages in a round that shuffles ballots and then decrypts each one. */
import { chunks, prove, shuffle } from "@ostrakon/crypto-lib";
import { digestOf } from "@ostrakon/protocol/encoding";
import { computeFactorsClaim, readCiphertext, shufflePurpose } from "@ostrakon/protocol/format-1";
import { voteKey, writeCiphertext } from "@ostrakon/protocol/format-1";
import { PROOF_NUMBERS_PER_ROW, rowsPerMessage, UntrustedElements } from "@ostrakon/protocol/threshold";
import { lagrange, writeProof, writeScalar } from "@ostrakon/protocol/threshold";
import type { DecryptionRequest, ShuffleRequest } from "./round-requests.js";
import { readMembers, type KeyedTurn } from "../holder/turn.js";

/** The bodies of a shuffle's parts. The permutation is forgotten at once, so nothing has to be stored. */
export async function shuffleBallots(turn: KeyedTurn, request: ShuffleRequest): Promise<object[]> {
  const { context, setup: election, guardian, onProgress } = turn;
  const { round, basis } = request;
  const key = voteKey(election);
  const { group } = key;
  const { element } = new UntrustedElements(group, "The request");
  const inputs = request.ciphertexts.map((texts) => readCiphertext(texts, element));
  const purpose = shufflePurpose(election, round, { guardian, group: request.group });
  const short = election.manifest.exponents === "short";
  const { outputs, proof } = await shuffle(context, { key, inputs, purpose }, { short, onProgress });

  const elements = (values: readonly bigint[]): string[] => values.map((value) => group.encode(value));
  const scalars = (values: readonly bigint[]): string[] => values.map((value) => writeScalar(group, value));
  const rows = proof.rows.map(({ c, C, T, S, s }, i) => [
    ...writeCiphertext(group, outputs[i]),
    ...elements([c, C, T]),
    ...scalars([S, s]),
  ]);
  const parts = chunks(rows, rowsPerMessage(election, 1 + key.parts.length + PROOF_NUMBERS_PER_ROW));
  let follows: string | null = null;
  return parts.map((own, i) => {
    const end = i === parts.length - 1 && { proof: { t: elements(proof.t), s: scalars(proof.s) } };
    const body = { guardian, round, basis, group: request.group, follows, rows: own, ...end };
    follows = digestOf(body);
    return body;
  });
}

/** Each share is weighted for this quorum here, so that anybody can combine the factors by multiplying them. */
export async function decryptBallots(
  turn: KeyedTurn,
  request: DecryptionRequest,
  shares: readonly bigint[],
): Promise<object> {
  const { context, setup: election, keys: guardianKeys, guardian, onProgress } = turn;
  const { round: id, quorum, basis, from, total } = request;
  const { group } = voteKey(election);
  const alphas = (await readMembers(turn, request.alphas)) as bigint[];
  const weight = lagrange(group.q, quorum, guardian);
  const exponents = shares.map((share) => (share * weight) % group.q);
  const jobs = alphas.flatMap((base) => exponents.map((exponent) => ({ base, exponent })));
  const powers = await context.engine.exp(group, jobs, {
    outsource: "never",
    onProgress: (done) => onProgress?.(from + Math.floor(done / exponents.length), total),
  });
  const factors = chunks(powers, exponents.length);
  const round = { id, quorum, election, guardianKeys };
  const claim = await computeFactorsClaim(context.engine, round, { guardian, from, alphas, factors });
  return {
    round: id,
    basis,
    from,
    factors: factors.map((row) => row.map((factor) => group.encode(factor))),
    proof: writeProof(group, await prove(context, claim, exponents)),
  };
}
