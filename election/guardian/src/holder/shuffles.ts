/** A guardian's shuffle or blinding of one contest's rows. Its secrets are fresh and forgotten at once, so nothing is stored. */
import { chunks, respond, shuffle, type Hashable } from "@ostrakon/crypto-lib";
import type { Element } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { BLINDING_NUMBERS_PER_ROW, blindingClaim, PROOF_NUMBERS_PER_ROW, readRow } from "@ostrakon/protocol/threshold";
import { rowKeyOf, rowsPerMessage, shufflePurpose, UntrustedElements } from "@ostrakon/protocol/threshold";
import { writeRow, writeScalar, type Row } from "@ostrakon/protocol/threshold";
import type { ShuffleRequest } from "../requests.js";
import type { CountingTurn } from "./turn.js";

/** Each row has a secret of its own. With one for all, the plaintexts would form a progression that shows the count. */
async function blind(
  { context: { engine, random }, setup: election, onProgress }: CountingTurn,
  purpose: Hashable,
  rows: readonly Row[],
): Promise<{ row: Row; numbers: string[] }[]> {
  const { group } = election;
  const secrets = rows.map(() => [1n + random.below(group.q - 1n), random.below(group.q)]);
  const jobs = rows.flatMap(({ alpha, betas: [beta] }, i) =>
    secrets[i].flatMap((exponent) => [alpha, beta].map((base) => ({ base, exponent }))),
  );
  const powers = await engine.exp(group, jobs, { outsource: "never", onProgress });
  return chunks(powers, 4).map(([alpha, beta, ...commitments], i) => {
    const [power, nonce] = secrets[i];
    const row = { alpha, betas: [beta] };
    const challenge = blindingClaim(election, purpose, i, rows[i], row).challenge(commitments);
    const proof = [challenge, respond(group.q, nonce, challenge, power)].map((value) => writeScalar(group, value));
    return { row, numbers: [...writeRow(election, row), ...proof] };
  });
}

/** The bodies of the parts, in order. */
export async function shuffleRows(turn: CountingTurn, request: ShuffleRequest): Promise<object[]> {
  const { context, setup: election, guardian, closedBoard: board, onProgress } = turn;
  const { kind, contest, basis } = request;
  const { group, manifest } = election;
  const { element } = new UntrustedElements(group, "The request");
  const given = request.rows.map((texts) => readRow(texts, element));
  const width = given[0].betas.length;
  const purpose = shufflePurpose(election, { board, guardian, contest });
  const blinded = kind === "blinding" ? await blind(turn, purpose, given) : undefined;
  const statement = { key: rowKeyOf(election, width), inputs: blinded?.map(({ row }) => row) ?? given, purpose };
  const { outputs, proof } = await shuffle(context, statement, { short: manifest.exponents === "short", onProgress });

  const elements = (values: readonly Element[]): string[] => values.map((value) => group.encode(value));
  const scalars = (values: readonly bigint[]): string[] => values.map((value) => writeScalar(group, value));
  const rows = proof.rows.map(({ c, C, T, S, s }, i) => [
    ...writeRow(election, outputs[i]),
    ...elements([c, C, T]),
    ...scalars([S, s]),
  ]);
  const size = rowsPerMessage(election, 1 + width + PROOF_NUMBERS_PER_ROW + (blinded ? BLINDING_NUMBERS_PER_ROW : 0));
  let follows: string | null = null;
  return chunks(rows, size).map((own, i, parts) => {
    const body = {
      ...{ guardian, board, contest, basis, follows, rows: own },
      ...(blinded && { blinded: blinded.slice(i * size, (i + 1) * size).map(({ numbers }) => numbers) }),
      ...(i === parts.length - 1 && { proof: { t: elements(proof.t), s: scalars(proof.s) } }),
    };
    follows = digestOf(body);
    return body;
  });
}
