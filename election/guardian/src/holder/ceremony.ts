/** A guardian's part of the election's keys. It follows from its secret and the board, so none of it is ever stored. */
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { fromBytes, hashTranscript, prove, range, regroup } from "@ostrakon/crypto-lib";
import { keyLabelsOf } from "@ostrakon/protocol";
import { evaluate, evaluateInGroup, keyClaims, openShares, recipientsOf } from "@ostrakon/protocol/threshold";
import { sealShares, writeProof } from "@ostrakon/protocol/threshold";
import type { SharesRequest } from "../requests.js";
import { FailedCheckError } from "../messages.js";
import { readMembers, type KeyedTurn, type Turn } from "./turn.js";

/** With this many bytes more than q has, the remainder is within 2^-256 of uniform. */
const SPARE_BYTES = 32;

/** A polynomial for each of the election's keys, and zeta, which is the secret key for the shares sent to this guardian. */
function deriveDealing({ setup, board, secret }: Turn): { polynomials: bigint[][]; zeta: bigint } {
  const { group, manifest, HT } = setup;
  // With one polynomial for two lists of guardians, the office could collect a quorum of its shares.
  const salt = hashTranscript(["ostrakon guardian dealing 1", HT, board.guardians]);
  const derive = (...place: (string | number)[]): bigint =>
    fromBytes(hkdf(sha256, hexToBytes(secret), salt, hashTranscript(place), group.scalarBytes + SPARE_BYTES)) % group.q;
  return {
    polynomials: keyLabelsOf(manifest).map((_, k) =>
      range(manifest.guardians.quorum).map((j) => derive("coefficient", k, j)),
    ),
    zeta: derive("zeta"),
  };
}

/** The body of a `guardian-key`. */
export async function commitToPolynomials(turn: Turn): Promise<object> {
  const { context, setup, guardian, onProgress } = turn;
  const { group } = setup;
  const { polynomials, zeta } = deriveDealing(turn);
  const jobs = [zeta, ...polynomials.flat()].map((exponent) => ({ base: group.g, exponent }));
  const [kappa, ...powers] = await context.engine.exp(group, jobs, { outsource: "never", onProgress });
  const commitments = regroup(powers, polynomials);
  const claims = keyClaims(setup, guardian, { commitments, kappa });
  const proofs = await Promise.all(claims.map((claim, k) => prove(context, claim, [...polynomials[k], zeta])));
  return {
    commitments: commitments.map((own) => own.map((element) => group.encode(element))),
    kappa: group.encode(kappa),
    proofs: proofs.map((proof) => writeProof(group, proof)),
  };
}

/** The body of a `guardian-shares`. */
export async function dealShares(turn: KeyedTurn): Promise<object> {
  const { context, setup, guardian, keys } = turn;
  const { group } = setup;
  const { polynomials } = deriveDealing(turn);
  const shares = recipientsOf(guardian, keys.length).map(async (to) => {
    const values = polynomials.map((coefficients) => evaluate(group.q, coefficients, to));
    const route = { from: guardian, to, kappa: keys[to - 1].kappa };
    const { alpha, masked, proof } = await sealShares(context, setup, route, values);
    return { alpha: group.encode(alpha), masked, proof: writeProof(group, proof) };
  });
  return { shares: await Promise.all(shares) };
}

/** This guardian's share of each key. Every part must match its sender's commitments (ElectionGuard equations 24 and 28). */
export async function collectShares(turn: KeyedTurn, { shares }: SharesRequest): Promise<bigint[]> {
  const { context, setup, board, guardian, keys, onProgress } = turn;
  const { engine } = context;
  const { group } = setup;
  const { polynomials, zeta } = deriveDealing(turn);
  let totals = polynomials.map(() => 0n);
  for (const [i, sender] of keys.entries()) {
    const route = { from: i + 1, to: guardian, kappa: keys[guardian - 1].kappa };
    const sealed = shares[i];
    const [alpha] = await readMembers(turn, sealed ? [sealed.alpha] : []);
    const values = sealed
      ? await openShares(engine, setup, route, { alpha, masked: sealed.masked }, zeta)
      : polynomials.map((coefficients) => evaluate(group.q, coefficients, guardian));
    const jobs = values.map((value) => ({ base: group.g, exponent: value % group.q }));
    const actual = await engine.exp(group, jobs, { outsource: "never" });
    const expected = await evaluateInGroup(engine, setup, sender.commitments, guardian);
    if (!expected.every((element, k) => group.equals(element, actual[k]))) {
      const params = { from: route.from, sender: board.names[i], to: guardian, recipient: board.names[guardian - 1] };
      throw new FailedCheckError({ code: "bad-share", params });
    }
    totals = totals.map((total, k) => (total + values[k]) % group.q);
    onProgress?.(route.from, keys.length);
  }
  return totals;
}
