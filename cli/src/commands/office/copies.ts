/** Copies of the record and of the office. */
import { counted } from "@ostrakon/intl";
import { demandVacant, PRIVATE, writeNew } from "../../files/output-file.js";
import { writeRecord } from "../../files/record.js";
import { askNewPassword, givenPassword } from "../../terminal/prompts.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { runInOffice, type OfficeFlags } from "./session.js";

export const exportRecord = (folder: string, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.exportRecord((lines) => writeRecord(folder, lines)),
    ({ entries, hasResult, isCancelled, isFinished, awaitsMerge, fingerprint }, { certificates, print, suggest }) => {
      const content = certificates
        ? "It holds the certificate of each voter who voted, so it shows who did, but not how."
        : "It has no voter's name or code, so it can be published.";
      print(
        [`The record is in ${folder}, with ${counted(entries, "entry", "entries")}. ${content}`],
        hasResult || isCancelled || isFinished
          ? [
              !hasResult && (isCancelled ? "It ends in the cancellation, and has no result." : "It has no result."),
              `Next: ostrakon verify ${asArgument(folder)}${fingerprint ? ` --fingerprint ${fingerprint}` : ""}`,
              !isFinished && `Once nobody can contest the election any more: ${suggest("election finish")}`,
            ]
          : [
              awaitsMerge
                ? `It has no result yet. Next: merge the write-ins, and then export it again: ${suggest("election write-ins")}`
                : "It has no result yet. Next: export it again once the guardians have decrypted.",
            ],
      );
    },
  );

export const backUp = (file: string, flags: OfficeFlags & { readonly passwordFile?: string }): Promise<void> =>
  runInOffice(
    flags,
    async (office) => {
      demandVacant(file);
      const getPassword = async (): Promise<string> => (await givenPassword(flags.passwordFile)) ?? askNewPassword();
      return office.backUp((lines) => writeNew(file, lines, PRIVATE), { getPassword });
    },
    (_, { certificates, print }) => {
      print(
        [
          `The office is backed up in ${file}. Whoever has that file and its password can ${certificates ? "sign for the election" : "make every voting code"}.`,
        ],
        [
          `Next: keep it on another device, and the password apart from it: nobody can restore that. Back up again after importing voters and after sending ${certificates ? "mail" : "codes"}.`,
        ],
      );
    },
  );
