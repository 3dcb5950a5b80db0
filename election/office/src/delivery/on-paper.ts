/** Codes that leave the office as files: sheets to print, or a table for a mail merge. */
import type { OfficeContext } from "../context.js";
import { fetchNotVoted, findMembers, readMembers, type Member } from "../members.js";
import { findNextSteps, type NextStep } from "../next-steps.js";
import { OfficeError } from "../office-error.js";
import { reconcileIfNeeded } from "../reconcile.js";
import { Batch } from "./batch.js";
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
export type SaveFile = (pieces: Iterable<string> | AsyncIterable<string>) => Promise<string>;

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

async function selectMembers(context: OfficeContext, { all, notVoted, voters }: Selection): Promise<Batch> {
  const batch = new Batch(context.store);
  if (voters) {
    for (const member of await findMembers(context, voters)) {
      if (!member.enrolled) throw new OfficeError("voter-not-enrolled", { id: member.listed.id });
      batch.add(member);
    }
    return batch;
  }
  const isWanted = notVoted ? await fetchNotVoted(context) : all ? () => true : needsCode;
  for await (const page of readMembers(context))
    for (const member of page)
      if (member.enrolled && standingOf(member) !== "withheld" && isWanted(member)) batch.add(member);
  return batch;
}

/** Notes these codes as handed out. Call it only once the file is saved. */
function noteOnPaper({ store, now }: OfficeContext, members: readonly Member[], file: string): Promise<void> {
  const deliveries = members.map(({ key: voter, serial }) => ({ voter, serial, way: PAPER, detail: file }));
  return store.saveDeliveries(
    deliveries.map((delivery) => ({ ...delivery, state: "sent" })),
    now(),
  );
}

/** `write` resolves to the files that it has saved. */
async function writeFiles(
  context: OfficeContext,
  selection: Selection,
  write: (papers: Papers, members: Batch) => Promise<string[]>,
): Promise<Written> {
  const status = await reconcileIfNeeded(context);
  const papers = papersOf(context);
  const members = await selectMembers(context, selection);
  const files = members.length > 0 ? await write(papers, members) : [];
  return { count: members.length, files, next: await findNextSteps(context, status) };
}

export const printSheets = (context: OfficeContext, selection: Selection, save: SaveFile): Promise<Written> =>
  writeFiles(context, selection, async (papers, members) => {
    const files: string[] = [];
    for await (const part of members.read(SHEETS_PER_FILE)) {
      context.progress("make-sheets")(files.length * SHEETS_PER_FILE, members.length);
      const sheets = part.map((member) => papers.sheetOf(member));
      const file = await save(sheetPages(papers.manifest, papers.link(), sheets, papers.closes));
      await noteOnPaper(context, part, file);
      files.push(file);
    }
    return files;
  });

export const exportCodes = (context: OfficeContext, selection: Selection, save: SaveFile): Promise<Written> =>
  writeFiles(context, selection, async (papers, members) => {
    const file = await save(mergeFile(papers, members, context.progress("write-codes")));
    // One transaction for a whole roll would lock a mailing out for too long.
    for await (const page of members.read()) await noteOnPaper(context, page, file);
    return [file];
  });

export async function revealCodes(context: OfficeContext, selection: Selection): Promise<RevealedCode[]> {
  const papers = papersOf(context);
  const revealed: RevealedCode[] = [];
  for await (const page of (await selectMembers(context, selection)).read()) {
    for (const member of page) {
      const { id, group, weight } = member.listed;
      const sheet = papers.sheetOf(member);
      revealed.push({ id, group, weight, link: papers.link(sheet.votingCode), sheet });
    }
  }
  return revealed;
}
