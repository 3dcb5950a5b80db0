import { chunks, mod, respond } from "@ostrakon/crypto-lib";
import { demand, digestOf, electionOf, readScalar, writeScalar } from "@ostrakon/protocol";
import { combine, commitmentsDigest, computeSums, lagrange, partialHash } from "@ostrakon/protocol/threshold";
import type { PartialDecryption, SumsRound } from "@ostrakon/protocol/threshold";
import { LostNonces, sharesOf, type GuardianSecrets, type GuardianSession, type Move } from "./secrets.js";

type OwnRound = NonNullable<GuardianSecrets["round"]>;

/** For each target, the guardian's share of the key and this round's nonce. */
function exponentsOf(session: GuardianSession, own: OwnRound): { z: bigint; u: bigint }[] {
  const [z] = sharesOf(session);
  return own.nonces.map((nonce) => ({ z, u: readScalar(session.board.state.setup.group, nonce) }));
}

/** Equations 84 and 87. */
async function partialsOf(session: GuardianSession, own: OwnRound): Promise<PartialDecryption[]> {
  const { group } = session.board.state.setup;
  const targets = await computeSums(session.board);
  const jobs = exponentsOf(session, own).flatMap(({ z, u }, t) => [
    { base: targets[t].alpha, exponent: z },
    { base: group.g, exponent: u },
    { base: targets[t].alpha, exponent: u },
  ]);
  const powers = await session.context.engine.exp(group, jobs, { outsource: "never", onProgress: session.onProgress });
  return chunks(powers, 3).map(([M, a, b]) => ({ M, a, b }));
}

async function hashesOf(
  { board, guardian }: GuardianSession,
  round: SumsRound,
  partials: PartialDecryption[],
): Promise<string[]> {
  const election = electionOf(board.state);
  return (await computeSums(board)).map((target, t) =>
    partialHash(election, round.quorum, guardian, target, partials[t]),
  );
}

async function commit(session: GuardianSession, round: SumsRound): Promise<Move> {
  const { context, board, secrets } = session;
  const election = electionOf(board.state);
  const targets = await computeSums(board);
  const draw = (): string => writeScalar(election.group, context.random.below(election.group.q));
  const own = secrets.round?.id === round.id ? secrets.round : { id: round.id, nonces: targets.map(draw) };
  const items = await hashesOf(session, round, await partialsOf(session, own));
  return { kind: "commitment", bodies: [{ round: round.id, items }], secrets: { ...secrets, round: own } };
}

/**
 * The commitments fix the challenge. A box that showed two sets of them for one nonce would get two responses, and
 * from those the guardian's share.
 */
async function boundRound(
  session: GuardianSession,
  round: SumsRound,
): Promise<{ own: OwnRound; partials: PartialDecryption[] }> {
  const commitments = commitmentsDigest(round);
  const own = session.secrets.round;
  if (own?.id !== round.id) throw new LostNonces();
  demand(
    (own.commitments ?? commitments) === commitments,
    "mismatch",
    "The board has changed this round's commitments.",
  );
  const partials = await partialsOf(session, own);
  // The same key may have committed on another device. With these nonces it would then be named as a cheat.
  const committed = round.commitments.get(session.guardian);
  if (digestOf(await hashesOf(session, round, partials)) !== digestOf(committed)) throw new LostNonces();
  return { own: { ...own, commitments }, partials };
}

async function reveal(session: GuardianSession, round: SumsRound): Promise<Move> {
  const { group } = session.board.state.setup;
  const { own, partials } = await boundRound(session, round);
  const items = partials.map(({ M, a, b }) => ({ M: group.encode(M), a: group.encode(a), b: group.encode(b) }));
  return {
    kind: "reveal",
    bodies: [{ round: round.id, basis: own.commitments, items }],
    secrets: { ...session.secrets, round: own },
  };
}

/** Equations 91 and 92. */
async function answer(session: GuardianSession, round: SumsRound): Promise<Move> {
  const { context, board, guardian, secrets } = session;
  const election = electionOf(board.state);
  const { group } = election;
  const { own } = await boundRound(session, round);
  const combined = await combine(context.engine, election, await computeSums(board), round.partials);
  const weight = lagrange(group.q, round.quorum, guardian);
  const items = exponentsOf(session, own).map(({ z, u }, t) =>
    writeScalar(group, respond(group.q, u, mod(combined[t].challenge * weight, group.q), z)),
  );
  return {
    kind: "response",
    bodies: [{ round: round.id, basis: own.commitments, items }],
    secrets: { ...secrets, round: own },
  };
}

export function nextMove(session: GuardianSession, round: SumsRound): Promise<Move> | undefined {
  const { guardian } = session;
  const { length } = round.quorum;
  if (!round.commitments.has(guardian)) return commit(session, round);
  if (round.commitments.size === length && !round.partials.has(guardian)) return reveal(session, round);
  if (round.partials.size === length && !round.responses.has(guardian)) return answer(session, round);
  return undefined;
}
