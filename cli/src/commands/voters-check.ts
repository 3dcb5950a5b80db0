import { describeInputProblem, type InputProblem, type VoterList } from "@ostrakon/office";
import { EXIT } from "../errors.js";
import { loadElectionFile } from "../files/election-file.js";
import type { JsonFlags } from "../json-output.js";
import { printable, printableJson } from "../terminal/printable.js";
import { loadVoterList, type ListFlags } from "../files/voter-list.js";
import { findRollWarnings } from "../reports/roll-warnings.js";
import { describeList } from "../reports/voter-list.js";
import { describeListProblem } from "../reports/voter-list-advice.js";
import { asArgument } from "../terminal/shell-argument.js";

export interface CheckVotersFlags extends ListFlags, JsonFlags {
  readonly election?: string;
}

const VOTERS_PER_WRITE = 5000;

/** Prints the voters in pieces, since the longest list does not fit into one string. */
function printJson({ voters, ...rest }: { readonly voters: readonly object[] }): void {
  console.log('{\n  "voters": [');
  for (let start = 0; start < voters.length; start += VOTERS_PER_WRITE) {
    const items = printableJson(voters.slice(start, start + VOTERS_PER_WRITE)).slice("[\n".length, -"\n]".length);
    console.log(items.replace(/^/gm, "  ") + (start + VOTERS_PER_WRITE < voters.length ? "," : ""));
  }
  console.log(`  ],${printableJson(rest).slice("{".length)}`);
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
    const problems = list.problems.map((problem) => ({ ...problem, message: describeListProblem(problem) }));
    const result = {
      ...list,
      problems,
      notes: list.notes.map(describeListProblem),
      noteCodes: list.notes,
      warnings,
      warningCodes,
    };
    printJson(result);
  } else {
    const next = suggestNextStep(file, list, flags.election, warningCodes.some(barsOpening));
    console.log(
      [describeList(file, list), ...warnings.map((each) => `Warning: ${printable(each)}`), next].join("\n\n"),
    );
  }
  process.exitCode = list.problems.length > 0 ? EXIT.failed : EXIT.fine;
}
