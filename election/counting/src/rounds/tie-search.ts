import { indicesUpTo } from "../rankings.js";
import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { hopelessGroups } from "./hopeless.js";
import { isReopenContinuing, type Stage, without } from "./stage.js";

/** For each option, the fewest and the most seats that it wins, over all ways of settling the ties that are left. */
export interface Prospects {
  readonly least: readonly number[];
  readonly most: readonly number[];
}

export const isDecided = ({ least, most }: Prospects): boolean => least.every((seats, at) => seats === most[at]);

/** How much work a search may do. It is part of the rules: another budget gives other records. */
export const BUDGET = 150_000_000;
/** A yield passes through every level of the search, so small amounts are collected first. */
const WORK_IN_ONE_YIELD = 100_000;

export function prospectsOf({ options }: Field, sure: readonly number[], possible: readonly number[] = []): Prospects {
  const least = indicesUpTo(options).fill(0);
  for (const option of sure) least[option]++;
  return { least, most: least.map((seats, option) => seats + Number(possible.includes(option))) };
}

const either = (a: Prospects, b: Prospects): Prospects => ({
  least: a.least.map((seats, option) => Math.min(seats, b.least[option])),
  most: a.most.map((seats, option) => Math.max(seats, b.most[option])),
});

const isTieOfNoVotes = ({ move, totals }: Stage): boolean =>
  move?.kind === "excluded" && move.level.length > 1 && move.level.every((option) => totals[option] === 0n);

/** Whether the level options have no votes and all go one after another, so that their order moves nothing. */
export function isIdleTie(field: Field, stage: Stage): boolean {
  if (!stage.move || !isTieOfNoVotes(stage)) return false;
  if (stage.continuing.length - stage.move.level.length >= field.seats - stage.winners.length) return true;
  return field.reopen !== undefined && isReopenContinuing(field, stage) && stage.votes[field.reopen] > 0n;
}

export interface TieSearch {
  /** Undefined once the budget is spent. Stages that an earlier call has met cost nothing. */
  readonly from: (stage: Stage) => Steps<Prospects | undefined>;
}

/** Follows every way of settling ties (docs/methods.md, "Ties without a lot"). */
export function tieSearch(field: Field, budget: number, isWide: boolean): TieSearch {
  const known = new Map<string, Prospects>();
  let [spent, reported] = [0, 0];

  /** Gives up in the middle, since one of Meek's rounds can be long. */
  function* withinBudget<T>(steps: Steps<T>): Steps<T | undefined> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      spent += step.value;
      if (spent > budget) return undefined;
      if (spent - reported < WORK_IN_ONE_YIELD) continue;
      yield spent - reported;
      reported = spent;
    }
  }

  function* explore(stage: Stage): Steps<Prospects | undefined> {
    const { move, winners, continuing } = stage;
    if (!move) return prospectsOf(field, winners);
    const isIdle = isIdleTie(field, stage);
    // Those without votes are too many for the seats that the others leave.
    if (!isIdle && isTieOfNoVotes(stage))
      return prospectsOf(field, [...winners, ...without(continuing, move.level)], move.level);

    if (isWide && !isIdle && move.ways.length > 1) {
      const groups = yield* withinBudget(hopelessGroups(field, stage));
      if (!groups) return undefined;
      for (const { options, isSafe } of groups) {
        const after = yield* withinBudget(stage.next(options, isWide));
        if (!after) return undefined;
        if (isSafe || after.elected.length === 0) return yield* from(after);
      }
    }

    let all: Prospects | undefined;
    for (const way of isIdle ? move.ways.slice(0, 1) : move.ways) {
      const after = yield* withinBudget(stage.next(way, isWide));
      const prospects = after && (yield* from(after));
      if (!prospects) return undefined;
      all = all ? either(all, prospects) : prospects;
    }
    return all;
  }

  function* from(stage: Stage): Steps<Prospects | undefined> {
    const key = stage.key();
    const prospects = known.get(key) ?? (yield* explore(stage));
    if (prospects) known.set(key, prospects);
    return prospects;
  }
  return { from };
}
