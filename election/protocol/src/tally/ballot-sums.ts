import { product, regroup, type Engine, type Job } from "@ostrakon/crypto-lib";
import { contentOf, type CountedBallot } from "../board/counted-ballot.js";
import type { Election, Element } from "../election.js";
import { UntrustedElements } from "../values.js";
import { cellBoundsOf, ciphertextsIn } from "./cast-ciphertexts.js";

/**
 * Each option's or cell's product over some ballots, each raised to its weight (ElectionGuard's equation 80). It gives the encoded
 * alpha and beta, or nothing for an option that none of these ballots has.
 */
export async function addUp(
  engine: Engine,
  { group, manifest }: Election,
  ballots: readonly CountedBallot[],
): Promise<(string[] | undefined)[]> {
  const { elements } = new UntrustedElements(group, "A counted ballot");
  const factors = new Map(
    manifest.contests.map((contest) => [
      contest,
      cellBoundsOf(manifest, contest).map((): Job<Element>[][] => [[], []]),
    ]),
  );
  for (const ballot of ballots) {
    const exponent = BigInt(ballot.weight);
    for (const [contest, ciphertexts] of ciphertextsIn(manifest, ballot.group, contentOf(ballot))) {
      factors.get(contest)?.forEach(([alphas, betas], j) => {
        const [alpha, beta] = elements(ciphertexts[j].slice(0, 2));
        alphas.push({ base: alpha, exponent });
        betas.push({ base: beta, exponent });
      });
    }
  }

  const options = [...factors.values()].flat().map((halves) => (halves[0].length > 0 ? halves : []));
  const sums = options.flat();
  const weighted = await engine.multiExp(
    group,
    sums.map((terms) => terms.filter(({ exponent }) => exponent !== 1n)),
    { secret: "none", outsource: "never", bits: manifest.maxWeight.toString(2).length },
  );
  const totals = sums.map((terms, i) =>
    product(group, [weighted[i], ...terms.flatMap(({ base, exponent }) => (exponent === 1n ? [base] : []))]),
  );
  return regroup(totals, options).map((halves) =>
    halves.length > 0 ? halves.map((half) => group.encode(half)) : undefined,
  );
}
