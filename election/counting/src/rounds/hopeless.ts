import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { compare, isReopenContinuing, type Stage, sumOf } from "./stage.js";

/** Options that are all excluded before any other, in whatever order, as long as nobody is elected meanwhile. */
export interface Hopeless {
  readonly options: readonly number[];
  /** Excluding them at once gives the winners of every order, even if somebody is elected meanwhile. */
  readonly isSafe: boolean;
}

/**
 * `[place][k]`: the most that the option in that place can come to hold while the first k continue, which is the value
 * of the papers that rank it above all of those.
 */
function ceilingsOf(field: Field, stage: Stage, falling: readonly number[]): bigint[][] {
  const placeOf = new Int16Array(field.options).fill(-1);
  for (const [place, option] of falling.entries()) placeOf[option] = place;
  const ceilings = falling.map(() => Array<bigint>(falling.length).fill(0n));
  for (const [paper, { order, weight }] of stage.papers.all.entries()) {
    const value = BigInt(weight) * BigInt(stage.valueOf(paper));
    let best = falling.length;
    for (let at = 0; at < order.length && best > 0; at++) {
      const place = placeOf[order[at]];
      if (place < 0) continue;
      best = Math.min(best, place);
      ceilings[place][best] += value;
    }
  }
  for (const row of ceilings) for (let k = row.length - 2; k >= 0; k--) row[k] += row[k + 1];
  return ceilings;
}

/** The hopeless groups of a stage that is to exclude, the largest first (docs/methods.md, "The wide search"). */
export function* hopelessGroups(field: Field, stage: Stage): Steps<Hopeless[]> {
  // Where a ballot with equal ranks ends depends on the order of exclusions.
  if (stage.move?.kind !== "excluded" || stage.papers.withEqualRanks.size > 0) return [];
  yield stage.papers.all.reduce((work, { order }) => work + 2 * order.length, 10 * field.options ** 2);
  const { votes, winners, margin = 0n } = stage;
  const isMeek = stage.margin !== undefined;
  const vacancies = field.seats - winners.length;
  const falling = stage.continuing.toSorted((a, b) => compare(votes[b], votes[a]));
  const ceilings = ceilingsOf(field, stage, falling);
  const groups: Hopeless[] = [];
  for (let k = vacancies; k <= falling.length - 2; k++) {
    const options = falling.slice(k);
    // What `reopen` keeps for its seats depends on when it is excluded.
    if (options.some((option) => winners.includes(option))) continue;
    const floor = votes[falling[k - 1]] - margin;
    const isOutweighed = sumOf(options.map((option) => votes[option])) < floor;
    const isLastCut = k === vacancies;
    const isSafe = vacancies === 1 || (isOutweighed && (isMeek || (isLastCut && !isReopenContinuing(field, stage))));
    // Meek's last round does not iterate, so it cannot show that nobody is elected.
    if (isMeek && isLastCut && !isSafe) continue;
    if (isOutweighed || ceilings.slice(k).every((row) => row[k] < floor)) groups.push({ options, isSafe });
  }
  return groups;
}
