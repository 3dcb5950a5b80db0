/**
 * The rows from which the guardians learn whether a motion is accepted, and nothing else (docs/counting.md, "Only the
 * outcome"). If it is accepted, exactly one row is zero. Otherwise none is.
 */
import { invert } from "@noble/curves/abstract/modular.js";
import { neededOf } from "@ostrakon/counting";
import { mod, range } from "@ostrakon/crypto-lib";
import { blankOf } from "../contests/selection.js";
import type { Contest } from "../manifest/manifest.js";
import { gcd, totalWeight, type Weights } from "./weights.js";

/** Stands for `yes` × Y + `no` × N − `value`, where Y and N are the weights of the votes for and against. */
export interface OutcomeRow {
  readonly yes: bigint;
  readonly no: bigint;
  readonly value: bigint;
}

/** The condition u·y − v·n ≥ least, for y and n in units of the weights' greatest common divisor. */
interface Condition {
  readonly u: number;
  readonly v: number;
  readonly least: number;
}

const MORE_FOR_THAN_AGAINST: Condition = { u: 1, v: 1, least: 1 };

function majorityOf({ majority }: Contest, cast: number, eligible: number, unit: number): Condition {
  if (!majority) return MORE_FOR_THAN_AGAINST;
  const { of, bound, numerator, denominator } = majority;
  if (of !== "votes") {
    const needed = neededOf(majority, of === "ballots" ? cast : eligible);
    return { u: 1, v: 0, least: Math.ceil(needed / unit) };
  }
  const common = gcd(denominator, numerator);
  return { u: (denominator - numerator) / common, v: numerator / common, least: Number(bound === "more-than") };
}

/** Where every ballot is for or against, y alone decides. */
function rowsWithoutAbstention(
  conditions: readonly Condition[],
  total: number,
  limit: number,
): OutcomeRow[] | undefined {
  const leastFor = ({ u, v, least }: Condition): number =>
    Number((BigInt(least) + BigInt(v) * BigInt(total) + BigInt(u + v - 1)) / BigInt(u + v));
  const first = Math.max(...conditions.map(leastFor));
  const count = Math.max(0, total - first + 1);
  return count > limit ? undefined : range(count).map((i) => ({ yes: 1n, no: 0n, value: BigInt(first + i) }));
}

/**
 * Goes through the values t that pass `form`. The pairs (y, n) with that value lie on a line. If they all pass `other`
 * too, one row stands for the line. If only some do, each of those gets a row that no other pair makes zero.
 */
function rowsAlong(form: Condition, other: Condition, total: number, limit: number): OutcomeRow[] | undefined {
  const { u, v, least } = form;
  if (u === 0 || u * total - least >= limit) return undefined;
  const inverse = u === 1 ? 0n : invert(BigInt(v % u), BigInt(u));
  const rows: OutcomeRow[] = [];
  for (let t = least; t <= u * total; t++) {
    // The line's pairs are (y + v·j, n + u·j) for j from 0 to `last`. Along it, `other` changes by `slope` at each step.
    const n = Number(mod(-BigInt(t) * inverse, BigInt(u)));
    const y = (t + v * n) / u;
    const last = Math.floor((total - y - n) / (u + v));
    const [margin, slope] = [other.u * y - other.v * n - other.least, other.u * v - other.v * u];
    const from = slope > 0 ? Math.max(0, Math.ceil(-margin / slope)) : 0;
    const to = slope < 0 ? Math.min(last, Math.floor(margin / -slope)) : slope === 0 && margin < 0 ? -1 : last;
    if (from > to) continue;
    const isWhole = from === 0 && to === last;
    if (rows.length + (isWhole ? 1 : to - from + 1) > limit) return undefined;
    if (isWhole) rows.push({ yes: BigInt(u), no: BigInt(-v), value: BigInt(t) });
    const radix = BigInt(total + 1);
    for (let j = from; j <= to && !isWhole; j++)
      rows.push({ yes: 1n, no: radix, value: BigInt(y + v * j) + radix * BigInt(n + u * j) });
  }
  return rows;
}

/** The rows for a yes-no contest with ballots of these weights, or undefined if there are more than `limit`. */
export function outcomeRowsOf(
  contest: Contest,
  ballots: Weights,
  eligible: number,
  limit: number,
): OutcomeRow[] | undefined {
  const cast = totalWeight(ballots);
  if (cast === 0 || (contest.turnout && cast < neededOf(contest.turnout, eligible))) return [];
  const unit = [...ballots.keys()].reduce(gcd);
  const total = cast / unit;
  const [plain, majority] = [MORE_FOR_THAN_AGAINST, majorityOf(contest, cast, eligible, unit)];
  const candidates =
    contest.choose.min > 0 && !blankOf(contest)
      ? [rowsWithoutAbstention([plain, majority], total, limit)]
      : [rowsAlong(plain, majority, total, limit), rowsAlong(majority, plain, total, limit)];
  const shortest = candidates.filter((rows) => rows !== undefined).sort((a, b) => a.length - b.length);
  return shortest.at(0)?.map((row) => ({ ...row, value: row.value * BigInt(unit) }));
}
