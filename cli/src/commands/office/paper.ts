/** Codes as sheets to print, or as a mail-merge file. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { chunks } from "@ostrakon/crypto-lib";
import { counted } from "@ostrakon/intl";
import { currentStatus, mergeFile, papersOf, recordOnPaper, selectMembers, sheetPages } from "@ostrakon/office";
import type { Member, OfficeContext, Papers, Selection } from "@ostrakon/office";
import { PRIVATE, writeNew } from "../../files/output-file.js";
import { showProgress } from "../../terminal/progress.js";
import { hasCertificates, inOffice, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";

export interface PaperFlags extends OfficeFlags, Omit<Selection, "voters"> {
  readonly voter?: string[];
}

/** A browser takes minutes to lay out many more. */
const SHEETS_PER_FILE = 500;

/** `write` resolves to what it tells the officer. */
const onPaper = (
  flags: PaperFlags,
  write: (desk: OfficeContext, papers: Papers, members: Member[]) => Promise<string[]>,
): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    const status = await currentStatus(desk);
    const papers = papersOf(desk);
    const members = await selectMembers(desk, { ...flags, voters: flags.voter });
    const nobody = flags.notVoted
      ? "Everybody has voted."
      : `Every voter has a ${hasCertificates(desk) ? "link" : "code"} already. --all or --voter ID writes theirs again.`;
    tell(members.length > 0 ? await write(desk, papers, members) : [nobody], await nextStep(desk, status));
  });

/** An earlier file may hold the only copy of sheets that count as handed out. */
function freeName(folder: string): string {
  for (let number = 1; ; number++) {
    const file = join(folder, `sheets-${String(number).padStart(3, "0")}.html`);
    if (!existsSync(file)) return file;
  }
}

export const print = (folder: string, flags: PaperFlags): Promise<void> =>
  onPaper(flags, async (desk, papers, members) => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const progress = showProgress("Making sheets");
    const files: string[] = [];
    for (const part of chunks(members, SHEETS_PER_FILE)) {
      const file = freeName(folder);
      const sheets = part.map((member) => papers.sheetOf(member));
      await writeNew(file, sheetPages(papers.manifest, papers.link(), sheets, papers.closes), PRIVATE);
      await recordOnPaper(desk, part, file);
      progress.update(files.push(file) * SHEETS_PER_FILE, members.length);
    }
    progress.end();
    return [
      `Wrote ${counted(members.length, "sheet")} to ${files[0]}${files.length > 1 ? `, and on to ${files[files.length - 1]}` : ""}.`,
      hasCertificates(desk)
        ? "Open each file in a browser, and print it. The sheets have the voting link, and no secret."
        : "Open each file in a browser, print it, and then delete it: whoever reads a sheet can vote with it.",
    ];
  });

export const exportCodes = (file: string, flags: PaperFlags): Promise<void> =>
  onPaper(flags, async (desk, papers, members) => {
    const progress = showProgress("Writing codes");
    await writeNew(file, mergeFile(papers, members, progress.update), PRIVATE);
    progress.end();
    await recordOnPaper(desk, members, file);
    return [
      `Wrote the ${hasCertificates(desk) ? "names and the voting link" : "codes"} of ${counted(members.length, "voter")} to ${file}.`,
      hasCertificates(desk)
        ? "Merge it into your letters. Voters sign in with their certificates, so the link is no secret."
        : "Merge it into your letters, and then delete it: whoever reads the file can vote with its codes.",
      ...(flags.notVoted && !hasCertificates(desk)
        ? ["For the same list without codes: ostrakon codes status --not-voted --csv"]
        : []),
    ];
  });
