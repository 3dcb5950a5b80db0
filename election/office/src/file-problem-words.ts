/** The English sentences for what the readers of election files and voter lists report. */
import { describe } from "@ostrakon/intl";
import { en as electionFile } from "@ostrakon/locales/election-file";
import { en as manifest } from "@ostrakon/locales/manifest";
import { en as textEncoding } from "@ostrakon/locales/text-encoding";
import { en as voterList } from "@ostrakon/locales/voter-list";
import { abridge, type FileProblem, type Note } from "./file-problem.js";

const MESSAGES = { ...manifest, ...electionFile, ...textEncoding, ...voterList };

/** The text begins with the setting, or ends with the lines, that the problem is about. */
export function describeInputProblem(problem: Note & Pick<FileProblem, "path">): string {
  const { path = [], lines } = problem;
  const text = describe(MESSAGES, problem);
  if (lines) return voterList["note-with-lines"]({ note: text, count: lines.length, ...abridge(lines) });
  const setting = path.map((key) => (typeof key === "number" ? `#${key + 1}` : String(key))).join(" > ");
  return setting ? `${setting}: ${text}` : text;
}
