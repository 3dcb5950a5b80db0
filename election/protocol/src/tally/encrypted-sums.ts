import type { Engine, Job } from "@ostrakon/crypto-lib";
import type { CountedBallot, ProofContext } from "../board/step.js";
import type { Election, Element } from "../election.js";
import { parseContent } from "../schemes/homomorphic/content.js";
import { UntrustedElements } from "../values.js";

/** An option's sum, which the guardians decrypt to beta / alpha^s, where s is the secret of the first key. */
export interface EncryptedSum {
  /** The numbers of the contest and the option, which go into the hashes of the decryption proofs. */
  readonly label: readonly [number, number];
  readonly alpha: Element;
  readonly beta: Element;
}

/** Bounds the memory that weighted ballots take while they wait for the engine. */
const MAX_WAITING = 8192;

/** A product of weighted factors. */
interface Sum {
  total: Element;
  waiting: Job<Element>[];
}

/** Each option's product over the ballots, each raised to its weight (ElectionGuard's equation 80). */
async function sumBallots(
  engine: Engine,
  election: Election,
  ballots: AsyncIterable<CountedBallot>,
): Promise<EncryptedSum[]> {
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

  async function addWaiting(): Promise<void> {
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
    const { element } = new UntrustedElements(group, "A counted ballot");
    parseContent(contests, content).forEach(({ options }, i) => {
      const own = sums[manifest.contests.indexOf(contests[i])];
      options.forEach(({ alpha, beta }, j) => {
        add(own[j].alpha, element(alpha), weight);
        add(own[j].beta, element(beta), weight);
      });
    });
    if (waiting >= MAX_WAITING) await addWaiting();
  }
  await addWaiting();
  return sums.flatMap((options, i) =>
    options.map(({ alpha, beta }, j): EncryptedSum => ({
      label: [i + 1, j + 1],
      alpha: alpha.total,
      beta: beta.total,
    })),
  );
}

export const computeSums = (tools: ProofContext): Promise<EncryptedSum[]> => tools.fromBallots(sumBallots);
