/** What the officer's commands share. */
import { atDesk, updateKeptBoard, type LockName, type OfficeContext, type Reporter } from "@ostrakon/office";
import { certificatePolicyOf } from "@ostrakon/protocol";
import { printable } from "../../terminal/printable.js";
import { showProgress } from "../../terminal/progress.js";
import { withOfficeFlag } from "../../terminal/suggestions.js";

export interface OfficeFlags {
  readonly office: string;
  /** With either of these, standard output is for a program. */
  readonly json?: boolean;
  readonly csv?: boolean;
}

export const report: Reporter = {
  progress: showProgress,
  warn(message) {
    console.error(`Warning: ${withOfficeFlag(printable(message))}`);
  },
};

/** For after a step that has worked, which a fault here must not make look undone. */
export async function keepBoardOrWarn(desk: OfficeContext): Promise<void> {
  await updateKeptBoard(desk).catch((error: unknown) => {
    report.warn(`The office's copy of the board is not up to date. ${(error as Error).message}`);
  });
}

/** It first says which election that is, for an officer who has several folders. */
export const inOffice = <T>(
  { office, json, csv }: OfficeFlags,
  lock: LockName | undefined,
  work: (desk: OfficeContext) => Promise<T>,
): Promise<T> =>
  atDesk(office, { lock, report }, async (desk) => {
    const { title, languages } = desk.office.manifest;
    if (!json && !csv) console.log(`${printable(`Election: "${title[languages[0]]}", in the folder ${office}`)}\n`);
    const result = await work(desk);
    if (lock === "board") await keepBoardOrWarn(desk);
    return result;
  });

/** Whether voters sign in with certificates, and so are sent a plain link in place of a code. */
export const hasCertificates = ({ office }: OfficeContext): boolean =>
  certificatePolicyOf(office.manifest) !== undefined;

/** Prints paragraphs. Each line may hold users' text; an indented one stays so, and one that is false is left out. */
export function tell(...paragraphs: readonly (readonly (string | false | undefined)[])[]): void {
  const line = (text: string): string => (text.startsWith("  ") ? `  ${printable(text.trimStart())}` : printable(text));
  const texts = paragraphs.map((lines) => lines.flatMap((text) => (text ? line(text) : [])).join("\n"));
  console.log(withOfficeFlag(texts.filter(Boolean).join("\n\n")));
}

const MAX_SHOWN = 20;

/** The first few of `items`, indented. */
export const someOf = (items: readonly string[]): string[] => [
  ...items.slice(0, MAX_SHOWN).map((item) => `  ${item}`),
  ...(items.length > MAX_SHOWN ? [`  and ${items.length - MAX_SHOWN} more`] : []),
];
