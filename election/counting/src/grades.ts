import { runningIn } from "./field.js";
import { orderBy } from "./order.js";
import type { Field, Order } from "./seats.js";

/** For each grade, the lowest first, the weight of the ballots that give it. */
type Histogram = readonly number[];

export const orderByTotals = (field: Field, totals: readonly number[]): Order =>
  orderBy(
    field,
    (a, b) => totals[a] > totals[b],
    (option) => totals[option] > 0,
  );

/** For each grade, the weight of the ballots that give it or a lower one. */
function cumulated(histogram: Histogram): number[] {
  let sum = 0;
  return histogram.map((weight) => (sum += weight));
}

/** Where the majority grade stands among `count` grades in rising order: in the middle, or just below it. */
const middleOf = (count: number): number => Math.floor((count - 1) / 2);

/**
 * Whether a has the higher majority value. Taking away the majority grade again and again visits the sorted grades from
 * the middle outwards, the lower side first. Two options differ just at the positions between their cumulated weights,
 * so the first such position to be visited decides.
 */
function hasHigherValue(a: readonly number[], b: readonly number[], count: number): boolean {
  let [earliest, isHigher] = [Infinity, false];
  for (const grade of a.keys()) {
    if (a[grade] === b[grade]) continue;
    const [from, to] = [Math.min(a[grade], b[grade]), Math.max(a[grade], b[grade]) - 1];
    const offset = 2 * Math.max(from, Math.min(to, middleOf(count))) - (count - 1);
    const visited = 2 * Math.abs(offset) + Number(offset > 0);
    if (visited < earliest) [earliest, isHigher] = [visited, a[grade] < b[grade]];
  }
  return isHigher;
}

/** Balinski and Laraki's majority judgment. Every option that is not withdrawn has one grade from every ballot. */
export function orderByMajorityJudgment(field: Field, grades: readonly Histogram[]): Order & { medians: number[] } {
  const sums = grades.map(cumulated);
  const countOf = (option: number): number => sums[option].at(-1) ?? 0;
  if (new Set(runningIn(field).map(countOf)).size > 1) throw new RangeError("The options have unequally many grades.");
  const order = orderBy(
    field,
    (a, b) => hasHigherValue(sums[a], sums[b], countOf(a)),
    (option) => grades[option][0] < countOf(option),
  );
  return { ...order, medians: sums.map((row, option) => row.findIndex((sum) => sum > middleOf(countOf(option)))) };
}
