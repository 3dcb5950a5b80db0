import { counted, timeInWords } from "@ostrakon/intl";
import { readInput } from "../../files/input-file.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags } from "./session.js";

/** Room for the longest list that an election takes, in PEM. */
const MAX_FILE_BYTES = 2 ** 21;

export async function addRevocations(
  file: string,
  flags: OfficeFlags & { readonly certificates?: string[] },
): Promise<void> {
  const list = await readInput(file, "a revocation list", MAX_FILE_BYTES);
  const certificates = await Promise.all(
    (flags.certificates ?? []).map((each) => readInput(each, "a certificate file", MAX_FILE_BYTES)),
  );
  await runInOffice(
    flags,
    (office) => office.addRevocations(list, { certificates }),
    ({ authority, number, issued, nextUpdate, revoked, annulled, isNew, next }, view) => {
      const time = (instant: string): string => timeInWords(instant, view.manifest.timezone);
      view.print(
        [
          isNew ? "The revocation list is published." : "This list was published already.",
          `  Authority: ${authority}`,
          number !== null && `  Number: ${number}`,
          `  Issued: ${time(issued)}`,
          `  Next one due: ${time(nextUpdate)}`,
          `  Revokes: ${counted(revoked, "certificate")}`,
        ],
        [
          annulled > 0 &&
            `${counted(annulled, "ballot was", "ballots were")} annulled. Those voters can vote again with a valid certificate.`,
        ],
        describeNextSteps(next, view),
      );
    },
  );
}
