/** Combines the factors of any k guardians, and so takes the masks off the rows. */
import { invert } from "@noble/curves/abstract/modular.js";
import { chunks, inverses, publicProducts, regroup, type Engine } from "@ostrakon/crypto-lib";
import type { ProofContext } from "../board/step.js";
import type { Election, Element } from "../election.js";
import { decryptersOf, type CountState } from "./count-state.js";
import { readSections } from "./inputs.js";

/** This many share one modular inversion. Between two batches, other work on the thread gets a turn. */
const MASKS_AT_ONCE = 1024;

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? (a < 0n ? -a : a) : gcd(b, a % b));

/**
 * The Lagrange coefficients as small whole numbers over one denominator. Modulo q each would be as long as q, and cost
 * a whole exponentiation for every guardian and row.
 */
function lagrangeFractions(quorum: readonly number[]): { numerators: bigint[]; denominator: bigint } {
  const fractions = quorum.map((own) =>
    quorum
      .filter((other) => other !== own)
      .reduce(([above, below], other) => [above * BigInt(other), below * BigInt(other - own)], [1n, 1n]),
  );
  const common = fractions.reduce((all, [, below]) => all * below * below, 1n);
  const scaled = fractions.map(([above, below]) => (above * common) / below);
  const divisor = scaled.reduce(gcd, common);
  return { numerators: scaled.map((each) => each / divisor), denominator: common / divisor };
}

/** For each list of the quorum's factors, the inverse of the mask that they make. */
async function computeUnmasks(
  engine: Engine,
  { group }: Election,
  quorum: readonly number[],
  lists: readonly (readonly Element[])[],
): Promise<Element[]> {
  const { numerators, denominator } = lagrangeFractions(quorum);
  const [above, below] = await Promise.all(
    [1n, -1n].map((sign) => {
      const products = lists.map((factors) =>
        factors.flatMap((base, i) => (sign * numerators[i] > 0n ? { base, exponent: sign * numerators[i] } : [])),
      );
      return publicProducts(engine, group, products);
    }),
  );
  const raised = inverses(group, above).map((inverse, i) => group.mul(inverse, below[i]));
  if (denominator === 1n) return raised;
  const exponent = invert(denominator, group.q);
  const jobs = raised.map((base) => ({ base, exponent }));
  return engine.exp(group, jobs, { secret: "none", outsource: "never" });
}

/** By section and then by row, the plaintext of each beta. The count must be finished. */
export async function computePlaintexts(tools: ProofContext, count: CountState): Promise<Element[][][]> {
  const { election, factors } = count;
  const quorum = decryptersOf(count);
  const sections = await readSections(tools, count);
  const rows = sections.flat().map(({ betas }) => betas);
  const theirs = quorum.map((guardian) => factors.get(guardian) ?? []);
  const lists = rows.flatMap((betas, i) => betas.map((_, j) => theirs.map((own) => own[i][j])));
  const unmasks: Element[] = [];
  for (const part of chunks(lists, MASKS_AT_ONCE)) {
    unmasks.push(...(await computeUnmasks(tools.engine, election, quorum, part)));
    await new Promise((resume) => setTimeout(resume));
  }
  const plaintexts = rows.flat().map((beta, i) => election.group.mul(beta, unmasks[i]));
  return regroup(regroup(plaintexts, rows), sections);
}
