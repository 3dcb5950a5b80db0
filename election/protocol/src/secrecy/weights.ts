/** How many voters, or ballots, have each weight. */
import type { Contest, Manifest } from "../manifest/manifest.js";

export type Weights = ReadonlyMap<number, number>;

export interface Weighted {
  readonly group: string;
  readonly weight: number;
  /** How many voters this stands for, if not one. A negative count takes away voters who were listed before. */
  readonly count?: number;
}

function add(weights: Map<number, number>, weight: number, count: number): void {
  const sum = (weights.get(weight) ?? 0) + count;
  // A weight that nobody has would still need cover, and would change the weights' common divisor.
  if (sum === 0) weights.delete(weight);
  else weights.set(weight, sum);
}

/** Gives a function from a contest to the weights of those of `voters` who have it. */
export function weightsByContest(
  { voterGroups }: Pick<Manifest, "voterGroups">,
  voters: Iterable<Weighted>,
): (contest: Contest) => Weights {
  const byGroup = new Map(voterGroups.map(({ id }) => [id, new Map<number, number>()]));
  for (const { group, weight, count = 1 } of voters) {
    const own = byGroup.get(group);
    if (own) add(own, weight, count);
  }
  return ({ id }) => {
    const weights = new Map<number, number>();
    for (const group of voterGroups.filter(({ contests }) => contests.includes(id)))
      for (const [weight, count] of byGroup.get(group.id) ?? []) add(weights, weight, count);
    return weights;
  };
}

export const headCount = (weights: Weights): number => [...weights.values()].reduce((a, b) => a + b, 0);

export const totalWeight = (weights: Weights): number =>
  [...weights].reduce((sum, [weight, count]) => sum + weight * count, 0);

export const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * Whether each weight w has a divisor u that at least `minimum` × (w / u)² have as their weight. Their votes then make
 * a total vary by more than a vote of weight w moves it. A ranking or a set of grades moves many sums at once, and
 * stands out even then, so there u must be w itself.
 */
export function areCovered({ type }: Pick<Contest, "type">, weights: Weights, minimum: number): boolean {
  if (type === "ranked" || type === "score") return [...weights.values()].every((count) => count >= minimum);
  const exposed = new Set(weights.keys());
  for (const [unit, count] of weights)
    for (let times = 1; minimum * times * times <= count; times++) exposed.delete(unit * times);
  return exposed.size === 0;
}
