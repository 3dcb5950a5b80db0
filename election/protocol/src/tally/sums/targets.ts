import { regroup, smallLogarithms, type Engine, type Job } from "@ostrakon/crypto-lib";
import { countsFrom, type Counts } from "../../choices.js";
import type { Election, Element } from "../../election.js";
import { demand } from "../../refusal.js";
import { Intake } from "../../values.js";
import type { CountedBallot, Target } from "../scheme.js";
import { parseContent } from "./content.js";

/** Bounds the memory that weighted ballots take while they wait for the engine. */
const MAX_WAITING = 8192;

/** A product of weighted factors. */
interface Sum {
  total: Element;
  waiting: Job<Element>[];
}

/** Each option's product over the ballots, each raised to its weight (ElectionGuard's equation 80). */
export async function targets(
  engine: Engine,
  election: Election,
  ballots: AsyncIterable<CountedBallot>,
): Promise<Target[]> {
  const { group, manifest } = election;
  const empty = (): Sum => ({ total: group.identity, waiting: [] });
  const sums = manifest.contests.map(({ options }) => options.map(() => ({ alpha: empty(), beta: empty() })));
  const all = sums.flat().flatMap(({ alpha, beta }) => [alpha, beta]);
  let waiting = 0;

  function add(sum: Sum, element: Element, weight: number): void {
    if (weight === 1) sum.total = group.mul(sum.total, element);
    else {
      sum.waiting.push({ base: element, exponent: BigInt(weight) });
      waiting++;
    }
  }

  async function settle(): Promise<void> {
    const options = { secret: "none", outsource: "never", bits: manifest.maxWeight.toString(2).length } as const;
    const products = await engine.multiExp(
      group,
      all.map((sum) => sum.waiting.splice(0)),
      options,
    );
    all.forEach((sum, i) => (sum.total = group.mul(sum.total, products[i])));
    waiting = 0;
  }

  for await (const { contests, content, weight } of ballots) {
    const { element } = new Intake(group, "A counted ballot");
    parseContent(contests, content).forEach(({ options }, i) => {
      const own = sums[manifest.contests.indexOf(contests[i])];
      options.forEach(({ alpha, beta }, j) => {
        add(own[j].alpha, element(alpha), weight);
        add(own[j].beta, element(beta), weight);
      });
    });
    if (waiting >= MAX_WAITING) await settle();
  }
  await settle();
  return sums.flatMap((options, i) =>
    options.map(({ alpha, beta }, j): Target => ({
      label: [i + 1, j + 1],
      key: 0,
      alpha: alpha.total,
      beta: beta.total,
    })),
  );
}

/** Each plaintext is K to the power of its option's count. */
export async function count(
  { group, keys, manifest }: Election,
  plaintexts: readonly Element[],
  weight: number,
): Promise<Counts> {
  const logarithms = await smallLogarithms(group, keys[0], plaintexts, weight);
  const byContest = regroup(
    logarithms,
    manifest.contests.map(({ options }) => options),
  );
  return countsFrom(manifest.contests, (i, j) => {
    const votes = byContest[i][j];
    demand(votes !== undefined, "wrong-result", "A sum does not decrypt to a possible count.");
    return votes;
  });
}
