/** How a voter list was read, so that its author sees a wrong guess. */
import { counted, numberInWords } from "@ostrakon/intl";
import { firstOf, type VoterList } from "@ostrakon/office";
import { DELIMITERS } from "../files/voter-list.js";
import { printable } from "../terminal/printable.js";
import { formatProblemLines, MAX_SHOWN } from "./problems.js";
import { describeListProblem } from "./voter-list-advice.js";

const SAMPLE_FIELDS = ["line", "id", "email", "name", "weight", "group", "language"] as const;
const SAMPLE_VOTERS = 5;
const MAX_REPEATS = 5;

function describeFormat({ format, encoding = "", delimiter = "", sheet = "", header }: VoterList["reading"]): string {
  if (format === "json") return `JSON in ${encoding}`;
  const name = [...DELIMITERS].find(([, character]) => character === delimiter)?.[0] ?? `"${delimiter}"`;
  const source = format === "xlsx" ? `xlsx, sheet "${sheet}"` : `text in ${encoding}, delimiter ${name}`;
  return `${source}, ${header > 0 ? `header in line ${header}` : "no header"}`;
}

function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const texts = rows.map((row) => row.map(printable));
  const widths = texts[0].map((_, i) => Math.max(...texts.map((row) => row[i].length)));
  return texts.map((row) => `  ${row.map((text, i) => text.padEnd(widths[i])).join("  ")}`.trimEnd());
}

/** The first voters and the last, which is where a stray row would be. */
function formatSample(voters: VoterList["voters"]): string[] {
  const last = voters.at(-1);
  if (!last) return [];
  const shown = [...firstOf(voters, Math.min(SAMPLE_VOTERS, voters.length) - 1), last];
  const fields = SAMPLE_FIELDS.filter((field) => shown.some((voter) => voter[field] !== ""));
  const rows = shown.map((voter) => fields.map((field) => String(voter[field])));
  if (shown.length < voters.length)
    rows.splice(
      -1,
      0,
      fields.map((field) => (field === "line" ? "…" : "")),
    );
  return alignColumns([fields, ...rows]);
}

/** Many rows with the same problem take one line, so that the others stay in sight. */
function formatProblems(file: string, problems: VoterList["problems"]): string[] {
  // Only the first messages can be shown, and there may be a million others.
  const counts = new Map<string, number>();
  for (const problem of problems) {
    const message = describeListProblem(problem);
    if (counts.has(message) || counts.size < MAX_SHOWN) counts.set(message, (counts.get(message) ?? 0) + 1);
  }
  const told = new Set<string>();
  const distinct: { line: number; message: string; count: number }[] = [];
  for (const problem of problems) {
    if (distinct.length === MAX_SHOWN) break;
    const [{ line }, message] = [problem, describeListProblem(problem)];
    const count = counts.get(message) ?? 0;
    if (count <= MAX_REPEATS) distinct.push({ line, message, count: 1 });
    else if (!told.has(message))
      distinct.push({ line, message: `${message} (likewise in ${counted(count - 1, "more row")})`, count });
    told.add(message);
  }
  const shown = formatProblemLines(file, distinct);
  const unshown = distinct.reduce((rest, { count }) => rest - count, problems.length);
  return [
    ...shown,
    ...(unshown > 0 ? [`And ${counted(unshown, "more problem")}.`] : []),
    ...(shown.length < problems.length ? ["ostrakon voters check --json lists them all."] : []),
  ];
}

/** The guess, a few voters, the notes, the problems and the counts. */
export function describeList(file: string, { voters, problems, notes, rows, reading }: VoterList): string {
  const columns = reading.columns.map(({ number, heading, role }) => [String(number), heading, role ?? "(not used)"]);
  let weight = 0;
  for (const voter of voters) weight += voter.weight;
  const weighed = weight === voters.length ? "" : ` with a total weight of ${numberInWords(weight)}`;
  const paragraphs = [
    [printable(`${file}: ${describeFormat(reading)}.`)],
    alignColumns([["column", "heading", "read as"], ...columns]),
    formatSample(voters),
    notes.map((note) => `Note: ${printable(describeListProblem(note))}`),
    formatProblems(file, problems),
    [
      `${counted(rows, "row")} read: ${counted(voters.length, "voter")}${weighed}, and ${counted(problems.length, "problem")}.`,
    ],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
}
