import type { Field } from "../seats.js";
import { compare, type Stage, without } from "./stage.js";
import { type Prospects, prospectsOf } from "./tie-search.js";

/** For each option, the most that it can come to hold while `holder` continues, or without one, ever. */
function ceilingsOf({ options }: Field, stage: Stage, holder?: number): bigint[] {
  const ceilings = Array<bigint>(options).fill(0n);
  for (const [paper, { order, weight }] of stage.papers.all.entries()) {
    const value = BigInt(weight) * BigInt(stage.valueOf(paper));
    for (let at = 0; at < order.length && order[at] !== holder; at++) ceilings[order[at]] += value;
  }
  return ceilings;
}

/** What is certain without following any tie (docs/methods.md, "The bounds"). The votes of a continuing option never fall. */
export function boundsOf(field: Field, stage: Stage): Prospects {
  const { winners, continuing, votes, margin = 0n } = stage;
  const vacancies = field.seats - winners.length;
  const leaders = continuing.toSorted((a, b) => compare(votes[b], votes[a])).slice(0, vacancies);
  const sure = leaders.filter((leader) => {
    const ceilings = ceilingsOf(field, stage, leader);
    const rivals = without(continuing, [leader]).filter((other) => ceilings[other] + margin >= votes[leader]);
    return rivals.length < vacancies && !rivals.some((rival) => rival === field.reopen);
  });
  if (sure.length === vacancies) return prospectsOf(field, [...winners, ...sure]);

  const ceilings = ceilingsOf(field, stage);
  const isOutnumbered = (option: number): boolean =>
    leaders.length === vacancies && leaders.every((leader) => ceilings[option] + margin < votes[leader]);
  const open = continuing.filter((option) => option === field.reopen || !sure.includes(option));
  return prospectsOf(
    field,
    [...winners, ...sure],
    open.filter((option) => !isOutnumbered(option)),
  );
}
