import * as z from "zod/mini";
import { countChoices, type Answer } from "./contests/answer.js";
import { contestKindOf } from "./contests/contest-kinds.js";
import { whole } from "./encoding/shapes.js";
import { describeLimits } from "./contests/selection.js";
import type { Contest } from "./manifest/manifest.js";
import { demand } from "./refusal.js";

/** The answers by contest id. A contest that is left out has the empty one. */
export type Choices = Readonly<Record<string, Answer>>;

/** Votes by contest id and option id, weights included. */
export const countsShape = z.record(z.string(), z.record(z.string(), whole(0)));
export type Counts = z.infer<typeof countsShape>;

/** Each contest's answer as its kind encodes it. Refusals name the contest, never a choice. */
export function marksOf(contests: readonly Contest[], choices: Choices, { isUnfinished = false } = {}): number[][] {
  const byContest = new Map(Object.entries(choices));
  const known = [...byContest.keys()].every((id) => contests.some((contest) => contest.id === id));
  demand(known, "malformed", "The choices name a contest that is not on this ballot.");
  return contests.map((contest) => {
    const { id } = contest;
    const kind = contestKindOf(contest);
    const answer = byContest.get(id) ?? [];
    const marks = kind.encode(contest, answer);
    const isWhole = countChoices(kind.decode(contest, marks)) === countChoices(answer);
    demand(isWhole, "malformed", `A choice in "${id}" is repeated, or is not one that it offers.`);
    const limited = isUnfinished ? { ...contest, choose: { ...contest.choose, min: 0 } } : contest;
    demand(kind.isValid(limited, answer), "outside-limits", `"${id}" takes ${describeLimits(limited)}.`);
    return marks;
  });
}

/** The complete vote that has just these marks. Any other bytes would be a second encoding, and give undefined. */
export function answerOf(contest: Contest, marks: readonly number[]): Answer | undefined {
  const kind = contestKindOf(contest);
  const answer = kind.decode(contest, marks);
  return kind.encode(contest, answer).join() === marks.join() && kind.isValid(contest, answer) ? answer : undefined;
}

/** Counts for all contests, from a function of the contest's and the option's position. */
export const countsFrom = (contests: readonly Contest[], count: (contest: number, option: number) => number): Counts =>
  Object.fromEntries(
    contests.map(({ id, options }, i) => [
      id,
      Object.fromEntries(options.map((option, j) => [option.id, count(i, j)])),
    ]),
  );
