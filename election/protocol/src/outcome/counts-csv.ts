/** A contest's counts as CSV, with a row for each candidate (docs/verifying.md, "Exports"). */
import { blankOf } from "../contests/selection.js";
import type { Contest, Text } from "../manifest/manifest.js";
import type { WriteIns } from "../tally/details.js";
import { csvOf, type Cells } from "./csv.js";
import type { ContestOutcome } from "./outcome.js";
import { keyOf } from "./summary.js";
import { orderOf, outcomeIn, type RoundsTabulation, type SchulzeTabulation } from "./tabulation.js";

/** The columns that a method adds. `totals` are rows that belong to no candidate. */
interface Figures {
  readonly headings: Cells;
  readonly cellsOf: (option: number) => Cells;
  readonly totals?: readonly (readonly [name: string, cells: Cells])[];
}

function rankingFigures(tabulation: RoundsTabulation | SchulzeTabulation, labels: readonly string[]): Figures {
  if ("pairs" in tabulation) {
    const order = orderOf(tabulation);
    return {
      headings: order.map((j) => `over ${labels[j]}`),
      cellsOf: (i) => order.map((j) => (i === j ? "" : tabulation.pairs[i][j])),
    };
  }
  const { rounds } = tabulation;
  return {
    headings: rounds.map((_, i) => `round ${i + 1}`),
    cellsOf: (j) => rounds.map(({ totals }) => totals[j]),
    totals: [
      ["exhausted", rounds.map(({ exhausted }) => exhausted)],
      ["quota", rounds.map(({ quota }) => quota)],
    ],
  };
}

/** For a count of a file of ballots, whose options have only names. */
export function tabulationCsv(tabulation: RoundsTabulation | SchulzeTabulation, names: readonly string[]): string {
  const { headings, cellsOf, totals = [] } = rankingFigures(tabulation, names);
  return csvOf([
    ["name", "outcome", ...headings],
    ...orderOf(tabulation).map((j) => [names[j], outcomeIn(tabulation, j), ...cellsOf(j)]),
    ...totals.map(([name, cells]) => [name, "", ...cells]),
  ]);
}

function methodFigures({ options, grades = [] }: Contest, { tabulation }: ContestOutcome, language: string): Figures {
  if (!tabulation || tabulation.method === "total") return { headings: [], cellsOf: () => [] };
  const ids = options.map(({ id }) => id);
  if (tabulation.method !== "majority-judgment") return rankingFigures(tabulation, ids);
  const names = grades.map((grade) => grade[language]);
  return {
    headings: ["majority grade", ...names],
    cellsOf: (j) => [names[tabulation.medians[j]], ...tabulation.grades[j]],
  };
}

const COUNT_HEADINGS = {
  irv: "first choices",
  stv: "first choices",
  meek: "first choices",
  schulze: "ranked by",
  total: "points",
  "majority-judgment": "points",
};

export function contestCsv(contest: Contest, outcome: ContestOutcome, language: string): string {
  const { standings, blank, invalid, writeIns } = outcome;
  const { headings, cellsOf, totals = [] } = methodFigures(contest, outcome, language);
  const text = (translations?: Text): string => translations?.[language] ?? "";
  const others = {
    blank,
    invalid,
    "written in, not decrypted": writeIns?.opened ? undefined : writeIns?.votes,
    "written in, ruled out": writeIns?.opened?.void.reduce((sum, { votes }) => sum + votes, 0),
    "written in, not listed": writeIns?.opened?.unlisted,
  };
  return csvOf([
    ["option", "name", "party", "outcome", contest.method ? COUNT_HEADINGS[contest.method] : "votes", ...headings],
    ...standings.map((standing) => {
      const { option, written } = standing;
      const figures = option ? cellsOf(contest.options.indexOf(option)) : [];
      const name = written ?? text(option.name);
      return [keyOf(standing), name, text(option?.party), standing.outcome, standing.votes, ...figures];
    }),
    ...totals.map(([name, cells]) => ["", name, "", "", "", ...cells]),
    ...Object.entries(others).flatMap(([name, votes]) => {
      const id = name === "blank" ? blankOf(contest)?.id : undefined;
      return votes === undefined ? [] : [[id ?? "", name, "", "", votes]];
    }),
  ]);
}

/** Every spelling, and what the office made of it. */
export const spellingsCsv = (opened: NonNullable<WriteIns["opened"]>): string =>
  csvOf([
    ["spelling", "votes", "counts for"],
    ...opened.candidates.flatMap(({ option, name = "", spellings }) =>
      spellings.map(({ text, votes }) => [text, votes, option ?? keyOf({ written: name })]),
    ),
    ...opened.void.map(({ text, votes }) => [text, votes, ""]),
  ]);
