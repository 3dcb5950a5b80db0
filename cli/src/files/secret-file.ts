import { decodeFile, EncodingError, findEncodingGuess } from "@ostrakon/office";
import { UsageError } from "../errors.js";
import { printable } from "../terminal/printable.js";
import { readInput } from "./input-file.js";

const MAX_SECRET_BYTES = 2 ** 16;

/** The lines that are not blank, of a file that holds a password or a token. `what` is as in "a token file". */
export async function readSecretLines(file: string, what: string): Promise<string[]> {
  const bytes = await readInput(file, what, MAX_SECRET_BYTES);
  const unreadable = new UsageError(`${printable(file)} is not in UTF-8. Save it as UTF-8.`);
  try {
    const decoded = decodeFile(bytes);
    // With a wrong guess, a key would be locked with other letters than its owner types at the prompt.
    if (findEncodingGuess(decoded)) throw unreadable;
    return decoded.text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  } catch (error) {
    throw error instanceof EncodingError ? unreadable : error;
  }
}
