/**
 * Maurer's sigma protocol: knowledge of a preimage under a homomorphism, for one of several statements (Cramer, Damgård
 * and Schoenmakers), made non-interactive by hashing. Every proof in the library is an instance.
 *
 *     commitment = phi(u)      response v = u - c * x      check: commitment = phi(v) * image^c
 *
 * With several statements, each has its own c, and they must add up to the hash.
 */
import { NotAMemberError, type Context, type Engine, type ExpOptions } from "../engine/engine.js";
import type { Group, Job } from "../groups/group.js";
import { mod, sumMod } from "../integers.js";
import { range, regroup } from "../lists.js";
import { challengeOf, elementBytes, type Hashable } from "./transcript.js";

/** The product of each term's base raised to its witness equals the product of the `image` powers. */
export interface Equation<E> {
  readonly terms: readonly { readonly base: E; readonly witness: number }[];
  /** Usually one element to the power 1. Exponents are public, and may be negative. */
  readonly image: readonly Job<E>[];
}

/** Equations that hold together. Their witnesses are numbered from 0. */
export type Statement<E> = readonly Equation<E>[];

export interface Claim<E> {
  readonly group: Group<E>;
  /** The prover knows witnesses for one of these, and the proof does not show which. */
  readonly statements: readonly Statement<E>[];
  /** The hash of the commitments, statement by statement. It must also cover the statements and their purpose. */
  readonly challenge: (commitments: readonly E[]) => bigint;
}

/** For each statement, a challenge and a response for each witness. */
export type Proof = readonly { readonly challenge: bigint; readonly responses: readonly bigint[] }[];

export const witnessCount = (statement: Statement<unknown>): number =>
  1 + statement.reduce((most, { terms }) => terms.reduce((m, { witness }) => Math.max(m, witness), most), -1);

export const respond = (q: bigint, nonce: bigint, challenge: bigint, witness: bigint): bigint =>
  mod(nonce - challenge * witness, q);

/** A claim whose challenge covers the group, the statements, the commitments and `context`. */
export function claimOf<E>(group: Group<E>, statements: readonly Statement<E>[], context: Hashable): Claim<E> {
  const bytes = (element: E): Uint8Array => elementBytes(group, element);
  const described = statements.map((statement) =>
    statement.map(({ terms, image }) => [
      terms.map(({ base, witness }) => [bytes(base), witness]),
      image.map(({ base, exponent }) => [bytes(base), mod(exponent, group.q)]),
    ]),
  );
  return {
    group,
    statements,
    challenge: (commitments) => challengeOf(group, ["ostrakon sigma 1", described, commitments.map(bytes), context]),
  };
}

/** The powers of phi(responses) * image^challenge, for each equation. A base that is on both sides is raised once. */
function commitmentPowers<E>(group: Group<E>, statement: Statement<E>, { challenge, responses }: Proof[0]): Job<E>[][] {
  return statement.map(({ terms, image }) => {
    const exponents = new Map<E, bigint>();
    const add = (base: E, exponent: bigint): unknown => exponents.set(base, (exponents.get(base) ?? 0n) + exponent);
    for (const { base, witness } of terms) add(base, responses[witness]);
    for (const { base, exponent } of image) add(base, exponent * challenge);
    return Array.from(exponents, ([base, exponent]) => ({ base, exponent: mod(exponent, group.q) }));
  });
}

/** Proves `claim` from the witnesses of its statement number `known`. */
export async function prove<E>(
  { engine, random }: Context,
  { group, statements, challenge }: Claim<E>,
  witnesses: readonly bigint[],
  known = 0,
): Promise<Proof> {
  const { q } = group;
  if (!(known in statements) || witnesses.length !== witnessCount(statements[known])) {
    throw new RangeError("The witnesses do not fit the statement.");
  }
  // Every statement is simulated alike. Afterwards the known one is moved to the challenge that is left for it, which
  // its witnesses allow. So the exponentiations are the same whichever statement is the true one.
  const lone = statements.length === 1;
  const draft = statements.map((statement) => ({
    challenge: lone ? 0n : random.below(q),
    responses: range(witnessCount(statement)).map(() => random.below(q)),
  }));
  const powers = statements.flatMap((statement, i) =>
    commitmentPowers(group, lone ? statement.map(({ terms }) => ({ terms, image: [] })) : statement, draft[i]),
  );
  const commitments = await engine.multiExp(group, powers, { outsource: "never" });
  const shift = mod(challenge(commitments) - draft.reduce((sum, part) => sum + part.challenge, 0n), q);
  return draft.map((part, i) =>
    i === known
      ? {
          challenge: (part.challenge + shift) % q,
          responses: part.responses.map((nonce, w) => respond(q, nonce, shift, witnesses[w])),
        }
      : part,
  );
}

function fits({ group, statements }: Claim<unknown>, proof: Proof): boolean {
  const inRange = (value: bigint): boolean => value >= 0n && value < group.q;
  return (
    proof.length === statements.length &&
    proof.every(
      ({ challenge, responses }, i) =>
        inRange(challenge) && responses.length === witnessCount(statements[i]) && responses.every(inRange),
    )
  );
}

/**
 * Whether each proof holds, from one batch of jobs. The claims share a group, and their elements are taken to be
 * members unless they are listed in `untrusted`.
 */
export async function verifyAll<E>(
  engine: Engine,
  group: Group<E>,
  items: readonly { readonly claim: Claim<E>; readonly proof: Proof }[],
  options: Pick<ExpOptions<E>, "untrusted" | "signal"> = {},
): Promise<boolean[]> {
  const powers = items.map(({ claim, proof }) =>
    fits(claim as Claim<unknown>, proof)
      ? claim.statements.flatMap((statement, i) => commitmentPowers(group, statement, proof[i]))
      : [],
  );
  const commitments = await engine.multiExp(group, powers.flat(), { ...options, secret: "none", outsource: "never" });
  return regroup(commitments, powers).map((own, i) => {
    const { claim, proof } = items[i];
    const challenges = proof.map((part) => part.challenge);
    return own.length > 0 && sumMod(challenges, group.q) === mod(claim.challenge(own), group.q);
  });
}

/** Whether the proof holds and every element of the claim is a member of its group. */
export async function verify<E>(engine: Engine, claim: Claim<E>, proof: Proof): Promise<boolean> {
  const powers = claim.statements.flat().flatMap(({ terms, image }) => [...terms, ...image]);
  const untrusted = [...new Set(powers.map(({ base }) => base))].filter((element) => element !== claim.group.g);
  try {
    return (await verifyAll(engine, claim.group, [{ claim, proof }], { untrusted }))[0];
  } catch (error) {
    if (error instanceof NotAMemberError) return false;
    throw error;
  }
}
