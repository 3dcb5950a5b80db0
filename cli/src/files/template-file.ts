import { decodeFile, describeGuess, MAX_TEMPLATE_BYTES, readTemplate, type Letter } from "@ostrakon/office";
import { printable } from "../terminal/printable.js";
import { readInput } from "./input-file.js";

/** Reads the officer's own letter. */
export async function loadTemplate(file: string): Promise<Letter> {
  const bytes = await readInput(file, "a template", MAX_TEMPLATE_BYTES);
  const guess = describeGuess(decodeFile(bytes));
  if (guess) console.error(printable(`Warning about ${file}: ${guess} If that is wrong, save the file as UTF-8.`));
  return readTemplate(bytes);
}
