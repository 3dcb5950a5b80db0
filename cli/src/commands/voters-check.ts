import {
  describeInputProblem,
  PackedList,
  type FileProblem,
  type InputProblem,
  type VoterList,
} from "@ostrakon/office";
import { EXIT } from "../errors.js";
import { loadElectionFile } from "../files/election-file.js";
import { printJson, type JsonFlags } from "../json-output.js";
import { printable } from "../terminal/printable.js";
import { loadVoterList, type ListFlags } from "../files/voter-list.js";
import { findRollWarnings } from "../reports/roll-warnings.js";
import { describeList } from "../reports/voter-list.js";
import { describeListProblem } from "../reports/voter-list-advice.js";
import { asArgument } from "../terminal/shell-argument.js";

export interface CheckVotersFlags extends ListFlags, JsonFlags {
  readonly election?: string;
}

const barsOpening = ({ code }: InputProblem): boolean => code === "roll-bars-opening" || code === "roll-too-heavy";

function suggestNextStep(
  file: string,
  { problems }: VoterList,
  election: string | undefined,
  isBarred: boolean,
): string {
  if (problems.length > 0)
    return "Next: correct those rows, or name the right columns with --column. Then check the list again.";
  if (isBarred) return "Next: change the weights or the election file. Then check the list again.";
  const next = `Next: once you have created the election, run ostrakon voters import ${printable(asArgument(file))} with any flags that correct the guess.`;
  return election === undefined ? `--election FILE also holds the list against an election file.\n${next}` : next;
}

export async function checkVoters(file: string, flags: CheckVotersFlags): Promise<void> {
  const election = flags.election === undefined ? undefined : (await loadElectionFile(flags.election)).draft;
  const list = await loadVoterList(file, flags, election);
  const warningCodes = election ? findRollWarnings(election, list.voters) : [];
  const warnings = warningCodes.map(describeInputProblem);
  if (flags.json) {
    const problems = new PackedList<FileProblem & { message: string }>();
    for (const problem of list.problems) problems.push({ ...problem, message: describeListProblem(problem) });
    const result = {
      ...list,
      problems,
      notes: list.notes.map(describeListProblem),
      noteCodes: list.notes,
      warnings,
      warningCodes,
    };
    await printJson(result);
  } else {
    const next = suggestNextStep(file, list, flags.election, warningCodes.some(barsOpening));
    console.log(
      [describeList(file, list), ...warnings.map((each) => `Warning: ${printable(each)}`), next].join("\n\n"),
    );
  }
  process.exitCode = list.problems.length > 0 ? EXIT.failed : EXIT.fine;
}
