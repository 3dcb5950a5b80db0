/** A suggested command that left out `--office` would act on whichever election is in the default folder. */
import { asArgument } from "./shell-argument.js";

export const DEFAULT_OFFICE = "ostrakon-office";

const IN_OFFICE = /\bostrakon (?:election|voters|codes) (?!(?:new|check|preview)\b)[a-z]+(?:-[a-z]+)*/g;

let flag = "";

/** From now on, suggested commands work in this folder. */
export function suggestOffice(folder: string): void {
  const isImplied = folder === DEFAULT_OFFICE && (process.env.OSTRAKON_OFFICE ?? folder) === folder;
  flag = isImplied ? "" : ` --office ${asArgument(folder)}`;
}

/** The text, with that folder named in each of the office's commands in it. */
export const withOfficeFlag = (text: string): string => text.replace(IN_OFFICE, (command) => command + flag);
