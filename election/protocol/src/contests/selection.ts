/** Contests in which a voter selects a set of options: some of many, all that they approve of, or yes or no. */
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";
import type { Contest } from "../manifest/manifest.js";
import { countChoices, selectedIn } from "./answer.js";
import type { ContestKind } from "./contest-kind.js";
import { findStraySettings } from "./settings.js";

export type Option = Contest["options"][number];

/** The explicit blank, which is always the last option. */
export const blankOf = ({ options }: Contest): Option | undefined =>
  options.at(-1)?.blank ? options.at(-1) : undefined;

/** The options that can win. */
export const candidatesOf = ({ options }: Contest): Option[] => options.filter(({ blank }) => !blank);

/**
 * The terms of the sum that a ballot proves to be within the contest's limits. The blank's item comes `max` times, so the
 * blank alone is within the limits, and with any other choice it is past them.
 */
export const sumTerms = <T>({ options, choose }: Contest, items: readonly T[]): T[] =>
  items.flatMap((item, j) => Array<T>(options[j].blank ? choose.max : 1).fill(item));

/** Puts the limits into the technical detail of a refusal. */
export const describeLimits = (contest: Contest): string =>
  `${contest.choose.min} to ${contest.choose.max} choices${blankOf(contest) ? ", or the blank alone" : contest.blank ? ", or none" : ""}`;

/** Whether the counts show how many ballots were empty. They do not where a ballot may have several choices or none. */
export const showsBlanks = ({ choose }: Pick<Contest, "choose">): boolean => choose.max === 1 || choose.min > 0;

/** A name that is written in is a choice too. */
const countPossibleChoices = (contest: Contest): number => candidatesOf(contest).length + (contest.writeIns ?? 0);

export function* findChoiceFlaws({ choose }: Contest, at: JsonPath, count: number): Iterable<Flaw> {
  if (choose.min > choose.max) yield flawAt([...at, "choose"], "minimum-above-maximum");
  if (choose.max > count) yield flawAt([...at, "choose"], "more-choices-than-options", { count });
}

function* findLimitFlaws(contest: Contest, at: JsonPath): Iterable<Flaw> {
  const { type, seats, options, majority } = contest;
  const count = countPossibleChoices(contest);
  const notForMotions = type === "yes-no" ? (["ties", "writeIns"] as const) : [];
  yield* findStraySettings(contest, at, ["method", "grades", "blank", ...notForMotions], "reopen");
  yield* findChoiceFlaws(contest, at, count);
  if (seats > count) yield flawAt([...at, "seats"], "more-seats-than-options", { count });
  if (options.slice(0, -1).some(({ blank }) => blank)) yield flawAt([...at, "options"], "blank-not-last");
  if (majority?.of === "votes" && !showsBlanks(contest)) yield flawAt([...at, "majority"], "empty-ballots-unknown");
}

export const selection: ContestKind = {
  method: "plurality",
  widget: "choose",
  findFlaws: findLimitFlaws,
  isValid(contest, answer) {
    const { min, max } = contest.choose;
    const blank = blankOf(contest);
    const count = countChoices(answer);
    return blank && selectedIn(answer).includes(blank.id) ? count === 1 : count >= min && count <= max;
  },
  encode: ({ options }, answer) => options.map(({ id }) => Number(selectedIn(answer).includes(id))),
  decode: ({ options }, marks) => options.filter((_, j) => marks[j] === 1).map(({ id }) => id),
};

export const approval: ContestKind = {
  ...selection,
  widget: "approve",
  *findFlaws(contest, at) {
    yield* findLimitFlaws(contest, at);
    if (contest.choose.max < countPossibleChoices(contest)) yield flawAt([...at, "choose"], "approval-with-maximum");
  },
};

export const yesNo: ContestKind = {
  ...selection,
  method: "motion",
  *findFlaws(contest, at) {
    yield* findLimitFlaws(contest, at);
    const ids = candidatesOf(contest).map(({ id }) => id);
    if (ids.join() !== "yes,no" || contest.seats > 1 || contest.choose.max > 1)
      yield flawAt([...at, "type"], "bad-yes-no");
  },
};
