/** Going on after the office's machine, or the box's, was lost. */
import { hasCode, type Office, type Overview } from "@ostrakon/office";
import { UsageError } from "../../errors.js";
import { formatBackupTime, withBackup } from "../../files/backup.js";
import { printable } from "../../terminal/printable.js";
import { ask, givenPassword } from "../../terminal/prompts.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { describeNextSteps } from "./next-steps.js";
import { callOffice, listUnder, openView, runInOffice, type OfficeFlags } from "./session.js";
import { printOverview } from "./status.js";

export async function restore(file: string, flags: OfficeFlags & { readonly passwordFile?: string }): Promise<void> {
  const getPassword = async (): Promise<string> =>
    (await givenPassword(flags.passwordFile)) ?? ask(`Password for ${printable(file)}: `, { hidden: true });
  const restored = await withBackup(file, (readLines) =>
    callOffice(flags, (office) => office.restore(readLines, { getPassword })),
  );
  const view = await openView(flags);
  if (!flags.json) {
    view.print([
      `${flags.office} now holds the backup of ${formatBackupTime(restored.backupTime)}.`,
      `Mail that was sent after the backup counts as unsent, and would go out again${view.certificates ? "" : " with the same codes"}.`,
    ]);
  }
  const recover = async (office: Office): Promise<Overview> => ({
    ...restored,
    ...(await office.recover().catch((error: unknown) => {
      if (!hasCode(error, "server-unavailable")) throw error;
      const advice = `Once the box answers, there or at another address, finish with: ${view.suggest("election move", "URL")}`;
      throw new UsageError(`${printable(error.message)}\n${advice}`, error.problem);
    })),
  });
  await callOffice(flags, recover, ({ next }) => {
    console.log();
    view.print(describeNextSteps(next, view));
  });
}

export const moveBox = (url: string, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.moveBox(url),
    (overview, view) => {
      const { moved, boxUrl, phase, now, closes, links } = overview;
      const forVoters = [
        view.suggest("codes remind", "--next --smtp URL --from ADDRESS"),
        view.suggest("codes print", "FOLDER --not-voted"),
      ];
      const forGuardians = [`ostrakon guardian attend --box ${asArgument(boxUrl)}`, links.guardian];
      if (moved) {
        view.print(
          [`The office now uses the ballot box at ${boxUrl}. Links that went out before lead to the old address.`],
          listUnder(
            "Voters need theirs again. The first command reaches those who were mailed, and the second has the rest.",
            phase === "open" && now < closes ? forVoters : [],
          ),
          listUnder("Guardians go on with this command, or on this page:", phase === "counted" ? [] : forGuardians),
        );
        console.log();
      }
      printOverview(overview, view);
    },
  );
