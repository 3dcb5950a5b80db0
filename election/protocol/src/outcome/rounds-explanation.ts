/** Chooses the sentences of the catalogue `outcome` that say what happened in each round of a count. */
import type { Round } from "@ostrakon/counting";
import type { Problem as Sentence } from "@ostrakon/locales/outcome";
import { formatVotes, unitsOf } from "./decimals.js";
import type { RoundsTabulation } from "./tabulation.js";

/** More level options than this are only counted, or round after round would list them all. */
const MOST_NAMED = 6;

/** Where the votes that leave their options after `round` have gone by the next. */
function explainTransfer(round: Round, next: Round, names: readonly string[]): Sentence[] {
  const gains = next.totals.map((total, j) => unitsOf(total) - unitsOf(round.totals[j]));
  const most = gains.reduce((a, b) => (a > b ? a : b), 0n);
  const receivers = names.filter((_, j) => gains[j] === most);
  const lost = unitsOf(next.exhausted) - unitsOf(round.exhausted);
  // Less than this is what rounding loses, which the exact figures show.
  const exhausted = formatVotes(lost < unitsOf("0.01") ? 0n : lost);
  if (most === 0n) return exhausted === "0" ? [] : [{ code: "round-exhausted", params: { exhausted } }];
  const isAlone = gains.every((gain) => gain === most || gain <= 0n);
  const params = { names: receivers, count: receivers.length, votes: formatVotes(most), isAlone, exhausted };
  return [{ code: "round-gains", params }];
}

function explainRound({ method, field, rounds }: RoundsTabulation, i: number, names: readonly string[]): Sentence[] {
  const { totals, quota, elected, remaining, excluded, surplus, tie } = rounds[i];
  const next = rounds.at(i + 1);
  const named = (options: readonly number[]) => {
    const distinct = [...new Set(options)];
    return { names: distinct.map((j) => names[j]), count: distinct.length };
  };
  const reopened = (winners: readonly number[]): Sentence[] => {
    const seats = winners.filter((j) => j === field.reopen);
    return seats.length > 0 ? [{ code: "round-reopened", params: { name: names[seats[0]], seats: seats.length } }] : [];
  };
  // The option that re-opens nominations keeps the votes with which it has won seats.
  const kept = rounds.slice(0, i + 1).flatMap((round) => round.elected.filter((j) => excluded.includes(j)));
  const freed = excluded.reduce((sum, j) => sum + unitsOf(totals[j]), -BigInt(kept.length) * unitsOf(quota));
  const sentences: Sentence[] = [];
  if (elected.length > 0) {
    const params = { ...named(elected), quota: formatVotes(unitsOf(quota)), isMajority: method === "irv" };
    sentences.push({ code: "round-elected", params }, ...reopened(elected));
  }
  if (tie)
    sentences.push({
      code: `round-tie-${tie.by}`,
      params: { ...named(tie.options), areMany: tie.options.length > MOST_NAMED },
    });
  const leaving = { ...named(excluded), votes: formatVotes(freed > 0n ? freed : 0n) };
  if (excluded.length > 0)
    sentences.push({
      code: kept.length > 0 ? "round-reopen-ends" : tie ? "round-excluded-of-level" : "round-excluded",
      params: leaving,
    });
  const isNamed = !tie && surplus.join() === elected.join();
  if (surplus.length > 0) sentences.push({ code: "round-surplus", params: { ...named(surplus), isNamed } });
  if (next) sentences.push(...explainTransfer(rounds[i], next, names));
  if (remaining.length > 0) sentences.push({ code: "round-remaining", params: named(remaining) });
  sentences.push(...reopened(remaining));
  return sentences.length > 0 ? sentences : [{ code: "round-undecided", params: {} }];
}

/** A paragraph for each round. `names` has one for each option. */
export const explainRounds = (tabulation: RoundsTabulation, names: readonly string[]): Sentence[][] =>
  tabulation.rounds.map((_, i) => explainRound(tabulation, i, names));
