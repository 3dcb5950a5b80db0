import { counted } from "@ostrakon/intl";
import { authoritiesIn, authorityWarnings, warningsOf, type FileProblem } from "@ostrakon/office";
import { electionText, estimateText } from "../reports/election.js";
import { EXIT } from "../errors.js";
import { readElectionAt } from "../files/election-file.js";
import { problemLines } from "../reports/problems.js";
import { printableJson } from "../terminal/printable.js";
import { asArgument } from "../terminal/shell-argument.js";

export interface CheckElectionFlags {
  readonly voters?: number;
  readonly json?: boolean;
}

const USUAL_VOTERS = 1000;

function problemsText(file: string, problems: readonly FileProblem[]): string {
  const shown = problemLines(file, problems);
  return [
    ...shown,
    `${file} has ${counted(problems.length, "mistake")}${shown.length < problems.length ? `, of which these are the first` : ""}.`,
    `Edit it, and then run again: ostrakon election check ${asArgument(file)}`,
  ].join("\n");
}

export async function checkElection(file: string, { json, ...flags }: CheckElectionFlags): Promise<void> {
  const result = await readElectionAt(file);
  if ("problems" in result) {
    console.log(json ? printableJson({ valid: false, ...result, warnings: [] }) : problemsText(file, result.problems));
    process.exitCode = EXIT.failed;
    return;
  }
  const { draft } = result;
  const authorities = await authoritiesIn(draft);
  const warnings = [
    ...result.warnings,
    ...warningsOf(draft, new Date()),
    ...authorityWarnings(draft, authorities, new Date()),
  ];
  if (!json) console.log(electionText(draft, authorities, warnings));
  // A measurement differs from run to run, so a program gets one only by asking.
  const voters = flags.voters ?? (json ? 0 : USUAL_VOTERS);
  const estimate = voters > 0 ? await (await import("../trial/estimate.js")).estimateOf(draft, voters) : undefined;
  if (json) {
    // The placeholders for what a box settles are no part of the file.
    const election = { ...draft, format: undefined, id: undefined, trial: undefined, keys: undefined };
    console.log(
      printableJson({
        valid: true,
        problems: [],
        warnings,
        election,
        ...(authorities.length > 0 && { authorities }),
        estimate,
      }),
    );
    return;
  }
  if (estimate) console.log(`\n${estimateText(draft, estimate)}`);
  const despite = warnings.length > 0 ? `, but see the ${counted(warnings.length, "warning")} above` : "";
  console.log(
    `\n${file} has no mistakes${despite}. Next, see the ballot: ostrakon election preview ${asArgument(file)}`,
  );
}
