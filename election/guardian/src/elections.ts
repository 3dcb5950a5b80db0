/** The elections that a guardian's key serves, as the box lists them. Attending one checks all of it. */
import { parseManifest, setUp, teamHashOf, type Manifest, type Phase } from "@ostrakon/protocol";
import type { BoxPort } from "@ostrakon/transport";
import { isOver } from "./auditor/progress.js";
import type { Identity } from "./holder/identity.js";

export interface TeamElection {
  readonly id: string;
  readonly manifest: Manifest;
  readonly phase: Phase;
  readonly closes: string;
  readonly closedBoard?: string;
}

const URGENCY: readonly Phase[] = ["closed", "setup", "open", "counted", "cancelled"];

/** Those that may need the guardian come first. Of those that are over, the latest does. */
function byUrgency(a: TeamElection, b: TeamElection): number {
  const byTime = a.manifest.opens < b.manifest.opens ? -1 : 1;
  return URGENCY.indexOf(a.phase) - URGENCY.indexOf(b.phase) || (isOver(a.phase) ? -byTime : byTime);
}

/** The list is empty if the box has lost the elections, or if they have all gone to another team. */
export async function listElections(box: BoxPort, { format, election, teamHash }: Identity): Promise<TeamElection[]> {
  const elections: TeamElection[] = [];
  for (const id of new Set(format === 1 ? [election] : await box.teamElections(teamHash))) {
    const status = await box.status(id);
    if (!status) continue;
    const { phase, closes, closedBoard } = status;
    const manifest = parseManifest(status.manifest);
    if (teamHashOf(setUp(manifest)) === teamHash) elections.push({ id, manifest, phase, closes, closedBoard });
  }
  return elections.sort(byUrgency);
}
