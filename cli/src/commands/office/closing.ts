/** The commands from extending the vote to the count. */
import { timeInWords } from "@ostrakon/intl";
import { hasCode, type CloseOptions } from "@ostrakon/office";
import { ask, hasTerminal } from "../../terminal/prompts.js";
import { runInOffice, type OfficeFlags } from "./session.js";
import { printOverview } from "./status.js";

export const extend = (time: readonly string[], flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.extend(time.join(" ")),
    ({ closes }, { manifest, print, suggest }) => {
      print(
        [`Voting now closes on ${timeInWords(closes, manifest.timezone)}. The public page shows the change.`],
        [`Next: tell the voters. A reminder names the new time: ${suggest("codes remind", "--next")}`],
      );
    },
  );

const NOT_BEGUN =
  "Voting has not begun. End this election for good, so that nobody can ever vote in it? Type yes or no: ";

export const close = (flags: OfficeFlags & CloseOptions): Promise<void> =>
  runInOffice(
    flags,
    (office) =>
      office.close(flags).catch(async (error: unknown) => {
        const mayAsk = hasCode(error, "not-begun") && !flags.json && hasTerminal();
        if (!mayAsk || !/^y(es)?$/i.test((await ask(NOT_BEGUN)).trim())) throw error;
        return office.close({ ...flags, beforeOpening: true });
      }),
    printOverview,
  );

export const tally = (flags: OfficeFlags & { readonly guardian?: string[] }): Promise<void> =>
  runInOffice(flags, (office) => office.beginTally({ guardians: flags.guardian }), printOverview);
