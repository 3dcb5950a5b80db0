import { chunks, prove, shuffle } from "@ostrakon/crypto-lib";
import { digestOf, electionOf, voteKey, writeCiphertext, writeProof, writeScalar } from "@ostrakon/protocol";
import { decryptedBy, factorsClaim, lagrange, PROOF_NUMBERS_PER_ROW } from "@ostrakon/protocol/threshold";
import { readShuffleInputs, rowCount, rowsPerMessage, shuffledRows } from "@ostrakon/protocol/threshold";
import { shufflePurpose, turnOf } from "@ostrakon/protocol/threshold";
import type { ShuffledRound, Turn } from "@ostrakon/protocol/threshold";
import { sharesOf, type GuardianSession, type Move } from "./secrets.js";

/** The permutation is forgotten at once, so nothing has to be stored. */
async function shuffleList(
  { context, board, guardian, secrets, onProgress }: GuardianSession,
  round: ShuffledRound,
  turn: Turn,
): Promise<Move> {
  const election = electionOf(board.state);
  const key = voteKey(election);
  const { group } = key;
  const statement = {
    key,
    inputs: await readShuffleInputs(board, round, turn.group),
    purpose: shufflePurpose(election, round, turn),
  };
  const { outputs, proof } = await shuffle(context, statement, {
    short: election.manifest.exponents === "short",
    onProgress,
  });

  const elements = (values: readonly bigint[]): string[] => values.map((value) => group.encode(value));
  const scalars = (values: readonly bigint[]): string[] => values.map((value) => writeScalar(group, value));
  const rows = proof.rows.map(({ c, C, T, S, s }, i) => [
    ...writeCiphertext(group, outputs[i]),
    ...elements([c, C, T]),
    ...scalars([S, s]),
  ]);
  const parts = chunks(rows, rowsPerMessage(election, 1 + key.parts.length + PROOF_NUMBERS_PER_ROW));
  let follows: string | null = null;
  const bodies = parts.map((own, i) => {
    const end = i === parts.length - 1 && { proof: { t: elements(proof.t), s: scalars(proof.s) } };
    const body = { guardian, round: round.id, basis: round.mix.basis, group: turn.group, follows, rows: own, ...end };
    follows = digestOf(body);
    return body;
  });
  return { kind: "shuffle", bodies, secrets };
}

/** Each share is weighted for this quorum here, so that anybody can combine the factors by multiplying them. */
async function decryptRows(session: GuardianSession, round: ShuffledRound): Promise<Move> {
  const { context, board, guardian, secrets, onProgress } = session;
  const election = electionOf(board.state);
  const { group } = voteKey(election);
  const weight = lagrange(group.q, round.quorum, guardian);
  const exponents = sharesOf(session).map((share) => (share * weight) % group.q);
  const from = decryptedBy(round, guardian);
  const rows = shuffledRows(round).slice(from, from + rowsPerMessage(election, exponents.length));
  const jobs = rows.flatMap(({ alpha }) => exponents.map((exponent) => ({ base: alpha, exponent })));
  const powers = await context.engine.exp(group, jobs, {
    outsource: "never",
    onProgress: (done) => onProgress?.(from + Math.floor(done / exponents.length), rowCount(round)),
  });
  const factors = chunks(powers, exponents.length);
  const claim = await factorsClaim(context.engine, round, { guardian, from, factors });
  const body = {
    round: round.id,
    basis: round.mix.basis,
    from,
    factors: factors.map((row) => row.map((factor) => group.encode(factor))),
    proof: writeProof(group, await prove(context, claim, exponents)),
  };
  return { kind: "decryption", bodies: [body], secrets };
}

/** A guardian decrypts only after every shuffle of the quorum, its own among them, has passed its own auditor. */
export function nextMove(session: GuardianSession, round: ShuffledRound): Promise<Move> | undefined {
  const turn = turnOf(round);
  if (turn) return turn.guardian === session.guardian ? shuffleList(session, round, turn) : undefined;
  return decryptedBy(round, session.guardian) < rowCount(round) ? decryptRows(session, round) : undefined;
}
