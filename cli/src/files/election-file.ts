import { dirname } from "node:path";
import { describeInputProblem, MAX_ELECTION_FILE_BYTES, readElectionIn } from "@ostrakon/office";
import type { FileProblem } from "@ostrakon/office";
import { UsageError } from "../errors.js";
import { formatProblemLines } from "../reports/problems.js";
import { printable } from "../terminal/printable.js";
import { readBeginning } from "./input-file.js";

type ElectionFile = Extract<Awaited<ReturnType<typeof readElectionIn>>, { draft: unknown }>;
type Result = ElectionFile | { problems: (FileProblem & { message: string })[] };

/** The file's election, or its mistakes with their sentences. */
export async function readElectionAt(file: string): Promise<Result> {
  const bytes = await readBeginning(file, "an election file", MAX_ELECTION_FILE_BYTES);
  const result = await readElectionIn(dirname(file), bytes);
  if ("draft" in result) return result;
  return { problems: result.problems.map((problem) => ({ ...problem, message: describeInputProblem(problem) })) };
}

/** The file's election. A mistake in it is a UsageError. */
export async function loadElectionFile(file: string): Promise<ElectionFile> {
  const result = await readElectionAt(file);
  if ("problems" in result) {
    const lines = [`${file} does not describe an election.`, ...formatProblemLines(file, result.problems)];
    throw new UsageError(lines.join("\n"), { code: "bad-election-file", params: result });
  }
  for (const warning of result.warnings)
    console.error(printable(`Warning about ${file}: ${describeInputProblem(warning)}`));
  return result;
}
