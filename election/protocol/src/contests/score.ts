/** A contest in which a voter grades options. An option's mark is 1 more than the index of its grade, or 0 without one. */
import { flawAt } from "../encoding/flaws.js";
import { gradesIn } from "./answer.js";
import type { ContestKind } from "./contest-kind.js";
import { SCORE_METHODS } from "./method-names.js";
import { findMethodFlaws, findStraySettings } from "./settings.js";

export const score: ContestKind = {
  widget: "grade",
  *findFlaws(contest, at) {
    const { grades, choose, options } = contest;
    yield* findStraySettings(contest, at, ["blank", "writeIns", "majority"], "blank");
    yield* findMethodFlaws(contest, at, SCORE_METHODS);
    if (!grades) yield flawAt([...at, "grades"], "missing");
    if (choose.min > 0 || choose.max !== options.length)
      yield flawAt([...at, "choose"], "not-for-type", { type: "score" });
  },
  isValid: () => true,
  encode({ options, grades = [] }, answer) {
    const given = gradesIn(answer);
    return options.map(({ id }) => 1 + grades.findIndex((_, grade) => grade === given.get(id)));
  },
  decode: ({ options }, marks) => ({
    grades: Object.fromEntries(options.flatMap(({ id }, j) => (marks[j] > 0 ? [[id, marks[j] - 1] as const] : []))),
  }),
};
