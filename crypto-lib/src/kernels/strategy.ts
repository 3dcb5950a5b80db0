import { planBucketProduct, planSharedSquarings, type BucketPlan } from "./algorithms/buckets.js";
import { cheapest, type Costed } from "./algorithms/cheapest.js";
import { planComb, type CombShape } from "./algorithms/comb.js";
import { planWindow, type WindowPlan } from "./algorithms/window.js";
import type { Machine } from "./kernel.js";

/** What the choice of an algorithm depends on. */
export type MachineTraits = Pick<Machine, "costs" | "lanes" | "cellBytes">;

/** How to raise one base to its exponents, and the cost of each power. */
export type PowerStrategy = Costed &
  (
    | { readonly kind: "window"; readonly plan: WindowPlan }
    | { readonly kind: "shared-squarings"; readonly plan: BucketPlan }
    | { readonly kind: "comb"; readonly shape: CombShape }
  );

export type ProductStrategy = Costed &
  ({ readonly kind: "window"; readonly plan: WindowPlan } | { readonly kind: "buckets"; readonly plan: BucketPlan });

/** Shared squarings keep every square, which must not crowd out the tables. */
const MAX_CHAIN_BYTES = 3 * 1024 * 1024;

/** Typical traits, for estimates made away from the kernel. */
export const typicalTraits = (modulusBits: number, lanes: number): MachineTraits => ({
  costs: { square: 0.8, scan: 10 / Math.max(modulusBits, 256) },
  lanes,
  cellBytes: Math.ceil(modulusBits / 6),
});

function choosePowerStrategy(
  machine: MachineTraits,
  bits: number,
  secret: boolean,
  count: number,
  uses: number,
): PowerStrategy {
  const window = planWindow(machine.costs, bits, secret);
  const candidates: PowerStrategy[] = [{ kind: "window", plan: window, cost: window.cost }];
  if (!secret && count > 1 && bits * machine.cellBytes <= MAX_CHAIN_BYTES) {
    const plan = planSharedSquarings(machine.costs, bits, count);
    candidates.push({ kind: "shared-squarings", plan, cost: plan.cost / count });
  }
  if (uses > 1) {
    const shape = planComb(machine, bits, secret, uses);
    candidates.push({ kind: "comb", shape, cost: shape.cost });
  }
  return cheapest(candidates);
}

/** Picks the strategy for a base with `count` exponents now, of `uses` that it is expected to have in all. */
export function powerStrategies(
  machine: MachineTraits,
  bits: number,
  secret: boolean,
): (count: number, uses: number) => PowerStrategy {
  const known = new Map<string, PowerStrategy>();
  return (count, uses) => {
    const key = `${count} ${uses}`;
    const strategy = known.get(key) ?? choosePowerStrategy(machine, bits, secret, count, uses);
    known.set(key, strategy);
    return strategy;
  };
}

/** For one product of `terms` powers. The cost is that of the whole product. */
export function chooseProductStrategy(
  { costs }: MachineTraits,
  bits: number,
  secret: boolean,
  terms: number,
): ProductStrategy {
  const window = planWindow(costs, bits, secret, terms);
  const candidates: ProductStrategy[] = [{ kind: "window", plan: window, cost: window.cost }];
  if (!secret) {
    const plan = planBucketProduct(costs, bits, terms);
    candidates.push({ kind: "buckets", plan, cost: plan.cost });
  }
  return cheapest(candidates);
}
