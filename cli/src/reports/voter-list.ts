/** How a voter list was read, so that its author sees a wrong guess. */
import { counted, numberInWords } from "@ostrakon/intl";
import { countBy, type ListedVoter, type VoterList } from "@ostrakon/office";
import { DELIMITERS } from "../files/voter-list.js";
import { printable } from "../terminal/printable.js";
import { formatProblemLines } from "./problems.js";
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
function formatSample(voters: readonly ListedVoter[]): string[] {
  if (voters.length === 0) return [];
  const shown = voters.filter((_, i) => i < SAMPLE_VOTERS - 1 || i === voters.length - 1);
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
  const worded = problems.map((problem) => ({ line: problem.line, message: describeListProblem(problem) }));
  const counts = countBy(worded, ({ message }) => message);
  const told = new Set<string>();
  const distinct = worded.flatMap(({ line, message }) => {
    const count = counts.get(message) ?? 0;
    if (count <= MAX_REPEATS) return { line, message, count: 1 };
    if (told.has(message)) return [];
    told.add(message);
    return { line, message: `${message} (likewise in ${counted(count - 1, "more row")})`, count };
  });
  const shown = formatProblemLines(file, distinct);
  const unshown = distinct.slice(shown.length).reduce((sum, { count }) => sum + count, 0);
  return [
    ...shown,
    ...(unshown > 0 ? [`And ${counted(unshown, "more problem")}.`] : []),
    ...(shown.length < problems.length ? ["ostrakon voters check --json lists them all."] : []),
  ];
}

/** The guess, a few voters, the notes, the problems and the counts. */
export function describeList(file: string, { voters, problems, notes, rows, reading }: VoterList): string {
  const columns = reading.columns.map(({ number, heading, role }) => [String(number), heading, role ?? "(not used)"]);
  const weight = voters.reduce((sum, voter) => sum + voter.weight, 0);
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
