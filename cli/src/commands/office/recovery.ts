/** Going on after the office's machine, or the box's, was lost. */
import { counted } from "@ostrakon/intl";
import { guardianLinkOf, makeOfficeFolder, membersOf, moveBox, OFFICE_SCHEMA, officeDatabase } from "@ostrakon/office";
import { squareWithBox } from "@ostrakon/office";
import type { OfficeContext } from "@ostrakon/office";
import type { Status } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { UsageError } from "../../errors.js";
import { readBackup } from "../../files/backup.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { hasCertificates, inOffice, report, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";
import { serverUrl } from "./server-url.js";
import { tellStatus } from "./status.js";

/** Catches up with the board, and warns of what it has that a folder from a backup lacks. */
async function catchUp(desk: OfficeContext): Promise<Status> {
  const status = await squareWithBox(desk);
  const members = await membersOf(desk);
  const unknown = status.voters - members.filter(({ number }) => number).length;
  const replaced = members.filter(({ asked, replaced }) => replaced > asked).length;
  if (replaced > 0) {
    report.warn(
      `${hasCertificates(desk) ? "Identities" : "Codes"} that were replaced after this backup: ${replaced}. It may have old addresses for them, so they are withheld. See: ostrakon codes status`,
    );
  }
  if (unknown > 0) {
    report.warn(
      `The roll has ${counted(unknown, "voter")} whom this backup does not know. Import or add them under the same ids, and they keep their ${hasCertificates(desk) ? "places" : "codes"}.`,
    );
  }
  return status;
}

export async function restore(file: string, flags: OfficeFlags): Promise<void> {
  const time = await readBackup(officeDatabase(flags.office), OFFICE_SCHEMA, file, () =>
    makeOfficeFolder(flags.office),
  );
  await inOffice(flags, "board", async (desk) => {
    tell([
      `${flags.office} now holds the backup of ${time}.`,
      `Mail that was sent after the backup counts as unsent, and would go out again${hasCertificates(desk) ? "" : " with the same codes"}.`,
    ]);
    const status = await catchUp(desk).catch((error: unknown) => {
      if (!(error instanceof UnavailableError)) throw error;
      throw new UsageError(
        `${error.message}\nOnce the box answers, there or at another address, finish with: ostrakon election move URL`,
      );
    });
    console.log();
    tell(await nextStep(desk, status));
  });
}

export const move = (typed: string, flags: OfficeFlags): Promise<void> =>
  inOffice(flags, "board", async (before) => {
    const desk = await moveBox(before, serverUrl("The ballot box", typed));
    const status = await catchUp(desk);
    const { phase, now, closes } = status;
    if (desk.boxUrl !== before.boxUrl) {
      tell(
        [`The office now uses the ballot box at ${desk.boxUrl}. Links that went out before lead to the old address.`],
        phase === "open" && now < closes
          ? [
              "Voters need theirs again. The first command reaches those who were mailed, and the second has the rest.",
              "  ostrakon codes remind --next --smtp URL --from ADDRESS",
              "  ostrakon codes print FOLDER --not-voted",
            ]
          : [],
        phase === "counted"
          ? []
          : [
              "Guardians go on with this command, or on this page:",
              `  ostrakon guardian attend --box ${asArgument(desk.boxUrl)}`,
              `  ${guardianLinkOf(desk)}`,
            ],
      );
      console.log();
    }
    await tellStatus(desk, status);
  });
