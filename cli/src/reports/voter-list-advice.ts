/** A voter list's problems and notes in words, each with the flag that can mend it. */
import { describeInputProblem, type InputProblem, type Note } from "@ostrakon/office";

const NAME_ENCODING =
  "Save the list as .xlsx or CSV in UTF-8, or name its encoding, as in --encoding utf-16le, windows-1250 or macintosh";
const CORRECT_ENCODING = "Or add --encoding NAME, such as windows-1252, windows-1250 or macintosh";

const FIXED_ADVICE: Partial<Record<InputProblem["code"], string>> = {
  "unknown-encoding": NAME_ENCODING,
  "invalid-text": NAME_ENCODING,
  "not-text": NAME_ENCODING,
  "guessed-encoding": CORRECT_ENCODING,
  "garbled-letters": CORRECT_ENCODING,
  "several-sheets": "Choose one with --sheet",
  "other-sheets": "--sheet chooses another",
  "sheet-without-workbook": "Leave out --sheet",
  "no-row-at-header": "Correct --header",
  "unknown-header": "If it is a voter, add --header 0",
  "no-id-column": "Name one, as in --column id=1",
  "column-chosen-twice": "Name each column in only one --column",
  "read-by-values": "--column corrects that",
};

function adviseFlag({ code, params }: InputProblem): string | undefined {
  if (code === "voter-above-header") return `Or skip it with --header ${params.header}`;
  if (code === "read-as-belenios") return `If so, add --column ${params.role}=2`;
  if (code === "read-as-old-helios" && params.mayBeName) return "If so, add --column name=1";
  if (code === "competing-column" || code === "better-column")
    return `If so, add --column ${params.role}=${params.column}`;
  if (code !== "missing-column") return FIXED_ADVICE[code];
  const { role, column } = params;
  const advice = column ? `If so, add --column ${role}=${column}` : `Name one with --column ${role}=COLUMN`;
  return role === "weight" ? `${advice}. If every voter counts 1, add --column weight=none` : advice;
}

export function describeListProblem(problem: Note): string {
  const text = describeInputProblem(problem);
  const advice = adviseFlag(problem);
  if (!advice) return text;
  // A row's problem ends without a full stop.
  return text.endsWith(".") ? `${text} ${advice}.` : `${text}. ${advice}`;
}
