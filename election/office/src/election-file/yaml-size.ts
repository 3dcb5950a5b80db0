/**
 * Limits that are checked before YAML is parsed. The parser recurses for each level of nesting, takes a kilobyte for
 * each value, and searches all earlier keys and anchors for each new one.
 */
import { CST, Lexer, Parser } from "yaml";
import { problem, type FileProblem } from "../file-problem.js";

const MAX_LINES = 100_000;
const MAX_DEPTH = 32;
/** Texts, names, punctuation, spaces and line ends. */
const MAX_TOKENS = 250_000;
const MAX_ITEMS = 5000;
const MAX_ALIASES = 1000;

const exceeded = (line: number, limit: number, of: string): FileProblem => ({
  line,
  ...problem("election-file-limit", { limit, of }),
});

/** Call this before any repair of the text, since repairs take memory for each line. */
export function checkLineCount(text: string): FileProblem | undefined {
  const fits = text.split(/[\n\u2028\u2029]/, MAX_LINES + 2).length <= MAX_LINES + 1;
  return fits ? undefined : exceeded(MAX_LINES + 1, MAX_LINES, "lines");
}

/** The first limit that the text exceeds, and its line. */
export function checkYamlSize(text: string): FileProblem | undefined {
  let [line, tokens, aliases] = [1, 0, 0];
  const parser = new Parser(() => line++);
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (token !== CST.SCALAR && ++tokens > MAX_TOKENS) return exceeded(line, MAX_TOKENS, "tokens");
    if (CST.tokenType(token) === "alias" && ++aliases > MAX_ALIASES) return exceeded(line, MAX_ALIASES, "aliases");
    const open = parser.stack.filter(CST.isCollection);
    if (open.length > MAX_DEPTH) return exceeded(line, MAX_DEPTH, "depth");
    if (open.some(({ items }) => items.length > MAX_ITEMS)) return exceeded(line, MAX_ITEMS, "items");
  }
  return undefined;
}
