/** Telling the officer what a step will do, and asking before it is done. */
import { describeProblem, type ConfirmOptions } from "@ostrakon/office";
import { printable } from "../../terminal/printable.js";
import { ask, hasTerminal } from "../../terminal/prompts.js";
import type { OfficeFlags } from "./session.js";

export interface AskingFlags extends OfficeFlags {
  readonly yes?: boolean;
}

/** Whether a person is there to answer. A script is never asked. */
export const mayAsk = ({ json, yes }: AskingFlags): boolean => !json && !yes && hasTerminal();

export const askYesOrNo = async (question: string): Promise<boolean> =>
  /^y(es)?$/i.test((await ask(`${question} Type yes or no: `)).trim());

/** Prints the consequences, and then asks `question` if it may. Otherwise the step goes ahead. */
export const confirming = (flags: AskingFlags, question: string): ConfirmOptions => ({
  confirm(consequences) {
    const text = consequences.map((each) => printable(describeProblem(each))).join(" ");
    if (text) (flags.json ? console.error : console.log)(`${text}\n`);
    return !mayAsk(flags) || askYesOrNo(question);
  },
});
