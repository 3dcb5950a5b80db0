/** Rolls and votes, drawn at random. */
import { range } from "@ostrakon/crypto-lib";
import type { Draft } from "@ostrakon/office";
import type { Random } from "@ostrakon/prng";
import { blankOf, candidatesOf, findEndangeredContests, type Choices, type Contest } from "@ostrakon/protocol";

/** What the roll says about a voter. */
export interface Entitlement {
  readonly group: string;
  readonly weight: number;
}

/** Simulated weights stay below this, so that the roll's total is within its limit whatever the file allows. */
const MAX_WEIGHT = 1000;
/** A motion that gives only its outcome takes a row for each unit of weight, so larger weights would take hours. */
const MAX_COVERED_WEIGHT = 5;
const BLANK_ONCE_IN = 4;

const drawBetween = (random: Random, min: number, max: number): number =>
  min + Number(random.below(BigInt(max - min + 1)));

/** `count` of the items, each set as likely as any other, in their own order. */
export function drawSubset<T>(random: Random, items: readonly T[], count: number): T[] {
  let wanted = count;
  return items.filter((_, i) => drawBetween(random, 1, items.length - i) <= wanted && wanted-- > 0);
}

/** Voters spread over all the groups, with random weights. If the election could not open with those, each has 1. */
export function drawRoll(random: Random, draft: Draft, size: number): Entitlement[] {
  const { voterGroups, maxWeight, weightedTotals, minimumBallots } = draft;
  const needsCover = weightedTotals === "covered" && minimumBallots > 1;
  const roll = range(size).map((i) => ({
    group: voterGroups[i % voterGroups.length].id,
    weight: drawBetween(random, 1, Math.min(maxWeight, needsCover ? MAX_COVERED_WEIGHT : MAX_WEIGHT)),
  }));
  return findEndangeredContests(draft, roll).length > 0 ? roll.map(({ group }) => ({ group, weight: 1 })) : roll;
}

function drawAnswer(random: Random, contest: Contest): string[] {
  const blank = blankOf(contest);
  if (blank && drawBetween(random, 1, BLANK_ONCE_IN) === 1) return [blank.id];
  const { min, max } = contest.choose;
  return drawSubset(random, candidatesOf(contest), drawBetween(random, min, max)).map(({ id }) => id);
}

export const drawChoices = (random: Random, contests: readonly Contest[]): Choices =>
  Object.fromEntries(contests.map((contest) => [contest.id, drawAnswer(random, contest)]));
