/** Codes as sheets to print, or as a mail-merge file. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { counted } from "@ostrakon/intl";
import type { Selection, Written } from "@ostrakon/office";
import { PRIVATE, writeNew, type Pieces } from "../../files/output-file.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags, type Paragraph, type View } from "./session.js";

export interface PaperFlags extends OfficeFlags, Omit<Selection, "voters"> {
  readonly voter?: string[];
}

function printWritten({ count, next }: Written, flags: PaperFlags, view: View, description: Paragraph): void {
  const nobody = flags.notVoted
    ? "Everybody has voted."
    : `Every voter has a ${view.certificates ? "link" : "code"} already. --all or --voter ID writes theirs again.`;
  view.print(count > 0 ? description : [nobody], describeNextSteps(next, view));
}

async function saveSecretly(file: string, pieces: Pieces): Promise<string> {
  await writeNew(file, pieces, PRIVATE);
  return file;
}

/** Takes the first free name, since an earlier file may hold the only copy of sheets that count as handed out. */
async function saveSheets(folder: string, pieces: Pieces): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (let number = 1; ; number++) {
    const file = join(folder, `sheets-${String(number).padStart(3, "0")}.html`);
    if (!existsSync(file)) return saveSecretly(file, pieces);
  }
}

export const printSheets = (folder: string, flags: PaperFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.printSheets((pieces) => saveSheets(folder, pieces), { ...flags, voters: flags.voter }),
    (written, view) => {
      const { count, files } = written;
      printWritten(written, flags, view, [
        `Wrote ${counted(count, "sheet")} to ${files[0]}${files.length > 1 ? `, and on to ${files[files.length - 1]}` : ""}.`,
        view.certificates
          ? "Open each file in a browser, and print it. The sheets have the voting link, and no secret."
          : "Open each file in a browser, print it, and then delete it: whoever reads a sheet can vote with it.",
      ]);
    },
  );

export const exportCodes = (file: string, flags: PaperFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.exportCodes((pieces) => saveSecretly(file, pieces), { ...flags, voters: flags.voter }),
    (written, view) => {
      const { certificates, suggest } = view;
      printWritten(written, flags, view, [
        `Wrote the ${certificates ? "names and the voting link" : "codes"} of ${counted(written.count, "voter")} to ${file}.`,
        certificates
          ? "Merge it into your letters. Voters sign in with their certificates, so the link is no secret."
          : "Merge it into your letters, and then delete it: whoever reads the file can vote with its codes.",
        flags.notVoted &&
          !certificates &&
          `For the same list without codes: ${suggest("codes status", "--not-voted --csv")}`,
      ]);
    },
  );
