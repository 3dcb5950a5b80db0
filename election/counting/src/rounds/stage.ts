import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import type { Papers } from "./papers.js";

/** Who has won, and who still can. `reopen` may be in both. */
export interface Standing {
  readonly winners: readonly number[];
  /** In the ballot's order. */
  readonly continuing: readonly number[];
}

/** What a round does in order to go on. */
export interface Move {
  readonly kind: "excluded" | "surplus";
  /** The options that the move may be made with, in the ballot's order. More than one way is a tie. */
  readonly ways: readonly (readonly number[])[];
  /** The options that are level in this round, before earlier rounds tell any apart. */
  readonly level: readonly number[];
}

/** A round, after its elections and before its move. Votes are in units of the method's last decimal. */
export interface Stage extends Standing {
  readonly totals: readonly bigint[];
  /** The totals without the quotas of the seats that `reopen` has won. */
  readonly votes: readonly bigint[];
  readonly quota: bigint;
  readonly elected: readonly number[];
  readonly remaining: readonly number[];
  /** Absent in the last round. */
  readonly move?: Move;
  readonly papers: Papers;
  /** The most that the paper with this index can bring a continuing option. */
  readonly valueOf: (paper: number) => number;
  /** Only Meek's rule has it: how far the votes may yet move, or may differ after another order of exclusions. */
  readonly margin?: bigint;
  /** The next round. A wide one takes for a tie whatever might be one after another order of exclusions. */
  readonly next: (options: readonly number[], isWide: boolean) => Steps<Stage>;
  /** Equal for two stages from which the count goes on alike. */
  readonly key: () => string;
}

export const workOfRound = ({ options }: Field, { all }: Papers): number => 1000 + 200 * options + 10 * all.length;

export const compare = (a: bigint, b: bigint): number => (a < b ? -1 : a > b ? 1 : 0);
export const sumOf = (values: readonly bigint[]): bigint => values.reduce((sum, value) => sum + value, 0n);
export const without = (options: readonly number[], gone: readonly number[]): number[] =>
  options.filter((option) => !gone.includes(option));
export const seatsOf = (winners: readonly number[], option: number): number =>
  winners.filter((winner) => winner === option).length;
export const isReopenContinuing = ({ reopen }: Field, { continuing }: Standing): boolean =>
  reopen !== undefined && continuing.includes(reopen);

/** Whether the continuing options win whatever their votes, so that nothing more is passed on. */
export const isWalkover = (field: Field, standing: Standing): boolean =>
  standing.continuing.length <= field.seats - standing.winners.length && !isReopenContinuing(field, standing);

export const keyOf = ({ winners, continuing }: Standing, move: Move | undefined, ...rest: unknown[]): string =>
  [winners.toSorted((a, b) => a - b), continuing, move?.kind, move?.ways.join(" "), ...rest].join(";");

/** The continuing options that have the quota, the most votes first. `reopen` comes once for each further quota. */
export function reachingQuota(field: Field, standing: Standing, totals: readonly bigint[], quota: bigint): number[] {
  return standing.continuing
    .filter((option) => totals[option] >= quota)
    .sort((a, b) => compare(totals[b], totals[a]))
    .flatMap((option) => {
      if (option !== field.reopen) return [option];
      return Array<number>(Math.max(0, Number(totals[option] / quota) - seatsOf(standing.winners, option))).fill(
        option,
      );
    });
}

export const afterElecting = ({ reopen }: Field, before: Standing, elected: readonly number[]): Standing => ({
  winners: [...before.winners, ...elected],
  continuing: before.continuing.filter((option) => option === reopen || !elected.includes(option)),
});

export function votesOf({ reopen }: Field, { winners }: Standing, totals: readonly bigint[], quota: bigint): bigint[] {
  return totals.map((total, option) => {
    const votes = option === reopen ? total - BigInt(seatsOf(winners, option)) * quota : total;
    return votes > 0n ? votes : 0n;
  });
}

/**
 * A number for each of `options` that orders them by their votes, and the level ones by the latest earlier round in
 * which they differed. It is all that a count needs to remember of its rounds.
 */
export function nextHistory(
  history: readonly number[],
  options: readonly number[],
  votes: readonly bigint[],
): number[] {
  const order = (a: number, b: number): number => compare(votes[a], votes[b]) || history[a] - history[b];
  const next = history.map(() => 0);
  const sorted = options.toSorted(order);
  for (let at = 1; at < sorted.length; at++)
    next[sorted[at]] = next[sorted[at - 1]] + Math.sign(order(sorted[at], sorted[at - 1]));
  return next;
}

/** Picks the lowest of `options` for exclusion, or the highest for its surplus. */
export function moveAmong(
  kind: Move["kind"],
  options: readonly number[],
  votes: readonly bigint[],
  { history, tolerance = 0n }: { history?: readonly number[]; tolerance?: bigint },
): Move {
  const sign = kind === "excluded" ? 1 : -1;
  const extreme = options.map((option) => votes[option]).reduce((a, b) => (sign * compare(a, b) < 0 ? a : b));
  const level = options.filter((option) => BigInt(sign) * (votes[option] - extreme) <= tolerance);
  const earlier = (option: number): number => sign * (history?.[option] ?? 0);
  const first = Math.min(...level.map(earlier));
  return { kind, level, ways: level.filter((option) => earlier(option) === first).map((option) => [option]) };
}

/** The options that some ballot ranks above `reopen`. No other can get a vote while that continues. */
export function wantedIn({ options, reopen }: Field, { all }: Papers): Uint8Array {
  const isWanted = new Uint8Array(options);
  if (reopen === undefined) return isWanted;
  for (const { order } of all)
    for (let at = 0; at < order.length && order[at] !== reopen; at++) isWanted[order[at]] = 1;
  return isWanted;
}

/**
 * How a round of either STV rule ends, once those with the quota are elected: with nothing left to do, with the last seats
 * filled, or with a move. `transfer` is the move to make if a surplus is pending.
 */
export function conclude(
  field: Field,
  standing: Standing,
  { votes, isWanted, transfer }: { votes: readonly bigint[]; isWanted: Uint8Array; transfer?: Move },
  exclusionAmong: (options: readonly number[]) => Move,
): Pick<Stage, "winners" | "continuing" | "remaining" | "move"> {
  const { winners, continuing } = standing;
  const vacancies = field.seats - winners.length;
  const ending = (remaining: readonly number[]) => ({ winners: [...winners, ...remaining], continuing: [], remaining });
  const byVotes = (options: readonly number[]): number[] => options.toSorted((a, b) => compare(votes[b], votes[a]));
  if (vacancies === 0) return ending([]);
  if (isWalkover(field, standing)) return ending(byVotes(continuing));
  if (transfer) return { ...standing, remaining: [], move: transfer };
  const { reopen } = field;
  // Left to a tie with `reopen`, an option could win although no voter prefers it to an empty seat.
  const unwanted = continuing.find((option) => option !== reopen && !isWanted[option]);
  if (unwanted !== undefined && isReopenContinuing(field, standing))
    return { ...standing, remaining: [], move: { kind: "excluded", ways: [[unwanted]], level: [] } };
  if (reopen === undefined || continuing.length > vacancies)
    return { ...standing, remaining: [], move: exclusionAmong(continuing) };

  const others = without(continuing, [reopen]);
  const spare = vacancies - others.length;
  // Without this, an option with one vote would win for want of rivals, against hundreds who asked for new nominations.
  if (others.some((option) => votes[option] * BigInt(spare + 1) < votes[reopen]))
    return { ...standing, remaining: [], move: exclusionAmong(others) };
  return ending([...byVotes(others), ...Array<number>(spare).fill(reopen)]);
}
