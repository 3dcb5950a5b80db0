import { readBlt, type ReadBlt } from "@ostrakon/counting";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/blt";
import { decodeFile, describeInputProblem, findEncodingGuess } from "@ostrakon/office";
import { UsageError } from "../errors.js";
import { printable } from "../terminal/printable.js";
import { readInput } from "./input-file.js";

const MAX_BLT_BYTES = 64 * 2 ** 20;

/** The file's election, and a sentence for each thing in it that the user should know of. */
export async function loadBlt(file: string, encoding?: string): Promise<Omit<ReadBlt, "notes"> & { notes: string[] }> {
  const decoded = decodeFile(await readInput(file, "a BLT file", MAX_BLT_BYTES), encoding);
  const read = readBlt(decoded.text);
  if ("problem" in read)
    throw new UsageError(printable(`Cannot count ${file}. ${describe(en, read.problem)}`), read.problem);
  const guess = encoding === undefined ? findEncodingGuess(decoded) : undefined;
  const notes = read.notes.map((note) => describe(en, note));
  return { ...read, notes: guess ? [describeInputProblem(guess), ...notes] : notes };
}
