/** A contest in which a voter puts options in order. An option's mark is its rank, from 1 and without gaps, or 0. */
import { flawAt } from "../encoding/flaws.js";
import { MAX_RANKED_OPTIONS } from "../manifest/limits.js";
import { countChoices, ranksIn } from "./answer.js";
import type { ContestKind } from "./contest-kind.js";
import { RANKED_METHODS } from "./method-names.js";
import { findChoiceFlaws } from "./selection.js";
import { findMethodFlaws, findStraySettings } from "./settings.js";

export const ranked: ContestKind = {
  widget: "rank",
  *findFlaws(contest, at) {
    const { method, seats, options } = contest;
    yield* findStraySettings(contest, at, ["grades", "writeIns", "majority"], "blank");
    yield* findMethodFlaws(contest, at, RANKED_METHODS);
    yield* findChoiceFlaws(contest, at, options.length);
    if (method === "irv" && seats > 1) yield flawAt([...at, "seats"], "irv-with-seats");
    for (const [key, size] of Object.entries({ options: options.length, seats }))
      if (size > MAX_RANKED_OPTIONS) yield flawAt([...at, key], "too-many-to-rank", { limit: MAX_RANKED_OPTIONS });
  },
  isValid({ method, choose, blank }, answer) {
    const count = countChoices(answer);
    if (method !== "schulze" && ranksIn(answer).length < count) return false;
    return (count >= choose.min && count <= choose.max) || (count === 0 && blank === true);
  },
  encode({ options }, answer) {
    const ranks = ranksIn(answer);
    return options.map(({ id }) => 1 + ranks.findIndex((rank) => rank.includes(id)));
  },
  decode({ options }, marks) {
    const ranks = options
      .map((_, i) => options.flatMap(({ id }, j) => (marks[j] === i + 1 ? id : [])))
      .filter(({ length }) => length > 0);
    return ranks.some(({ length }) => length > 1) ? { ranks } : ranks.flat();
  },
};
