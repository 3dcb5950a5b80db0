import { printable } from "../terminal/printable.js";

export const MAX_SHOWN = 50;

/** The first of a file's problems, in the form in which editors find the line. */
export const formatProblemLines = (file: string, problems: readonly { line: number; message: string }[]): string[] =>
  problems.slice(0, MAX_SHOWN).map(({ line, message }) => printable(`${file}:${line}: ${message}`));
