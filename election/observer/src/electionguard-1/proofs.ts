/**
 * The four proofs of 1.x. They carry their commitments, so each challenge is checked at once, and each equation
 * base^v = commitment * image^c is queued as commitment = base^v * image^-c.
 */
import { mod } from "@ostrakon/crypto-lib";
import type { Equation, Equations } from "./equations.js";
import { demand, type Place, type Reason } from "./fault.js";
import { g, q } from "./group.js";
import { hash } from "./hash.js";
import type { BallotContestJson, DecryptionProofJson, GuardianJson, SelectionJson } from "./shapes.js";
import type { Ciphertext } from "./values.js";

/** The values that every proof after the key ceremony depends on. */
export interface Setting {
  /** The joint public key K. */
  readonly key: bigint;
  /** The extended base hash Qe. */
  readonly extendedHash: bigint;
}

/** A proof, reduced to a check of its challenge and a list of equations. */
interface Terms {
  readonly name: string;
  readonly reason: Reason;
  readonly challengeHolds: boolean;
  readonly equations: readonly Equation[];
}

export function demandProof(batch: Equations, place: Place, { name, reason, challengeHolds, equations }: Terms): void {
  demand(challengeHolds, place, reason, `The ${name} has the wrong challenge.`);
  batch.demand(equations, place, reason, `The ${name} does not hold.`);
}

/** base^v = commitment * (image / g^m)^c */
function equation(base: bigint, v: bigint, commitment: bigint, image: bigint, c: bigint, m = 0): Equation {
  const powers = [
    { base, exponent: v },
    { base: image, exponent: mod(-c, q) },
  ];
  if (m !== 0) powers.push({ base: g, exponent: (BigInt(m) * c) % q });
  return { powers, equals: commitment };
}

export function keyProof(proof: GuardianJson["election_proofs"][number]): Terms {
  const { public_key: K, commitment: h, challenge: c, response: u } = proof;
  return {
    name: "Schnorr proof",
    reason: "invalid-key-proof",
    challengeHolds: c === hash(K, h),
    equations: [equation(g, u, h, K, c)],
  };
}

export function selectionProof({ key: K, extendedHash: Qe }: Setting, { ciphertext, proof }: SelectionJson): Terms {
  const { pad: alpha, data: beta } = ciphertext;
  const { proof_zero_pad: a0, proof_zero_data: b0, proof_zero_challenge: c0, proof_zero_response: v0 } = proof;
  const { proof_one_pad: a1, proof_one_data: b1, proof_one_challenge: c1, proof_one_response: v1 } = proof;
  const c = hash(Qe, alpha, beta, a0, b0, a1, b1);
  return {
    name: "proof that it is 0 or 1",
    reason: "invalid-selection-proof",
    challengeHolds: proof.challenge === c && (c0 + c1) % q === c,
    equations: [
      equation(g, v0, a0, alpha, c0),
      equation(K, v0, b0, beta, c0),
      equation(g, v1, a1, alpha, c1),
      equation(K, v1, b1, beta, c1, 1),
    ],
  };
}

export function contestProof({ key: K, extendedHash: Qe }: Setting, contest: BallotContestJson, L: number): Terms {
  const { pad: A, data: B } = contest.ciphertext_accumulation;
  const { pad: a, data: b, challenge: c, response: v } = contest.proof;
  return {
    name: `proof that the selections add up to ${L}`,
    reason: "invalid-contest-proof",
    challengeHolds: c === hash(Qe, A, B, a, b),
    equations: [equation(g, v, a, A, c), equation(K, v, b, B, c, L)],
  };
}

/** One secret gives both `key` from g and `share` from the message's pad. */
export function decryptionProof(
  { extendedHash: Qe }: Setting,
  { pad: A, data: B }: Ciphertext,
  key: bigint,
  share: bigint,
  { pad: a, data: b, challenge: c, response: v }: DecryptionProofJson,
): Terms {
  return {
    name: "proof of decryption",
    reason: "invalid-decryption-proof",
    challengeHolds: c === hash(Qe, A, B, a, b, share),
    equations: [equation(g, v, a, key, c), equation(A, v, b, share, c)],
  };
}
