/** What a contest's kind, its blank and its required shares mean. */
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";
import type { Contest } from "./manifest.js";
import type { Threshold } from "./threshold-shapes.js";

export type Option = Contest["options"][number];

/** The explicit blank, which is always the last option. */
export const blankOf = ({ options }: Contest): Option | undefined =>
  options.at(-1)?.blank ? options.at(-1) : undefined;

/** The options that can win. */
export const candidatesOf = ({ options }: Contest): Option[] => options.filter(({ blank }) => !blank);

/**
 * One item for each option, but `max` for the blank. So the blank alone is within the contest's limits, and with any other
 * choice it is past them.
 */
export const asCounted = <T>({ options, choose }: Contest, items: readonly T[]): T[] =>
  items.flatMap((item, j) => Array<T>(options[j].blank ? choose.max : 1).fill(item));

/** Whether these options, all different and all the contest's own, make a vote. */
export function isWithinLimits(contest: Contest, chosen: readonly string[]): boolean {
  const { min, max } = contest.choose;
  const blank = blankOf(contest);
  return blank && chosen.includes(blank.id) ? chosen.length === 1 : chosen.length >= min && chosen.length <= max;
}

export const limitsInWords = (contest: Contest): string =>
  `${contest.choose.min} to ${contest.choose.max} choices${blankOf(contest) ? ", or the blank alone" : ""}`;

/** Where a ballot may have several choices or none, the counts do not show how many ballots had none. */
export const showsBlanks = ({ choose }: Pick<Contest, "choose">): boolean => choose.max === 1 || choose.min > 0;

/** The least whole number that reaches the threshold's share of `total`. */
export function neededOf({ bound, numerator, denominator }: Threshold, total: number): number {
  // The product can pass 2^53.
  const [scaled, divisor] = [BigInt(total) * BigInt(numerator), BigInt(denominator)];
  return Number(bound === "more-than" ? scaled / divisor + 1n : (scaled + divisor - 1n) / divisor);
}

const isReachable = (threshold: Threshold | undefined): boolean =>
  !threshold || neededOf(threshold, threshold.denominator) <= threshold.denominator;

export function* findContestFlaws(contest: Contest, at: JsonPath): Iterable<Flaw> {
  const { type, seats, choose, options, majority, turnout } = contest;
  const candidates = candidatesOf(contest);
  const count = candidates.length;
  const isYesNo = candidates.map(({ id }) => id).join() === "yes,no" && seats === 1 && choose.max === 1;
  if (choose.min > choose.max) yield flawAt([...at, "choose"], "minimum-above-maximum");
  if (choose.max > count) yield flawAt([...at, "choose"], "more-choices-than-options", { count });
  if (seats > count) yield flawAt([...at, "seats"], "more-seats-than-options", { count });
  if (options.slice(0, -1).some(({ blank }) => blank)) yield flawAt([...at, "options"], "blank-not-last");
  if (type === "yes-no" && !isYesNo) yield flawAt([...at, "type"], "bad-yes-no");
  if (type === "approval" && choose.max < count) yield flawAt([...at, "choose"], "approval-with-maximum");
  if (!isReachable(majority)) yield flawAt([...at, "majority"], "unreachable-majority");
  if (!isReachable(turnout)) yield flawAt([...at, "turnout"], "unreachable-turnout");
  if (majority?.of === "votes" && !showsBlanks(contest)) yield flawAt([...at, "majority"], "empty-ballots-unknown");
}
