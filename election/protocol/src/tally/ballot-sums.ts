import { product, regroup, type Engine, type Job } from "@ostrakon/crypto-lib";
import { contentOf, type CountedBallot } from "../board/counted-ballot.js";
import type { Election, Element } from "../election.js";
import { contestsOf } from "../manifest/manifest.js";
import type { Content } from "../schemes/homomorphic/content.js";
import { UntrustedElements } from "../values.js";

/**
 * Each option's product over some ballots, each raised to its weight (ElectionGuard's equation 80). It gives the encoded
 * alpha and beta, or nothing for an option that none of these ballots has.
 */
export async function addUp(
  engine: Engine,
  { group, manifest }: Election,
  ballots: readonly CountedBallot[],
): Promise<(string[] | undefined)[]> {
  const { elements } = new UntrustedElements(group, "A counted ballot");
  const factors = new Map(
    manifest.contests.map((contest) => [contest, contest.options.map((): Job<Element>[][] => [[], []])]),
  );
  for (const ballot of ballots) {
    const content = contentOf(ballot) as Content;
    const exponent = BigInt(ballot.weight);
    contestsOf(manifest, ballot.group).forEach((contest, i) => {
      factors.get(contest)?.forEach(([alphas, betas], j) => {
        const option = content[i].options[j];
        const [alpha, beta] = elements([option.alpha, option.beta]);
        alphas.push({ base: alpha, exponent });
        betas.push({ base: beta, exponent });
      });
    });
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
