/** The parser recurses for each level, takes a kilobyte for each value, and searches anew for each key and alias. */
import { CST, Lexer, Parser } from "yaml";
import { numberInWords } from "@ostrakon/intl";
import type { FileProblem } from "../file-problem.js";

const MAX_LINES = 100_000;
const MAX_DEPTH = 32;
/** Texts, names, punctuation, spaces and line ends. */
const MAX_TOKENS = 250_000;
const MAX_ITEMS = 5000;
const MAX_ALIASES = 1000;

/** Ask before any repair, since those take memory for each line. */
export function excessOfLines(text: string): FileProblem | undefined {
  if (text.split(/[\n\u2028\u2029]/, MAX_LINES + 2).length <= MAX_LINES + 1) return undefined;
  return { line: MAX_LINES + 1, message: `An election file may have at most ${numberInWords(MAX_LINES)} lines` };
}

/** The first limit that the text passes, and its line. */
export function excessOfYaml(text: string): FileProblem | undefined {
  let [line, tokens, aliases] = [0, 0, 0];
  const parser = new Parser(() => line++);
  const most = (limit: number, what: string): FileProblem => ({
    line: line + 1,
    message: `An election file may have at most ${numberInWords(limit)} ${what}`,
  });
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (token !== CST.SCALAR && ++tokens > MAX_TOKENS) return most(MAX_TOKENS, "texts, signs, spaces and line ends");
    if (CST.tokenType(token) === "alias" && ++aliases > MAX_ALIASES) return most(MAX_ALIASES, "aliases");
    const open = parser.stack.filter(CST.isCollection);
    if (open.length > MAX_DEPTH) return most(MAX_DEPTH, "levels of nesting");
    if (open.some(({ items }) => items.length > MAX_ITEMS)) return most(MAX_ITEMS, "items in one list or mapping");
  }
  return undefined;
}
