/**
 * How a summed part's answer becomes small numbers, its cells, and what a ballot proves about them
 * (docs/ballot-parts.md, "Cells").
 */
import { between, range } from "@ostrakon/crypto-lib";
import { describeLimits } from "../contests/selection.js";
import type { Contest } from "../manifest/manifest.js";

/** The sum of these cells, each times its coefficient, is one of `values`. */
export interface Constraint {
  readonly terms: readonly (readonly [cell: number, coefficient: number])[];
  /** In rising order. */
  readonly values: readonly number[];
  /** Completes "The ballot does not prove that its contest ...". */
  readonly what: string;
}

export interface Cells {
  /** For each cell, the most that it may hold. The least is 0. */
  readonly most: readonly number[];
  /** What must hold beside those bounds. */
  readonly constraints: readonly Constraint[];
  valuesOf(marks: readonly number[]): number[];
}

const sumOf = (cells: readonly number[], coefficient = 1): Constraint["terms"] =>
  cells.map((cell) => [cell, coefficient]);

const bits = (count: number): number[] => range(count).map(() => 1);

/** An option without a grade gets the lowest. */
const gradeOf = (mark: number): number => Math.max(0, mark - 1);

/** Each option's grade. */
const totalCells = ({ options, grades = [] }: Contest): Cells => ({
  most: options.map(() => grades.length - 1),
  constraints: [],
  valuesOf: (marks) => marks.map(gradeOf),
});

/** For each option a bit for each grade, and then a bit for a ballot without any grade, which must not move the medians. */
function gradeCells({ options, grades = [] }: Contest): Cells {
  const blank = options.length * grades.length;
  return {
    most: bits(blank + 1),
    constraints: options.map((_, i) => ({
      terms: sumOf([...grades.map((_, j) => i * grades.length + j), blank]),
      values: [1],
      what: "has one grade for each option, or none at all",
    })),
    valuesOf(marks) {
      const isBlank = marks.every((mark) => mark === 0);
      const own = marks.flatMap((mark) => grades.map((_, j) => Number(!isBlank && gradeOf(mark) === j)));
      return [...own, Number(isBlank)];
    },
  };
}

/** Among `count` options, the cell that says whether i is preferred to j. Each option's own cell says if it is ranked. */
export const pairCell = (count: number, i: number, j: number): number => i * count + j;

/**
 * Being ranked is being preferred to one more option, which is preferred to none. So the rule for three options also
 * keeps those that are not ranked equally last.
 */
function pairCells(contest: Contest): Cells {
  const { options, choose, blank } = contest;
  const count = options.length;
  const cellsOf = (...pairs: (readonly [number, number])[]): number[] =>
    pairs.flatMap(([i, j]) => (i === count ? [] : pairCell(count, i, j === count ? i : j)));
  const pairs = range(count).flatMap((i) => between(i + 1, count - 1).map((j) => [i, j] as const));
  const oneWay = pairs.map(([i, j]) => ({
    terms: sumOf(cellsOf([i, j], [j, i])),
    values: [0, 1],
    what: "prefers no two options each to the other",
  }));
  // With x preferences one way round and y the other, the orders of three have (x, y) = (0, 0), (1, 2), (1, 1) or (2, 1).
  // Every other case gives 2x - y another value.
  const ordered = pairs.flatMap(([i, j]) =>
    between(j + 1, count).map((k) => ({
      terms: [...sumOf(cellsOf([i, j], [j, k], [k, i]), 2), ...sumOf(cellsOf([j, i], [k, j], [i, k]), -1)],
      values: [0, 1, 3],
      what: "has its options in an order",
    })),
  );
  const limits = {
    terms: sumOf(range(count).map((i) => pairCell(count, i, i))),
    values: [...(blank && choose.min > 0 ? [0] : []), ...between(choose.min, choose.max)],
    what: `has ${describeLimits(contest)}`,
  };
  return {
    most: bits(count * count),
    constraints: [...oneWay, ...ordered, limits],
    valuesOf: (marks) =>
      marks.flatMap((own, i) => marks.map((other, j) => Number(own > 0 && (i === j || other === 0 || own < other)))),
  };
}

/** A bit for each option, and then the number of names. The blank counts as the most choices, so it stands alone. */
function writeInCells(contest: Contest): Cells {
  const { options, choose, writeIns = 0 } = contest;
  const terms = options.map(({ blank }, j) => [j, blank ? choose.max : 1] as const);
  return {
    most: [...bits(options.length), writeIns],
    constraints: [
      {
        terms: [...terms, [options.length, 1]],
        values: between(choose.min, choose.max),
        what: `has ${describeLimits(contest)}`,
      },
    ],
    valuesOf: (marks) => marks.slice(0, options.length + 1),
  };
}

/** For a contest that is summed, and is not plain. */
export function cellsOf(contest: Contest): Cells {
  if (contest.writeIns) return writeInCells(contest);
  if (contest.type === "ranked") return pairCells(contest);
  return contest.method === "total" ? totalCells(contest) : gradeCells(contest);
}
