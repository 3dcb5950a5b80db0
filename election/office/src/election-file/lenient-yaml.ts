/** YAML as people type it. No repair moves anything to another line, so problems keep their line numbers. */
import { isMap, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { Document, Scalar, YAMLMap } from "yaml";
import { problem, type FileProblem, type InputProblem } from "../file-problem.js";
import { SETTINGS } from "./setting-values.js";
import { checkLineCount, checkYamlSize } from "./yaml-size.js";

export interface ParsedYaml {
  readonly document: Document;
  readonly lines: LineCounter;
}

const bare = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");
const SPELLINGS = new Map(
  Object.values(SETTINGS)
    .flat()
    .map((name) => [bare(name), name]),
);
const TEXT_KEY =
  /^(title|description|name|party|contact|blank|yes|majority|turnout|(?!id$|min$|max$)[a-z]{2,3}([-_]\w+)?)$/i;
const TAB_WIDTHS = [2, 4, 8];

function parse(text: string): ParsedYaml {
  const lines = new LineCounter();
  // The failsafe schema reads every value as text, so `no` and `007` stay what they are.
  return {
    document: parseDocument(text, { schema: "failsafe", merge: true, lineCounter: lines, prettyErrors: false }),
    lines,
  };
}

/** Pasting from a mail or a web page turns the indentation, and the space after a key, into no-break spaces. */
const normaliseIndentation = (text: string, tabWidth: number): string =>
  text.replace(/^[ \t\u00a0-]*([\w-]+:\u00a0)?/gm, (start) =>
    start
      .replaceAll("\u00a0", " ")
      .split("\t")
      .reduce((before, next) => before + " ".repeat(tabWidth - (before.length % tabWidth)) + next),
  );

const stripCurlyQuotes = (text: string): string =>
  /^(?:[“„]([^“”„]*)[”“]|‘([^‘]*)’)$/.exec(text)?.slice(1).join("") ?? text;

/** Parses the text, and after an error tries again with quotes around texts like `title: Motion 3: Dues`. */
function parseWithRepairs(text: string): ParsedYaml {
  const first = parse(text);
  if (first.document.errors.length === 0) return first;
  const faulty = new Set(first.document.errors.map(({ pos }) => first.lines.linePos(pos[0]).line));
  const lines = text.split("\n").map((line, i) => {
    const [, start = "", key = "", value = ""] =
      (faulty.has(i + 1) && /^([ -]*(\w[\w-]*) *:\s+)(\S.*)$/.exec(line)) || [];
    const [own] = value.split(/\s#\s/);
    const needsQuotes = /^>=?\s*\d|^[@%`]|^[^"'[{&*|>].*:(\s|$)/.test(own);
    return needsQuotes && TEXT_KEY.test(key) ? start + JSON.stringify(stripCurlyQuotes(own.trim())) : line;
  });
  return parse(lines.join("\n"));
}

/** Tries each usual width of a tab, and takes the one that gives the fewest errors. */
function parseWithBestTabWidth(text: string): ParsedYaml | FileProblem {
  let best: ParsedYaml | undefined;
  for (const width of /^[ -]*\t/m.test(text) ? TAB_WIDTHS : [1]) {
    const spaced = normaliseIndentation(text, width);
    const reading = checkYamlSize(spaced) ?? parseWithRepairs(spaced);
    if (!("document" in reading) || reading.document.errors.length === 0) return reading;
    if (!best || reading.document.errors.length < best.document.errors.length) best = reading;
  }
  return best ?? parse(text);
}

type Complain = (node: Scalar, found: InputProblem) => void;

function normaliseKeys({ items, flow }: YAMLMap, complain: Complain): void {
  const seen = new Set<string>();
  for (const { key, value } of items) {
    if (!isScalar(key) || typeof key.value !== "string") continue;
    const name = SPELLINGS.get(bare(key.value)) ?? key.value;
    key.value = name;
    if (seen.has(name)) complain(key, problem("duplicate-setting", { name }));
    seen.add(name);
    if (!flow || value !== null) continue;
    // Otherwise `{ name: Example, Ada }` would silently lose the first name.
    complain(key, problem(/^\w+:/.test(name) ? "no-space-after-colon" : "cut-off-by-comma", { text: name }));
  }
}

function normaliseValue(node: Scalar, parent: unknown, isText: boolean, complain: Complain): void {
  if (typeof node.value !== "string") return;
  const text = node.value.trim();
  node.value = node.type === "PLAIN" ? stripCurlyQuotes(text) : text;
  if (node.type !== "PLAIN") return;
  const comment = node.comment ?? "";
  if (isText && /^\S/.test(comment)) complain(node, problem("cut-off-by-comment", { comment }));
  if (isSeq(parent) && parent.flow && /^[“„][^”“]*$/.test(text))
    complain(node, problem("cut-off-by-comma", { text: text.slice(1) }));
}

const keyOf = (node: unknown): string => (isPair(node) ? String(node.key) : "");

/** The document, with its settings in their one spelling and its texts trimmed. */
export function parseLenientYaml(pasted: string): ParsedYaml | { problems: FileProblem[] } {
  // A file that is copied from a page of Markdown brings its fence along.
  const text = pasted.replace(/^```\w* *$/gm, "");
  const reading = checkLineCount(text) ?? parseWithBestTabWidth(text);
  if (!("document" in reading)) return { problems: [reading] };
  const { document, lines } = reading;
  const lineAt = (offset: number): number => Math.max(1, lines.linePos(offset).line);
  // Only the first syntax error is reported, since the later ones mostly follow from it.
  const error = document.errors.at(0);
  if (error) {
    const params = { kind: error.code, detail: error.message };
    return { problems: [{ line: lineAt(error.pos[0]), ...problem("yaml-syntax", params) }] };
  }

  const problems: FileProblem[] = [];
  const complain: Complain = ({ range }, found) => problems.push({ line: lineAt(range?.[0] ?? 0), ...found });
  visit(document, (role, node, path) => {
    if (isMap(node)) normaliseKeys(node, complain);
    if (!isScalar(node) || role === "key") return;
    const owner = isPair(path.at(-1)) ? keyOf(path.at(-1)) : keyOf(path.at(-2));
    normaliseValue(
      node,
      path.at(-1),
      owner === "options" || (TEXT_KEY.test(owner) && !/majority|turnout/.test(owner)),
      complain,
    );
  });
  return problems.length > 0 ? { problems } : reading;
}
