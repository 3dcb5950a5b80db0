/** Open elections, and the links by which their voters reach the booth. */
import { fingerprintOf, votingLink } from "@ostrakon/protocol";
import { plainRoll } from "./election.js";
import { simulate } from "./simulation.js";

/** One guardian, whose ceremony is the quickest. */
export const ALONE = { guardians: { count: 1, quorum: 1 } };

/** `url` is the box's, or that of a proxy in front of it. */
export const linkAt = ({ url }, { election }, code) =>
  votingLink(url, election.manifest.id, fingerprintOf(election), code);

/** An open election, with `links` for its voters. */
export async function openElection(stage, draft, voters = 1) {
  const simulated = await simulate(stage, draft, plainRoll(voters));
  return Object.assign(simulated, { links: simulated.voters.map(({ code }) => linkAt(stage, simulated, code)) });
}
