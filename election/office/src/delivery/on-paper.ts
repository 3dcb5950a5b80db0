/** Codes that leave the office as files: sheets to print, or a table for a mail merge. */
import { chunks } from "@ostrakon/crypto-lib";
import type { OfficeContext } from "../context.js";
import { fetchNotVoted, findMembers, readEveryone, readMembers, type Member } from "../members.js";
import { findNextSteps, type NextStep } from "../next-steps.js";
import { OfficeError } from "../office-error.js";
import { reconcileIfNeeded } from "../reconcile.js";
import { mergeFile } from "./merge-file.js";
import { papersOf, type Papers } from "./papers.js";
import { sheetPages, type Sheet } from "./sheet-pages.js";
import { needsCode, PAPER, standingOf } from "./standing.js";

/** Without any of these, the selection is the voters who have not been given their code yet. */
export interface Selection {
  readonly all?: boolean;
  readonly notVoted?: boolean;
  /** By id or address. A withheld code is selected only in this way. */
  readonly voters?: readonly string[];
}

/** Saves one file that may hold voting codes, and resolves to its name once it is whole. */
export type SaveFile = (pieces: Iterable<string>) => Promise<string>;

export interface Written {
  /** How many voters the files cover. */
  readonly count: number;
  readonly files: readonly string[];
  readonly next: NextStep[];
}

export interface RevealedCode {
  readonly id: string;
  readonly group: string;
  readonly weight: number;
  /** The voting link. It holds the voting code, unless voters have certificates. */
  readonly link: string;
  readonly sheet: Sheet;
}

/** A browser takes minutes to lay out many more. */
const SHEETS_PER_FILE = 500;

async function selectMembers(context: OfficeContext, { all, notVoted, voters }: Selection): Promise<Member[]> {
  const members = await readMembers(context);
  const named = voters && findMembers(await readEveryone(context), voters);
  const pending = named?.find(({ enrolled }) => !enrolled);
  if (pending) throw new OfficeError("voter-not-enrolled", { id: pending.listed.id });
  if (named) return named;
  const entitled = members.filter((member) => member.enrolled && standingOf(member) !== "withheld");
  if (notVoted) return fetchNotVoted(context, entitled);
  return all ? entitled : entitled.filter(needsCode);
}

/** Notes the codes of each file as handed out, once `save` has saved that file. */
async function writeFiles(
  context: OfficeContext,
  selection: Selection,
  votersPerFile: number,
  save: (papers: Papers, part: Member[], done: number, total: number) => Promise<string>,
): Promise<Written> {
  const status = await reconcileIfNeeded(context);
  const papers = papersOf(context);
  const members = await selectMembers(context, selection);
  const files: string[] = [];
  for (const part of chunks(members, votersPerFile)) {
    const file = await save(papers, part, files.length * votersPerFile, members.length);
    const deliveries = part.map(({ key, serial }) => ({ voter: key, serial, way: PAPER, detail: file }));
    await context.store.saveDeliveries(
      deliveries.map((delivery) => ({ ...delivery, state: "sent" })),
      context.now(),
    );
    files.push(file);
  }
  return { count: members.length, files, next: await findNextSteps(context, status) };
}

export const printSheets = (context: OfficeContext, selection: Selection, save: SaveFile): Promise<Written> =>
  writeFiles(context, selection, SHEETS_PER_FILE, (papers, part, done, total) => {
    context.progress("make-sheets")(done, total);
    const sheets = part.map((member) => papers.sheetOf(member));
    return save(sheetPages(papers.manifest, papers.link(), sheets, papers.closes));
  });

export const exportCodes = (context: OfficeContext, selection: Selection, save: SaveFile): Promise<Written> =>
  writeFiles(context, selection, Number.MAX_SAFE_INTEGER, (papers, members) =>
    save(mergeFile(papers, members, context.progress("write-codes"))),
  );

export async function revealCodes(context: OfficeContext, selection: Selection): Promise<RevealedCode[]> {
  const papers = papersOf(context);
  return (await selectMembers(context, selection)).map((member) => {
    const { id, group, weight } = member.listed;
    const sheet = papers.sheetOf(member);
    return { id, group, weight, link: papers.link(sheet.votingCode), sheet };
  });
}
