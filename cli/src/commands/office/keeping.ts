/** Copies of the record and of the office. */
import { counted } from "@ostrakon/intl";
import { boardSourceOf } from "@ostrakon/observer";
import { currentStatus, fingerprintAt, lastKeptEntry, OFFICE_SCHEMA, officeDatabase } from "@ostrakon/office";
import { recordFolderAt, updateKeptBoard } from "@ostrakon/office";
import type { OfficeContext } from "@ostrakon/office";
import { Chain, Refusal } from "@ostrakon/protocol";
import { readCheckedEntries } from "@ostrakon/transport";
import { UsageError } from "../../errors.js";
import { writeBackup } from "../../files/backup.js";
import { writeRecord } from "../../files/record.js";
import { showProgress } from "../../terminal/progress.js";
import { hasCertificates, inOffice, tell, type OfficeFlags } from "./desk.js";
import { asArgument } from "../../terminal/shell-argument.js";

/** Writes the office's own copy of the board, and gives its length. */
async function copyKeptBoard(desk: OfficeContext, folder: string, entries: number): Promise<number> {
  const kept = recordFolderAt(desk);
  const chain = new Chain(desk.office.manifest);
  const progress = showProgress("Writing the record");
  await writeRecord(async function* () {
    for await (const { line } of readCheckedEntries(chain, boardSourceOf(kept)(0))) {
      progress.update(chain.length, entries);
      yield line;
    }
  }, folder)
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      throw new UsageError(
        `The office's copy of the board is damaged. ${error.message} Give the folder ${kept} another name, and export again.`,
      );
    })
    .finally(() => {
      progress.end();
    });
  return chain.length;
}

export const exportRecord = (folder: string, flags: OfficeFlags): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    // A board with its result takes nothing more, so the box need not be there any longer.
    if ((await lastKeptEntry(desk))?.kind !== "result") {
      await currentStatus(desk);
      await updateKeptBoard(desk);
    }
    const last = await lastKeptEntry(desk);
    const entries = counted(await copyKeptBoard(desk, folder, 1 + (last?.position ?? 0)), "entry", "entries");
    tell(
      [
        hasCertificates(desk)
          ? `The record is in ${folder}, with ${entries}. It holds the certificate of each voter who voted, so it shows who did, but not how.`
          : `The record is in ${folder}, with ${entries}. It has no voter's name or code, so it can be published.`,
      ],
      last?.kind === "result"
        ? [`Next: ostrakon verify ${asArgument(folder)} --fingerprint ${fingerprintAt(desk) ?? ""}`]
        : ["It has no result yet. Next: export it again once the guardians have decrypted."],
    );
  });

export const backup = (file: string, flags: OfficeFlags): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    await writeBackup(officeDatabase(flags.office), OFFICE_SCHEMA, file);
    tell(
      [
        `The office is backed up in ${file}. Whoever has that file can ${hasCertificates(desk) ? "sign for the election" : "make every voting code"}.`,
      ],
      [
        hasCertificates(desk)
          ? "Next: keep it safely on another device. Back up again after importing voters and after sending mail."
          : "Next: keep it on another device, as safely as the codes. Back up again after importing voters and after sending codes.",
      ],
    );
  });
