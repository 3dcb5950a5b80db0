/** Rolls and votes, drawn at random. */
import { range } from "@ostrakon/crypto-lib";
import type { Draft } from "@ostrakon/office";
import type { Random } from "@ostrakon/prng";
import { blankOf, candidatesOf, contestKindOf, findEndangeredContests } from "@ostrakon/protocol";
import type { Answer, Choices, Contest } from "@ostrakon/protocol";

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
const LEVEL_ONCE_IN = 4;
/** Several spellings of two people, so that there is something to merge. */
const WRITTEN_NAMES = ["Zoë Sample", "Zoe Sample", "sample, zoe", "Yusuf Specimen", "yusuf specimen", "Xia Model"];

const drawBetween = (random: Random, min: number, max: number): number =>
  min + Number(random.below(BigInt(max - min + 1)));

const isDrawn = (random: Random, onceIn: number): boolean => drawBetween(random, 1, onceIn) === 1;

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

function drawSelection(random: Random, contest: Contest): Answer {
  const blank = blankOf(contest);
  if (blank && isDrawn(random, BLANK_ONCE_IN)) return [blank.id];
  const { choose, writeIns } = contest;
  const ids = candidatesOf(contest).map(({ id }) => id);
  const count = drawBetween(random, choose.min, choose.max);
  if (!writeIns) return drawSubset(random, ids, count);
  const written = drawBetween(random, Math.max(0, count - ids.length), Math.min(writeIns, count));
  return { options: drawSubset(random, ids, count - written), names: drawSubset(random, WRITTEN_NAMES, written) };
}

function drawRanking(random: Random, { options, choose, blank, method }: Contest): Answer {
  if (blank && isDrawn(random, BLANK_ONCE_IN)) return [];
  const left = options.map(({ id }) => id);
  const ranks: string[][] = [];
  for (let count = drawBetween(random, choose.min, choose.max); count > 0; count--) {
    // With options that are all as popular, nearly every round of a small election would be a tie.
    const index = Math.min(...range(2).map(() => drawBetween(random, 0, left.length - 1)));
    const isLevel = method === "schulze" && ranks.length > 0 && isDrawn(random, LEVEL_ONCE_IN);
    if (!isLevel) ranks.push([]);
    ranks[ranks.length - 1].push(...left.splice(index, 1));
  }
  if (ranks.every(({ length }) => length === 1)) return ranks.flat();
  return { ranks: ranks.map((rank) => options.map(({ id }) => id).filter((id) => rank.includes(id))) };
}

function drawGrades(random: Random, { options, grades = [] }: Contest): Answer {
  const graded = isDrawn(random, 2 * BLANK_ONCE_IN) ? [] : options.filter(() => !isDrawn(random, BLANK_ONCE_IN));
  return { grades: Object.fromEntries(graded.map(({ id }) => [id, drawBetween(random, 0, grades.length - 1)])) };
}

const DRAWS = { choose: drawSelection, approve: drawSelection, rank: drawRanking, grade: drawGrades };

export const drawChoices = (random: Random, contests: readonly Contest[]): Choices =>
  Object.fromEntries(contests.map((contest) => [contest.id, DRAWS[contestKindOf(contest).widget](random, contest)]));
