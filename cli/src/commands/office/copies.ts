/** Copies of the record and of the office. */
import { counted } from "@ostrakon/intl";
import { PRIVATE, writeNew } from "../../files/output-file.js";
import { writeRecord } from "../../files/record.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { runInOffice, type OfficeFlags } from "./session.js";

export const exportRecord = (folder: string, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.exportRecord((lines) => writeRecord(folder, lines)),
    ({ entries, hasResult, fingerprint = "" }, { certificates, print }) => {
      const content = certificates
        ? "It holds the certificate of each voter who voted, so it shows who did, but not how."
        : "It has no voter's name or code, so it can be published.";
      print(
        [`The record is in ${folder}, with ${counted(entries, "entry", "entries")}. ${content}`],
        hasResult
          ? [`Next: ostrakon verify ${asArgument(folder)} --fingerprint ${fingerprint}`]
          : ["It has no result yet. Next: export it again once the guardians have decrypted."],
      );
    },
  );

export const backUp = (file: string, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.backUp((lines) => writeNew(file, lines, PRIVATE)),
    (_, { certificates, print }) => {
      print(
        [
          `The office is backed up in ${file}. Whoever has that file can ${certificates ? "sign for the election" : "make every voting code"}.`,
        ],
        certificates
          ? ["Next: keep it safely on another device. Back up again after importing voters and after sending mail."]
          : [
              "Next: keep it on another device, as safely as the codes. Back up again after importing voters and after sending codes.",
            ],
      );
    },
  );
