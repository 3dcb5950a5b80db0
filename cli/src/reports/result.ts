import { describe, numberInWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/outcome";
import { blankOf, contestKindOf, explainOutcome, formatShare, outcomeOf } from "@ostrakon/protocol";
import type { Contest, Findings, Manifest, Text } from "@ostrakon/protocol";
import { printable } from "../terminal/printable.js";

const NOTES = { won: "  (wins)", tied: "  (tied)", withdrawn: "  (withdrawn)", lost: "" };

function contestText(manifest: Manifest, contest: Contest, findings: Findings): string {
  const text = (translations: Text): string => printable(translations[manifest.languages[0]]);
  const outcome = outcomeOf(manifest, contest, findings);
  const { standings, base, turnout, blank = 0 } = outcome;
  const paragraphs = explainOutcome(manifest, contest, outcome, text);
  const width = Math.max(8, 2 + numberInWords(turnout.cast).length);
  const row = (votes: number, share: string, name: string): string =>
    `${numberInWords(votes).padStart(width)}  ${share.padStart(6)}  ${name}`;
  const blankOption = outcome.withheld ? undefined : blankOf(contest);
  return [
    text(contest.title),
    ...standings.map(({ option: { name, party }, votes, outcome: own }) => {
      const note = contestKindOf(contest).method === "motion" ? "" : NOTES[own];
      return row(votes, formatShare(votes, base.total), `${text(name)}${party ? ` (${text(party)})` : ""}${note}`);
    }),
    ...(blankOption
      ? [row(blank, base.of === "votes" ? "" : formatShare(blank, base.total), text(blankOption.name))]
      : []),
    ...paragraphs.map((sentences) => `  ${sentences.map((sentence) => describe(en, sentence)).join(" ")}`),
  ].join("\n");
}

/** Every contest's counts and outcome, for a terminal. */
export const resultText = (manifest: Manifest, findings: Findings): string =>
  manifest.contests.map((contest) => contestText(manifest, contest, findings)).join("\n\n");
