import type { Group, Job } from "../groups/group.js";
import { mod } from "../integers.js";
import { challengeOf, elementBytes, type Hashable } from "./transcript.js";

/** The product of each term's base raised to its witness equals the product of the `image` powers. */
export interface Equation<E> {
  /** Each has a public base, and the number of the secret exponent that it is raised to. */
  readonly terms: readonly { readonly base: E; readonly witness: number }[];
  /** Usually one element to the power 1. Exponents are public, and may be negative. */
  readonly image: readonly Job<E>[];
  /** Elements that the bases and the image were worked out from. They are hashed, and tested for membership. */
  readonly about?: readonly E[];
}

/** Equations that hold together. Their witnesses are numbered from 0. */
export type Statement<E> = readonly Equation<E>[];

/** What a proof is about. Use {@link claimOf}, unless the challenge must be another system's. */
export interface Claim<E> {
  readonly group: Group<E>;
  /** The prover knows witnesses for one of these, and the proof does not show which. */
  readonly statements: readonly Statement<E>[];
  /**
   * Makes it a short-exponent proof, which is faster and smaller: the most bits that each witness has, by its number.
   * The proof does not show that the witnesses are that short.
   */
  readonly witnessBits?: readonly number[];
  /** The hash of the commitments, one for each equation. It must also cover the statements and their purpose. */
  readonly challenge: (commitments: readonly E[]) => bigint;
}

/** For each statement, a challenge c and a response u - c * x for each witness x. */
export type Proof = readonly { readonly challenge: bigint; readonly responses: readonly bigint[] }[];

export const witnessCount = (statement: Statement<unknown>): number =>
  1 + statement.reduce((most, { terms }) => terms.reduce((m, { witness }) => Math.max(m, witness), most), -1);

/** The response for a witness that no equation uses could be changed at will. */
function usesEveryWitness(statement: Statement<unknown>): boolean {
  const used = [...new Set(statement.flatMap(({ terms }) => terms.map(({ witness }) => witness)))];
  return used.length > 0 && used.every((witness) => Number.isInteger(witness) && witness >= 0 && witness < used.length);
}

/**
 * The claim that the prover knows witnesses for one of `statements`. Several make it an OR. Its challenge covers the
 * group, the statements, the commitments and the purpose.
 *
 * @param purpose - What ties the proof to its use, such as a label, an election and a voter. Without it, anybody could
 * present a copy as their own.
 * @param witnessBits - See {@link Claim.witnessBits}.
 */
export function claimOf<E>(
  group: Group<E>,
  statements: readonly Statement<E>[],
  purpose: Hashable,
  witnessBits?: readonly number[],
): Claim<E> {
  if (statements.length === 0 || !statements.every(usesEveryWitness)) {
    throw new RangeError("A claim needs a statement, and each must number its witnesses from 0 without a gap.");
  }
  if (witnessBits?.some((bits) => !Number.isInteger(bits) || bits < 1)) {
    throw new RangeError("A witness's length must be a whole number of bits above zero.");
  }
  const bytes = (element: E): Uint8Array => elementBytes(group, element);
  const describe = ({ terms, image, about = [] }: Equation<E>): Hashable => [
    terms.map(({ base, witness }) => [bytes(base), witness]),
    image.map(({ base, exponent }) => [bytes(base), mod(exponent, group.q)]),
    about.map(bytes),
  ];
  return {
    group,
    statements,
    witnessBits,
    challenge(commitments) {
      const described = statements.map((statement) => statement.map(describe));
      return challengeOf(group, ["ostrakon sigma 1", described, witnessBits ?? [], commitments.map(bytes), purpose]);
    },
  };
}
