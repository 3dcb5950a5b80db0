import { starterFile, type Draft } from "@ostrakon/office";
import { writeNew } from "../files/output-file.js";
import { printResult, type JsonFlags } from "../json-output.js";
import { asArgument } from "../terminal/shell-argument.js";

export interface NewFlags extends JsonFlags {
  readonly scheme: Draft["scheme"];
}

const FIRST_LINE = "# An election for Ostrakon. Change what you need, and then run: ostrakon election check FILE\n";

export async function newElection(file: string, flags: NewFlags): Promise<void> {
  const { scheme } = flags;
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  await writeNew(file, [FIRST_LINE, starterFile(scheme, timeZone, new Date())]);
  printResult(flags, { file, scheme }, () => {
    console.log(`Wrote ${file}. Change its title, dates and contests in a text editor.`);
    console.log(`Next: ostrakon election check ${asArgument(file)}`);
  });
}
