/** The commands from extending the vote to the count. */
import { timeInWords } from "@ostrakon/intl";
import { hasCode, type CloseOptions } from "@ostrakon/office";
import { askYesOrNo, confirming, mayAsk, type AskingFlags } from "./asking.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags } from "./session.js";
import { printOverview } from "./status.js";

export const extend = (time: readonly string[], flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.extend(time.join(" ")),
    ({ closes, state, next }, view) => {
      const { manifest, print, suggest } = view;
      print(
        [`Voting now closes on ${timeInWords(closes, manifest.timezone)}. The public page shows the change.`],
        state === "setup"
          ? describeNextSteps(next, view)
          : [`Next: tell the voters. A reminder names the new time: ${suggest("codes remind", "--next")}`],
      );
    },
  );

const NOT_BEGUN = "Voting has not begun. End this election for good, so that nobody can ever vote in it?";

export const close = (flags: AskingFlags & CloseOptions): Promise<void> =>
  runInOffice(
    flags,
    (office) =>
      office.close({ ...flags, ...confirming(flags, "Close now all the same?") }).catch(async (error: unknown) => {
        if (!hasCode(error, "not-begun") || !mayAsk(flags) || !(await askYesOrNo(NOT_BEGUN))) throw error;
        return office.close({ ...flags, beforeOpening: true });
      }),
    printOverview,
  );

export const tally = (flags: OfficeFlags & { readonly guardian?: string[] }): Promise<void> =>
  runInOffice(flags, (office) => office.beginTally({ guardians: flags.guardian }), printOverview);
