import { prove, regroup } from "@ostrakon/crypto-lib";
import { electionOf, fingerprintOf, recipientsOf, writeProof } from "@ostrakon/protocol";
import { evaluate, keyClaims, sealShares } from "@ostrakon/protocol/threshold";
import { collectShares, dealingOf } from "./dealing.js";
import type { GuardianSession, Move } from "./secrets.js";

async function publishKey(session: GuardianSession): Promise<Move> {
  const { context, board, guardian, secrets, onProgress } = session;
  const { setup } = board.state;
  const { group } = setup;
  const { polynomials, zeta } = dealingOf(session);
  const jobs = [zeta, ...polynomials.flat()].map((exponent) => ({ base: group.g, exponent }));
  const [kappa, ...powers] = await context.engine.exp(group, jobs, { outsource: "never", onProgress });
  const commitments = regroup(powers, polynomials);
  const claims = keyClaims(setup, guardian, { commitments, kappa });
  const proofs = await Promise.all(claims.map((claim, k) => prove(context, claim, [...polynomials[k], zeta])));
  const body = {
    commitments: commitments.map((own) => own.map((element) => group.encode(element))),
    kappa: group.encode(kappa),
    proofs: proofs.map((proof) => writeProof(group, proof)),
  };
  return { kind: "guardian-key", bodies: [body], secrets };
}

async function sendShares(session: GuardianSession): Promise<Move> {
  const { context, board, guardian, secrets } = session;
  const { setup, orderedKeys } = board.state;
  const { group } = setup;
  const { polynomials } = dealingOf(session);
  const shares = await Promise.all(
    recipientsOf(guardian, orderedKeys.length).map(async (to) => {
      const values = polynomials.map((coefficients) => evaluate(group.q, coefficients, to));
      const route = { from: guardian, to, kappa: orderedKeys[to - 1].kappa };
      const { alpha, masked, proof } = await sealShares(context, setup, route, values);
      return { alpha: group.encode(alpha), masked, proof: writeProof(group, proof) };
    }),
  );
  return { kind: "guardian-shares", bodies: [{ shares }], secrets };
}

async function confirm(session: GuardianSession): Promise<Move> {
  const { board, secrets } = session;
  return {
    kind: "guardian-confirmation",
    bodies: [{ fingerprint: fingerprintOf(electionOf(board.state)), ceremony: secrets.ceremony }],
    secrets: { ...secrets, shares: await collectShares(session) },
  };
}

export function ceremonyMove(session: GuardianSession): Promise<Move> | undefined {
  const { guardian, board } = session;
  const { guardians, guardianKeys, shares, confirmed } = board.state;
  if (!guardianKeys.has(guardian)) return publishKey(session);
  if (guardianKeys.size === guardians.length && !shares.has(guardian)) return sendShares(session);
  if (shares.size === guardians.length && !confirmed.has(guardian)) return confirm(session);
  return undefined;
}
