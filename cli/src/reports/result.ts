import { numberInWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/outcome";
import { blankOf, contestKindOf, explainOutcome, formatAverage, formatShare, leadingOf } from "@ostrakon/protocol";
import { nameOf, outcomeOf } from "@ostrakon/protocol";
import type { Contest, ContestOutcome, Findings, Manifest, Naming, Standing } from "@ostrakon/protocol";
import { printable } from "../terminal/printable.js";
import { columnsText } from "./columns.js";
import { pairsLines, paragraphText, roundsLines } from "./tabulation.js";

const NOTES = { won: "  (wins)", tied: "  (tied)", withdrawn: "  (withdrawn)", lost: "" };

// A quotation mark inside a voter's text is escaped, so that the text cannot seem to end there.
const spelling = (text: string): string => printable(JSON.stringify(text));

const namingFor = ({ languages: [language] }: Manifest): Naming => ({
  text: (text) => printable(text[language]),
  spelling,
  written: (name) => en.written({ name: spelling(name) }),
});

const labelOf = (standing: Standing, naming: Naming): string => nameOf(standing, naming) + NOTES[standing.outcome];

function votesLines(contest: Contest, outcome: ContestOutcome, naming: Naming): string[] {
  const { standings, base, turnout, blank = 0 } = outcome;
  const width = Math.max(8, 2 + numberInWords(turnout.cast).length);
  const row = (votes: number, share: string, name: string): string =>
    `${numberInWords(votes).padStart(width)}  ${share.padStart(6)}  ${name}`;
  const { shown, further } = leadingOf(standings);
  const nameIn = contestKindOf(contest).method === "motion" ? nameOf : labelOf;
  const blankOption = blankOf(contest);
  return [
    ...shown.map((standing) => row(standing.votes, formatShare(standing.votes, base.total), nameIn(standing, naming))),
    ...(blankOption
      ? [row(blank, base.of === "votes" ? "" : formatShare(blank, base.total), naming.text(blankOption.name))]
      : []),
    ...(further.length > 0 ? [`  ${en["further-names"]({ count: further.length, votes: further[0].votes })}`] : []),
  ];
}

function standingsLines(contest: Contest, outcome: ContestOutcome, naming: Naming): string[] {
  const { standings, tabulation, base } = outcome;
  if (standings.length === 0) return [];
  if (!tabulation) return votesLines(contest, outcome, naming);
  const table = (headings: readonly string[], cellsOf: (standing: Standing) => string[]): string[] =>
    columnsText(
      headings,
      standings.map((standing) => ({ cells: cellsOf(standing), name: labelOf(standing, naming) })),
    );
  if (tabulation.method === "total")
    return table([en.points, en.average], ({ votes }) => [numberInWords(votes), formatAverage(votes, base.total)]);
  if (tabulation.method !== "majority-judgment") {
    const heading = tabulation.method === "schulze" ? en["ranked-by"] : en["first-choices"];
    return table([heading, ""], ({ votes }) => [numberInWords(votes), formatShare(votes, base.total)]);
  }
  const grades = (contest.grades ?? []).map((grade) => naming.text(grade));
  return table([en["majority-grade"], ...[...grades].reverse()], ({ option }) => {
    const j = contest.options.findIndex((each) => each === option);
    return [base.total > 0 ? grades[tabulation.medians[j]] : "-", ...tabulation.grades[j].map(numberInWords).reverse()];
  });
}

function workingLines({ options }: Contest, { verdict, tabulation }: ContestOutcome, naming: Naming): string[] {
  if (verdict !== "ranked" || !tabulation) return [];
  const names = options.map((option) => nameOf({ option }, naming));
  if ("rounds" in tabulation) return ["", ...roundsLines(tabulation, names)];
  return "pairs" in tabulation ? ["", ...pairsLines(tabulation, names)] : [];
}

function contestText(manifest: Manifest, contest: Contest, findings: Findings): string {
  const naming = namingFor(manifest);
  const outcome = outcomeOf(manifest, contest, findings);
  const { decision, warning, basis, notes } = explainOutcome(manifest, contest, outcome, naming);
  return [
    naming.text(contest.title),
    ...standingsLines(contest, outcome, naming),
    `  ${paragraphText(decision)}`,
    ...(warning.length > 0 ? [`  NOTE: ${paragraphText(warning)}`] : []),
    ...[...basis, ...notes].map((sentences) => `  ${paragraphText(sentences)}`),
    ...workingLines(contest, outcome, naming),
  ].join("\n");
}

/** Every contest's counts and outcome, for a terminal. */
export const resultText = (manifest: Manifest, findings: Findings): string =>
  manifest.contests.map((contest) => contestText(manifest, contest, findings)).join("\n\n");
