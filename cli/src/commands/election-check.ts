import { counted } from "@ostrakon/intl";
import { describeInputProblem, findWarnings, readAuthorities } from "@ostrakon/office";
import type { Manifest2 } from "@ostrakon/protocol";
import { EXIT } from "../errors.js";
import { readElectionAt } from "../files/election-file.js";
import type { JsonFlags } from "../json-output.js";
import { describeElection, describeEstimate } from "../reports/election.js";
import { formatProblemLines } from "../reports/problems.js";
import { printableJson } from "../terminal/printable.js";
import { asArgument } from "../terminal/shell-argument.js";
import { estimateRecord, type Estimate } from "../reports/estimate.js";

export interface CheckElectionFlags extends JsonFlags {
  readonly voters?: number;
}

const DEFAULT_VOTERS = 1000;

async function estimateHere(manifest: Manifest2, voters: number): Promise<Estimate> {
  const { withContext } = await import("../context.js");
  return withContext((context) => estimateRecord(context, manifest, voters));
}

function describeMistakes(file: string, problems: readonly { line: number; message: string }[]): string {
  const shown = formatProblemLines(file, problems);
  return [
    ...shown,
    `${file} has ${counted(problems.length, "mistake")}${shown.length < problems.length ? `, of which these are the first` : ""}.`,
    `Edit it, and then run again: ostrakon election check ${asArgument(file)}`,
  ].join("\n");
}

export async function checkElection(file: string, { json, ...flags }: CheckElectionFlags): Promise<void> {
  const result = await readElectionAt(file);
  if ("problems" in result) {
    const { problems } = result;
    console.log(
      json
        ? printableJson({ valid: false, problems, warnings: [], warningCodes: [] })
        : describeMistakes(file, problems),
    );
    process.exitCode = EXIT.failed;
    return;
  }
  const { draft } = result;
  const authorities = await readAuthorities(draft);
  const now = new Date();
  const warningCodes = [...result.warnings, ...(await findWarnings(draft, now))];
  const warnings = warningCodes.map(describeInputProblem);
  // The estimated time differs from run to run, so a program gets an estimate only by asking.
  const voters = flags.voters ?? (json ? 0 : DEFAULT_VOTERS);
  const estimate = voters > 0 ? await estimateHere(draft, voters) : undefined;
  if (json) {
    // The placeholders for what a box settles are no part of the file.
    const election = { ...draft, format: undefined, id: undefined, trial: undefined, keys: undefined, team: undefined };
    const more = authorities.length > 0 && { authorities };
    console.log(printableJson({ valid: true, problems: [], warnings, warningCodes, election, ...more, estimate }));
    return;
  }
  console.log(describeElection(draft, authorities, warnings, now));
  if (estimate) console.log(`\n${describeEstimate(draft, estimate)}`);
  const despite = warnings.length > 0 ? `, but see the ${counted(warnings.length, "warning")} above` : "";
  console.log(
    `\n${file} has no mistakes${despite}. Next, see the ballot: ostrakon election preview ${asArgument(file)}`,
  );
}
