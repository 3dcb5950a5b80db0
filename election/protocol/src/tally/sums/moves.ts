import { chunks, mod, respond } from "@ostrakon/crypto-lib";
import { electionOf } from "../board/rules/rule.js";
import type { Round } from "../board/state.js";
import { digestOf } from "../canonical.js";
import { demand } from "../refusal.js";
import { readScalar, writeScalar } from "../values.js";
import { combine, lagrange, partialHash, type PartialDecryption } from "./decryption.js";
import type { GuardianSecrets, Move, Sitting } from "./secrets.js";

type OwnRound = NonNullable<GuardianSecrets["round"]>;

/** For each target, the guardian's share of its key and this round's nonce. */
async function exponentsOf({ board, secrets }: Sitting, own: OwnRound): Promise<{ z: bigint; u: bigint }[]> {
  const { setup } = board.state;
  const { shares } = secrets;
  demand(shares, "mismatch", "These secrets are from before the end of the key ceremony, and hold no share.");
  const read = (text: string): bigint => readScalar(setup.group, text);
  return (await board.targets()).map(({ key }, t) => ({ z: read(shares[key]), u: read(own.nonces[t]) }));
}

/** Equations 84 and 87. */
async function partialsOf(sitting: Sitting, own: OwnRound): Promise<PartialDecryption[]> {
  const { group } = sitting.board.state.setup;
  const targets = await sitting.board.targets();
  const jobs = (await exponentsOf(sitting, own)).flatMap(({ z, u }, t) => [
    { base: targets[t].alpha, exponent: z },
    { base: group.g, exponent: u },
    { base: targets[t].alpha, exponent: u },
  ]);
  const powers = await sitting.context.engine.exp(group, jobs, { outsource: "never" });
  return chunks(powers, 3).map(([M, a, b]) => ({ M, a, b }));
}

async function commit(sitting: Sitting, round: Round): Promise<Move> {
  const { context, board, guardian, secrets } = sitting;
  const election = electionOf(board.state);
  const targets = await board.targets();
  const draw = (): string => writeScalar(election.group, context.random.below(election.group.q));
  const own = secrets.round?.id === round.id ? secrets.round : { id: round.id, nonces: targets.map(draw) };
  const partials = await partialsOf(sitting, own);
  const items = targets.map((target, t) => partialHash(election, round.quorum, guardian, target, partials[t]));
  return { kind: "commitment", body: { round: round.id, items }, secrets: { ...secrets, round: own } };
}

/**
 * The commitments fix the challenge. A box that showed two sets of them for one nonce would get two responses, and
 * from those the guardian's share.
 */
function boundRound({ secrets }: Sitting, round: Round): OwnRound {
  const commitments = digestOf(round.quorum.map((guardian) => round.commitments.get(guardian)));
  const own = secrets.round;
  demand(
    own?.id === round.id,
    "mismatch",
    "This guardian no longer has its nonces. The office must begin a new round.",
  );
  demand(
    (own.commitments ?? commitments) === commitments,
    "mismatch",
    "The board has changed this round's commitments.",
  );
  return { ...own, commitments };
}

async function reveal(sitting: Sitting, round: Round): Promise<Move> {
  const { group } = sitting.board.state.setup;
  const own = boundRound(sitting, round);
  const partials = await partialsOf(sitting, own);
  const items = partials.map(({ M, a, b }) => ({ M: group.encode(M), a: group.encode(a), b: group.encode(b) }));
  return { kind: "reveal", body: { round: round.id, items }, secrets: { ...sitting.secrets, round: own } };
}

/** Equations 91 and 92. */
async function answer(sitting: Sitting, round: Round): Promise<Move> {
  const { context, board, guardian, secrets } = sitting;
  const election = electionOf(board.state);
  const { group } = election;
  const own = boundRound(sitting, round);
  const combined = await combine(context.engine, election, await board.targets(), round.partials);
  const weight = lagrange(group.q, round.quorum, guardian);
  const items = (await exponentsOf(sitting, own)).map(({ z, u }, t) =>
    writeScalar(group, respond(group.q, u, mod(combined[t].challenge * weight, group.q), z)),
  );
  return { kind: "response", body: { round: round.id, items }, secrets: { ...secrets, round: own } };
}

export async function decryptionMove(sitting: Sitting): Promise<Move | undefined> {
  const { guardian, secrets } = sitting;
  const { closedBoard, attested, turnout, round } = sitting.board.state;
  // Two tallies of different boards would differ by somebody's vote.
  const same = (secrets.closedBoard ?? closedBoard) === closedBoard;
  demand(same, "mismatch", "This is not the closed board that this guardian signed, so it will not decrypt it.");
  const bound = { ...sitting, secrets: { ...secrets, closedBoard } };
  if (!attested.has(guardian))
    return { kind: "attestation", body: { board: closedBoard, turnout }, secrets: bound.secrets };
  if (!round?.quorum.includes(guardian)) return undefined;
  const { length } = round.quorum;
  if (!round.commitments.has(guardian)) return commit(bound, round);
  if (round.commitments.size === length && !round.partials.has(guardian)) return reveal(bound, round);
  if (round.partials.size === length && !round.responses.has(guardian)) return answer(bound, round);
  return undefined;
}
