import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { range } from "@ostrakon/crypto-lib";
import { sheetPages, type Draft } from "@ostrakon/office";
import { credentialKindNameOf, fingerprintOf, traitsOf, votingLink } from "@ostrakon/protocol";
import { SimulatedElection } from "@ostrakon/simulation";
import { TaskBar } from "../terminal/progress.js";
import { CODES_INSTEAD, showTasksOn } from "../trial/display.js";
import { withTrialServers, type TrialSetup } from "../trial/servers.js";
import { loadElectionFile } from "../files/election-file.js";
import { writeWhole } from "../files/output-file.js";
import type { ListenFlags } from "../options.js";
import { printable } from "../terminal/printable.js";
import { stopRequested } from "../terminal/stop-request.js";
import { asArgument } from "../terminal/shell-argument.js";

/** With return codes, a voter can send only one ballot. */
const VOTERS_WITH_SHEETS = 3;

/** Opens the trial, and gives a line for each of its voters. */
async function openTrial(setup: TrialSetup, draft: Draft): Promise<string[]> {
  const each = range(setup.codeService ? VOTERS_WITH_SHEETS : 1);
  const roll = draft.voterGroups.flatMap(({ id }) => each.map(() => ({ group: id, weight: 1 })));
  // One process that plays 32 guardians would take minutes over their ceremony.
  const guardians = draft.guardians.count > 5 ? { count: 5, quorum: 3 } : draft.guardians;
  const trial = { ...draft, guardians, expServers: [], onCue: undefined };
  const bar = new TaskBar();
  const { election, voters, office } = await SimulatedElection.open({ ...setup, ...showTasksOn(bar) }, trial, roll);
  await office.release();
  bar.end();
  const link = (code?: string): string => votingLink(setup.boxUrl, election.manifest.id, fingerprintOf(election), code);
  const lines: string[] = [];
  for (const [i, { group, code, sheet }] of voters.entries()) {
    lines.push(`${printable(group)}: ${link(code)}`);
    if (!sheet) continue;
    const file = join(setup.folder, `sheet-${i + 1}.html`);
    await writeWhole(file, sheetPages(election.manifest, link(), [sheet]));
    lines.push(`  its code sheet: ${pathToFileURL(file).href}`);
  }
  return lines;
}

export async function previewElection(file: string, listen: ListenFlags): Promise<void> {
  const { draft } = await loadElectionFile(file);
  const stopping = stopRequested();
  await withTrialServers({ listen, codeService: traitsOf(draft).hasReturnCodes }, async (setup) => {
    const lines = await Promise.race([openTrial(setup, draft), stopping]);
    if (!lines) return;
    console.error(
      "Open a link to see that voter group's ballot. This trial has dates of its own, and no vote in it is kept.",
    );
    if (credentialKindNameOf(draft) !== "code") console.error(CODES_INSTEAD);
    console.log(lines.join("\n"));
    console.error(
      `Ctrl-C ends it. If the ballot is right, next: ostrakon election create ${asArgument(file)} --box URL`,
    );
    await stopping;
  });
}
