import { prove, range, regroup, sumMod } from "@ostrakon/crypto-lib";
import { recipientsOf } from "../board/rules/ceremony.js";
import { electionOf } from "../board/rules/rule.js";
import { fingerprintOf } from "../election.js";
import { demand } from "../refusal.js";
import { schemeOf } from "../schemes/schemes.js";
import { readScalar, writeProof, writeScalar } from "../values.js";
import { evaluate, evaluateInGroup, keyClaims } from "./keys.js";
import type { Move, Sitting } from "./secrets.js";
import { openShares, sealShares } from "./shares.js";

function dealingOf({ board, secrets: { dealing } }: Sitting): { polynomials: bigint[][]; zeta: bigint } {
  demand(dealing, "mismatch", "These secrets are not the ones from this point of the key ceremony.");
  const read = (text: string): bigint => readScalar(board.state.setup.group, text);
  return { polynomials: dealing.polynomials.map((own) => own.map(read)), zeta: read(dealing.zeta) };
}

async function publishKey(sitting: Sitting): Promise<Move> {
  const { context, board, guardian } = sitting;
  const { setup } = board.state;
  const { group, manifest } = setup;
  const draw = (): string => writeScalar(group, context.random.below(group.q));
  // An attempt whose answer was lost may still reach the board, so its secrets are kept.
  const dealing = sitting.secrets.dealing ?? {
    polynomials: schemeOf(manifest)
      .keyLabels(manifest)
      .map(() => range(manifest.guardians.quorum).map(draw)),
    zeta: draw(),
  };
  const secrets = { ...sitting.secrets, dealing };
  const { polynomials, zeta } = dealingOf({ ...sitting, secrets });

  const jobs = [zeta, ...polynomials.flat()].map((exponent) => ({ base: group.g, exponent }));
  const [kappa, ...powers] = await context.engine.exp(group, jobs, { outsource: "never" });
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

async function sendShares(sitting: Sitting): Promise<Move> {
  const { context, board, guardian, secrets } = sitting;
  const { setup, orderedKeys } = board.state;
  const { group } = setup;
  const { polynomials, zeta } = dealingOf(sitting);
  const [kappa] = await context.engine.exp(group, [{ base: group.g, exponent: zeta }], { outsource: "never" });
  const isOwn = group.equals(kappa, orderedKeys[guardian - 1].kappa);
  demand(isOwn, "mismatch", "This guardian's key on the board was made from another copy of its secrets.");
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

/** This guardian's share of each key, once every part of it matches its sender's commitments (equations 24 and 28). */
async function collectShares(sitting: Sitting): Promise<string[]> {
  const { board, guardian } = sitting;
  const { engine } = sitting.context;
  const { setup, orderedKeys, shares } = board.state;
  const { group } = setup;
  const { polynomials, zeta } = dealingOf(sitting);
  const received: bigint[][] = [];
  for (const [i, { commitments }] of orderedKeys.entries()) {
    const route = { from: i + 1, to: guardian, kappa: orderedKeys[guardian - 1].kappa };
    const sealed = shares.get(route.from)?.get(guardian);
    const values = sealed
      ? await openShares(engine, setup, route, sealed, zeta)
      : polynomials.map((coefficients) => evaluate(group.q, coefficients, guardian));
    const jobs = values.map((value) => ({ base: group.g, exponent: value % group.q }));
    const actual = await engine.exp(group, jobs, { outsource: "never" });
    const expected = await evaluateInGroup(engine, setup, commitments, guardian);
    const fits = expected.every((element, k) => group.equals(element, actual[k]));
    demand(fits, "bad-share", `Guardian ${route.from} gave guardian ${guardian} a share that does not fit its key.`);
    received.push(values);
  }
  return polynomials.map((_, k) =>
    writeScalar(
      group,
      sumMod(
        received.map((values) => values[k]),
        group.q,
      ),
    ),
  );
}

async function confirm(sitting: Sitting): Promise<Move> {
  const { board, secrets } = sitting;
  return {
    kind: "guardian-confirmation",
    bodies: [{ fingerprint: fingerprintOf(electionOf(board.state)), ceremony: secrets.ceremony }],
    secrets: { ...secrets, dealing: undefined, shares: secrets.shares ?? (await collectShares(sitting)) },
  };
}

export function ceremonyMove(sitting: Sitting): Promise<Move> | undefined {
  const { guardian, board } = sitting;
  const { guardians, guardianKeys, shares, confirmed } = board.state;
  if (!guardianKeys.has(guardian)) return publishKey(sitting);
  if (guardianKeys.size === guardians.length && !shares.has(guardian)) return sendShares(sitting);
  if (shares.size === guardians.length && !confirmed.has(guardian)) return confirm(sitting);
  return undefined;
}
