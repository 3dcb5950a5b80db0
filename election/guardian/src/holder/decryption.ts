import { prove, regroup } from "@ostrakon/crypto-lib";
import { computeFactorsClaim, writeProof } from "@ostrakon/protocol/threshold";
import type { DecryptionRequest } from "../requests.js";
import { readMembers, type CountingTurn } from "./turn.js";

/** The body of a `decryption`. The factors leave out the Lagrange coefficient, so they fit any quorum. */
export async function decryptRows(
  turn: CountingTurn,
  { basis, from, total, rows }: DecryptionRequest,
  shares: readonly bigint[],
): Promise<object> {
  const { context, setup: election, keys, guardian, closedBoard: board, onProgress } = turn;
  const { group } = election;
  const alphas = await readMembers(
    turn,
    rows.map(({ alpha }) => alpha),
  );
  const jobs = rows.map(({ width }, i) => shares.slice(0, width).map((exponent) => ({ base: alphas[i], exponent })));
  const powers = await context.engine.exp(group, jobs.flat(), {
    outsource: "never",
    onProgress: (done, of) => onProgress?.(from + Math.floor((rows.length * done) / of), total),
  });
  const factors = regroup(powers, jobs);
  const claim = await computeFactorsClaim(context.engine, election, keys, { guardian, basis, from, alphas, factors });
  const witnesses = shares.slice(0, Math.max(...rows.map(({ width }) => width)));
  return {
    board,
    basis,
    from,
    factors: factors.map((row) => row.map((factor) => group.encode(factor))),
    proof: writeProof(group, await prove(context, claim, witnesses)),
  };
}
