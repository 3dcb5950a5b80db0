import { dirname } from "node:path";
import { MAX_ELECTION_FILE_BYTES, readElectionIn, type Draft } from "@ostrakon/office";
import { UsageError } from "../errors.js";
import { readBeginning } from "./input-file.js";
import { problemLines } from "../reports/problems.js";
import { printable } from "../terminal/printable.js";

export const readElectionAt = async (file: string): ReturnType<typeof readElectionIn> =>
  readElectionIn(dirname(file), await readBeginning(file, "an election file", MAX_ELECTION_FILE_BYTES));

export async function loadElectionFile(file: string): Promise<Draft> {
  const result = await readElectionAt(file);
  if ("draft" in result) {
    for (const warning of result.warnings) console.error(printable(`Warning about ${file}: ${warning}`));
    return result.draft;
  }
  throw new UsageError([`${file} does not describe an election.`, ...problemLines(file, result.problems)].join("\n"));
}
