import { BltRefusal } from "./problems.js";

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

const MAX_LINE_LENGTH = 20_000;
const MAX_LINES = 1_000_000;

/** A comment with a setting that BLT has no place for, also after a spreadsheet has cut it into cells. */
export const OWN_SETTING = /^"?#[\s,;"]*ostrakon[\s,;"]+(?=(?:reopen|lot)\b)/;
/** A quoted text, which hides what looks like a comment, or the start of a comment. */
const QUOTE_OR_COMMENT = /"[^"]*"|(?<![^\s,;"])(?:\/\*|#)/g;
const COMMENT_EDGE = /\/\*|\*\//g;

/** Removes `#` comments and `/* ... *\/` comments, which nest. `depth` of the latter are open where the line begins. */
function withoutComments(line: string, depth: number): { text: string; depth: number } {
  let [text, at] = ["", 0];
  for (;;) {
    const pattern = depth > 0 ? COMMENT_EDGE : QUOTE_OR_COMMENT;
    pattern.lastIndex = at;
    const found = pattern.exec(line);
    if (depth === 0) text += line.slice(at, found?.index);
    if (!found) return { text, depth };
    const [mark] = found;
    at = found.index + mark.length;
    // "Proposal #2" without quotation marks is a name.
    const isInName = mark === "#" && /\d/.test(line.charAt(at)) && /\p{L}\s$/u.test(text.slice(-3));
    if (mark === "#" && !isInName) return { text, depth };
    if (mark === "/*" && depth++ === 0) text += " ";
    else if (mark === "*/") depth--;
    else if (depth === 0) text += mark;
  }
}

/** The lines that hold more than comments and empty cells, and apart from them the comments with settings. */
export function linesOf(file: string): { lines: Line[]; settings: Line[] } {
  const [lines, settings]: Line[][] = [[], []];
  const all = file.replace(/^\ufeff/, "").split(/\r\n?|\n/, MAX_LINES + 2);
  let [depth, opened] = [0, 0];
  for (const [index, whole] of all.entries()) {
    const line = index + 1;
    if (whole.length > MAX_LINE_LENGTH)
      throw new BltRefusal({ code: "line-too-long", params: { line, limit: MAX_LINE_LENGTH } });
    if (line > MAX_LINES + Number(whole === ""))
      throw new BltRefusal({ code: "past-limit", params: { line, of: "lines", limit: MAX_LINES } });
    let text = whole;
    if (depth > 0 || /#|\/\*/.test(whole)) {
      if (depth === 0) opened = line;
      if (depth === 0 && OWN_SETTING.test(whole.trim())) {
        settings.push({ number: line, text: whole.trim() });
        continue;
      }
      ({ text, depth } = withoutComments(whole, depth));
    }
    // DOS ended a file with a control character.
    if (/[^\s,;\p{Cc}]/u.test(text)) lines.push({ number: line, text });
  }
  if (depth > 0) throw new BltRefusal({ code: "unclosed-comment", params: { line: opened } });
  return { lines, settings };
}

/** What a spreadsheet has put between the cells, as the first line shows it. */
export type Delimiter = "," | ";" | "\t" | " ";

export const delimiterOf = ({ text }: Line): Delimiter =>
  ([";", ",", "\t"] as const).find((delimiter) => text.replace(/^\t+/, "").includes(delimiter)) ?? " ";

/** A comma that is not the delimiter stays in its word, or the weight 1,5 would be read as one vote for candidate 5. */
export function wordsOf(text: string, delimiter: Delimiter): string[] {
  const spaced =
    delimiter === " " && !text.includes('"')
      ? text
      : text.replace(/"([^"]*)"|[,;]/g, (found, quoted?: string) =>
          quoted === undefined && found !== delimiter ? found : ` ${quoted ?? ""} `,
        );
  const words = spaced.match(/\S+/g) ?? [];
  return spaced.includes("=") ? words.join(" ").replace(/ ?= ?/g, "=").split(" ") : words;
}
