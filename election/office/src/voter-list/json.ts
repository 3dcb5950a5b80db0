/** Belenios's lists: an array of objects, or an object on each line. Their keys serve as headings. */
import { findExceededLimit } from "@ostrakon/crypto-lib/json-limits";
import { failure, type Failure } from "../file-problem.js";
import { PackedList, type Listing } from "../packed-list.js";
import { checkSize, MAX_DEPTH, MAX_LINE_LENGTH } from "./limits.js";
import { VoterListError } from "./list.js";
import { tidy, type Row } from "./table.js";

interface Item {
  readonly line: number;
  readonly json: string;
}

/** JSON has no comments, but people add them. The lines stay, so that those below keep their numbers. */
export const stripComments = (text: string): string => text.replace(/^[ \t]*(?:\/\/|#|```).*/gm, "");

export const looksLikeJson = (text: string): boolean => /^\s*(?:\[\s*(?:[[{"\]]|$)|\{\s*["}])/.test(text);

/** The items of an array or of a sequence, cut apart so that each has its line and one bad item spoils no other. */
function splitItems(text: string, inArray: boolean): Listing<Item> {
  const items = new PackedList<Item>();
  const top = inArray ? 1 : 0;
  let [depth, line] = [0, 1];
  let open: { line: number; index: number } | undefined;
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[[\]{}\n]|[^\s[\]{},"]+|"/g)) {
    if (token === "\n") {
      // In JSON lines, an object that starts a line is the next voter, even if the last one was never closed.
      if (!inArray && open && text[index + 1] === "{") {
        items.push({ line: open.line, json: text.slice(open.index, index) });
        [open, depth] = [undefined, 0];
      }
      line++;
      continue;
    }
    const closes = token === "]" || token === "}";
    if (depth === top && !closes) open = { line, index };
    else if (depth <= 0 && token !== "[") throw new VoterListError("broken-json", { line });
    if (closes) depth--;
    else if (token === "[" || token === "{") depth++;
    if (open && index + token.length - open.index > MAX_LINE_LENGTH)
      throw new VoterListError("json-voter-too-long", { line: open.line, limit: MAX_LINE_LENGTH });
    if (depth !== top || !open) continue;
    items.push({ line: open.line, json: text.slice(open.index, index + token.length) });
    checkSize({ rows: items.length });
    open = undefined;
  }
  if (depth !== 0) throw new VoterListError("json-cut-off", { line: open?.line ?? line });
  return items;
}

function parseFields(json: string): [string, string][] | Failure {
  let item: unknown;
  try {
    item = JSON.parse(json);
  } catch {
    return failure("invalid-json");
  }
  if (typeof item === "string") return [["address", item]];
  if (typeof item !== "object" || item === null || Array.isArray(item)) return failure("not-an-object");
  const entries: [string, unknown][] = Object.entries(item);
  if (entries.some(([, value]) => Number.isInteger(value) && !Number.isSafeInteger(value)))
    return failure("inexact-number");
  return entries.map(([key, value]) => [
    key,
    typeof value === "string" ? value : value === null ? "" : JSON.stringify(value),
  ]);
}

export function readJson(text: string): { rows: Listing<Row>; headings: string[] } {
  if (/^\s*\{\s*"[^"]*"\s*:\s*\[/.test(text)) throw new VoterListError("wrapped-json");
  const inArray = text.trimStart().startsWith("[");
  const items = splitItems(text, inArray);
  // The limit on an item's length already bounds its values.
  const limits = { depth: MAX_DEPTH - Number(inArray), values: Infinity };
  const headings: string[] = [];
  const columns = new Map<string, number>();
  function readItem({ line, json }: Item): Row {
    if (findExceededLimit(json, limits)) throw new VoterListError("list-limit", { of: "depth", limit: MAX_DEPTH });
    const fields = parseFields(json);
    if ("problem" in fields) return { line, cells: [], ...fields };
    const cells: string[] = [];
    for (const [key, value] of fields) {
      const name = tidy(key).toLowerCase();
      const column = columns.get(name) ?? headings.push(tidy(key)) - 1;
      columns.set(name, column);
      checkSize({ rows: items.length, columns: headings.length });
      cells[column] = tidy(value);
    }
    return { line, cells: Array.from(cells, (cell?: string) => cell ?? "") };
  }
  const rows = new PackedList<Row>();
  for (const item of items) rows.push(readItem(item));
  return { rows, headings };
}
