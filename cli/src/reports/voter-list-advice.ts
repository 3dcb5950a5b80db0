/** A voter list's problems and notes in words, each with the flag that can mend it. */
import { describeInputProblem, type InputProblem, type Note } from "@ostrakon/office";

function adviseFlag({ code, params }: InputProblem): string | undefined {
  switch (code) {
    case "unknown-encoding":
    case "invalid-text":
    case "not-text":
      return "Save the list as .xlsx or CSV in UTF-8, or name its encoding, as in --encoding utf-16le, windows-1250 or macintosh";
    case "guessed-encoding":
    case "garbled-letters":
      return "Or add --encoding NAME, such as windows-1252, windows-1250 or macintosh";
    case "several-sheets":
      return "Choose one with --sheet";
    case "other-sheets":
      return "--sheet chooses another";
    case "sheet-without-workbook":
      return "Leave out --sheet";
    case "no-row-at-header":
      return "Correct --header";
    case "unknown-header":
      return "If it is a voter, add --header 0";
    case "voter-above-header":
      return `Or skip it with --header ${params.header}`;
    case "no-id-column":
      return "Name one, as in --column id=1";
    case "column-chosen-twice":
      return "Name each column in only one --column";
    case "read-by-values":
      return "--column corrects that";
    case "read-as-belenios":
      return `If so, add --column ${params.role}=2`;
    case "read-as-old-helios":
      return params.mayBeName ? "If so, add --column name=1" : undefined;
    case "competing-column":
    case "better-column":
      return `If so, add --column ${params.role}=${params.column}`;
    case "missing-column": {
      const advice = `${params.column ? "If so, add" : "Name one with"} --column ${params.role}=${params.column ?? "COLUMN"}`;
      return params.role === "weight" ? `${advice}. If every voter counts 1, add --column weight=none` : advice;
    }
    default:
      return undefined;
  }
}

export function describeListProblem(problem: Note): string {
  const text = describeInputProblem(problem);
  const advice = adviseFlag(problem);
  if (!advice) return text;
  // A row's problem ends without a full stop.
  return text.endsWith(".") ? `${text} ${advice}.` : `${text}. ${advice}`;
}
