import { COLUMN_ROLES, fitToElection, MAX_LIST_BYTES, OfficeError, readVoterList } from "@ostrakon/office";
import type { InputProblem, ListOptions, ListRules, VoterList } from "@ostrakon/office";
import { UsageError } from "../errors.js";
import { readInput } from "./input-file.js";
import { describeListProblem } from "../reports/voter-list-advice.js";
import { printable } from "../terminal/printable.js";

export interface ListFlags extends Omit<ListOptions, "columns"> {
  /** Each is a meaning and a column, such as `id=Member no.`. */
  readonly column?: readonly string[];
}

export const DELIMITERS = new Map(Object.entries({ comma: ",", semicolon: ";", tab: "\t", "\\t": "\t" }));
/** A list of this size takes a few seconds. */
const LARGE_LIST_BYTES = 5 * 2 ** 20;

function parseColumnFlag(flag: string): [string, string] {
  const [, role = "", column = ""] = /^([^=]*)=(.+)$/.exec(flag) ?? [];
  if (COLUMN_ROLES.some((each) => each === role.toLowerCase())) return [role.toLowerCase(), column.trim()];
  throw new UsageError(
    `--column takes a meaning and a column, like id=1. The meanings are ${COLUMN_ROLES.join(", ")}.`,
  );
}

/** With an `election`, what does not fit it is among the problems. */
export async function loadVoterList(file: string, flags: ListFlags, election?: ListRules): Promise<VoterList> {
  const { encoding, sheet, header, column = [] } = flags;
  const delimiter = DELIMITERS.get(flags.delimiter ?? "") ?? flags.delimiter;
  const columns = Object.fromEntries(column.map(parseColumnFlag));
  const bytes = await readInput(file, "a voter list", MAX_LIST_BYTES);
  if (bytes.length > LARGE_LIST_BYTES) console.error(`Reading ${printable(file)}. A long list takes a while.`);
  try {
    const options = { encoding, delimiter, sheet, header, columns };
    const list = await readVoterList(bytes, options);
    return election ? fitToElection(list, election, options) : list;
  } catch (error) {
    if (!(error instanceof OfficeError)) throw error;
    const problem = error.problem as InputProblem;
    throw new UsageError(printable(`Cannot use ${file} as a voter list. ${describeListProblem(problem)}`), problem);
  }
}
