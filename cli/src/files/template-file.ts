import { decodeFile, describeProblem, findEncodingGuess, MAX_TEMPLATE_BYTES, readTemplate } from "@ostrakon/office";
import type { Letter } from "@ostrakon/office";
import { printable } from "../terminal/printable.js";
import { readInput } from "./input-file.js";

/** Reads the officer's own letter. */
export async function loadTemplate(file: string): Promise<Letter> {
  const bytes = await readInput(file, "a template", MAX_TEMPLATE_BYTES);
  const guess = findEncodingGuess(decodeFile(bytes));
  if (guess) console.error(printable(`Warning about ${file}: ${describeProblem(guess)}`));
  return readTemplate(bytes);
}
