/** The part of step 9 that all decryptions share: who was present, and the recovery keys of the absent guardians. */
import { chunks, type Engine, type Job } from "@ostrakon/crypto-lib";
import { lagrange } from "@ostrakon/protocol/threshold";
import type { Election, Guardian } from "./election.js";
import { demand, Place, quote } from "./fault.js";
import { group, q } from "./group.js";
import { FILES } from "./layout.js";

export interface Attendance {
  readonly present: readonly Guardian[];
  /** The Lagrange coefficient of each present guardian. */
  readonly weights: readonly bigint[];
  /** For each absent guardian, the key of the share that each present one holds of its secret. */
  readonly recoveryKeys: ReadonlyMap<Guardian, readonly bigint[]>;
}

const polynomialAt = ({ commitments }: Guardian, x: number): Job<bigint>[] =>
  commitments.map((base, j) => ({ base, exponent: BigInt(x) ** BigInt(j) % q }));

/** The guardians with a coefficient are the present ones. Every decryption must agree with that. */
export async function checkAttendance(
  engine: Engine,
  { guardians, quorum }: Election,
  coefficients: ReadonlyMap<string, bigint>,
): Promise<Attendance> {
  const place = new Place(FILES.coefficients);
  for (const id of coefficients.keys()) {
    const known = guardians.some((guardian) => guardian.id === id);
    demand(known, place, "wrong-coefficients", `There is no guardian ${quote(id)}.`);
  }
  const present = guardians.filter(({ id }) => coefficients.has(id));
  // Too few points give another polynomial, and so a wrong share with proofs that all hold.
  const attendance = `It has ${present.length} guardians, and the quorum is ${quorum}.`;
  demand(present.length >= quorum, place, "no-quorum", attendance);
  const coordinates = present.map(({ x }) => x);
  const weights = coordinates.map((x) => lagrange(q, coordinates, x));
  present.forEach(({ id }, l) => {
    const cause = `The coefficient of guardian ${quote(id)} is wrong.`;
    demand(coefficients.get(id) === weights[l], place, "wrong-coefficients", cause);
  });

  const absent = guardians.filter(({ id }) => !coefficients.has(id));
  const products = absent.flatMap((guardian) => present.map(({ x }) => polynomialAt(guardian, x)));
  const keys = chunks(await engine.multiExp(group, products, { secret: "none", outsource: "never" }), present.length);
  return { present, weights, recoveryKeys: new Map(absent.map((guardian, i) => [guardian, keys[i]])) };
}
