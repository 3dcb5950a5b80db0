/** From the closing time to the result. */
import { timeInWords } from "@ostrakon/intl";
import { authoritiesIn, authorityWarnings, beginTally, closeElection, extendElection } from "@ostrakon/office";
import { fetchStatus } from "@ostrakon/office";
import { ask, hasTerminal } from "../../terminal/prompts.js";
import { inOffice, report, tell, type OfficeFlags } from "./desk.js";
import { tellStatus } from "./status.js";

export const extend = (time: string, flags: OfficeFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    await extendElection(desk, time);
    const { closes } = await fetchStatus(desk);
    const { manifest } = desk.office;
    for (const warning of authorityWarnings({ ...manifest, closes }, await authoritiesIn(manifest), new Date()))
      report.warn(warning);
    tell(
      [`Voting now closes on ${timeInWords(closes, manifest.timezone)}. The public page shows the change.`],
      ["Next: tell the voters. A reminder names the new time: ostrakon codes remind --next"],
    );
  });

export interface CloseFlags extends OfficeFlags {
  readonly early?: boolean;
  readonly beforeOpening?: boolean;
  readonly acceptLoss?: boolean;
}

const UNBEGUN =
  "Voting has not begun. End this election for good, so that nobody can ever vote in it? Type yes or no: ";

export const close = (flags: CloseFlags): Promise<void> =>
  inOffice(flags, "board", async (desk) => {
    const confirmUnbegun = async (): Promise<boolean> =>
      flags.beforeOpening ?? (hasTerminal() && /^y(es)?$/i.test((await ask(UNBEGUN)).trim()));
    await closeElection(desk, { ...flags, confirmUnbegun });
    await tellStatus(desk, await fetchStatus(desk));
  });

export const tally = (flags: OfficeFlags & { guardian?: string[] }): Promise<void> =>
  inOffice(flags, "board", async (desk) => tellStatus(desk, await beginTally(desk, flags.guardian)));
