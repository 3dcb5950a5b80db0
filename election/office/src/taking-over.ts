/** Giving an election the team and the voters of an earlier one. Each step needs the lock `board`, and is safe to repeat. */
import type { OfficeContext } from "./context.js";
import { isSameRoster } from "./drafts.js";
import type { EarlierOffice } from "./earlier-office.js";
import type { Draft } from "./election-file/draft.js";
import { countRights } from "./headcounts.js";
import { prepareNewcomers } from "./members.js";
import { demandAccepted, OfficeError, problemOf } from "./office-error.js";
import { fitVoters } from "./refitting.js";
import { findTeamMisfit } from "./team.js";

/** The setting that holds the earlier office's folder, from before anything is taken over until all of it is. */
export const TAKING_OVER = "taking over";

/** Refuses a team that cannot serve this election. */
export function demandTeamServes({ manifest, folder }: EarlierOffice, draft: Draft, trial: boolean | undefined): void {
  // A trial's guardians may all have been played by one machine.
  if (manifest.trial && !trial) throw new OfficeError("like-trial", { folder });
  const misfit = findTeamMisfit(manifest, draft);
  if (misfit) throw new OfficeError(misfit);
}

/** Appoints the same guardians, and copies their ceremony to this board. The manifest must name their team. */
export async function takeOverTeam(context: OfficeContext, { roster, ceremony, boxUrl }: EarlierOffice): Promise<void> {
  const { signer, box, manifest, warn } = context;
  const appointed = signer.appointment?.body;
  if (!appointed || !isSameRoster(appointed, roster)) await signer.publish("guardians", roster);
  for (const message of ceremony) {
    const outcome = await box.send(manifest, message);
    // The guardian may have attended this board meanwhile. The opening checks the ceremony as it then stands.
    if (outcome.accepted || outcome.reason !== "duplicate") demandAccepted(outcome);
  }
  if (boxUrl !== context.boxUrl) warn(problemOf("team-on-another-box", { url: context.boxUrl }));
}

/** Takes all the voters or none, so that nobody is left out unnoticed. */
export async function takeOverVoters(context: OfficeContext, earlier: EarlierOffice): Promise<void> {
  const { store, manifest, warn } = context;
  if ((await store.readLastPosition()) > 0) return;
  const { voters, misfits } = fitVoters(earlier.voters, manifest);
  if (misfits) {
    warn(problemOf("voters-not-taken", { folder: earlier.folder }));
    warn(misfits);
  } else if (
    manifest.voterGroups.length === 1 &&
    new Set(countRights(earlier.voters).map(({ group }) => group)).size > 1
  )
    warn(problemOf("groups-merged"));
  await store.changeVoters({ written: await prepareNewcomers(context, voters, 0) });
}
