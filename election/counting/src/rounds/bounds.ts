import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { compare, type Stage, without } from "./stage.js";
import { type Prospects, prospectsOf } from "./tie-search.js";

/** For each option, the most that it can come to hold while `holder` continues, or without one, ever. */
function* ceilingsOf({ options }: Field, stage: Stage, holder?: number): Steps<bigint[]> {
  const ceilings = Array<bigint>(options).fill(0n);
  for (const [paper, { order, weight }] of stage.papers.all.entries()) {
    if (paper % 1024 === 0) yield 2048 * options;
    const value = BigInt(weight) * BigInt(stage.valueOf(paper));
    for (let at = 0; at < order.length && order[at] !== holder; at++) ceilings[order[at]] += value;
  }
  return ceilings;
}

/** What is certain without following any tie (docs/methods.md, "The bounds"). The votes of a continuing option never fall. */
export function* boundsOf(field: Field, stage: Stage): Steps<Prospects> {
  const { winners, continuing, votes, margin = 0n } = stage;
  const vacancies = field.seats - winners.length;
  const leaders = continuing.toSorted((a, b) => compare(votes[b], votes[a])).slice(0, vacancies);
  const sure: number[] = [];
  for (const leader of leaders) {
    const ceilings = yield* ceilingsOf(field, stage, leader);
    const rivals = without(continuing, [leader]).filter((other) => ceilings[other] + margin >= votes[leader]);
    if (rivals.length < vacancies && !rivals.some((rival) => rival === field.reopen)) sure.push(leader);
  }
  if (sure.length === vacancies) return prospectsOf(field, [...winners, ...sure]);

  const ceilings = yield* ceilingsOf(field, stage);
  const isOutnumbered = (option: number): boolean =>
    leaders.length === vacancies && leaders.every((leader) => ceilings[option] + margin < votes[leader]);
  const open = continuing.filter((option) => option === field.reopen || !sure.includes(option));
  return prospectsOf(
    field,
    [...winners, ...sure],
    open.filter((option) => !isOutnumbered(option)),
  );
}
