import { demandAccepted } from "@ostrakon/office";
import { credentialOf, prepareBallot } from "@ostrakon/protocol";
import { ballotOf, exampleDraft, shuffledDraft } from "./election.js";

export const SCHEMES = ["homomorphic", "mixed", "return-codes"];

/** The example election, in the scheme's quickest group. */
export const quickDraft = (scheme, changes = {}) =>
  scheme === "homomorphic" ? exampleDraft({ group: "electionguard3072", ...changes }) : shuffledDraft(scheme, changes);

/** The same with one guardian and one contest: `board`, with up to two of ada and bo. */
export function smallDraft(scheme, changes = {}) {
  const board = exampleDraft().contests.find(({ id }) => id === "board");
  const ballot = ballotOf({ ...board, seats: 1, options: board.options.slice(0, 2) });
  return quickDraft(scheme, { guardians: { count: 1, quorum: 1 }, ...ballot, ...changes });
}

/** A signed ballot that has not been sent. */
export async function sealed({ context }, { election }, { code, group }, choices, replaces = null) {
  const key = credentialOf(election.manifest.id, code);
  return (await prepareBallot(context, election, { key, group })).seal(choices, replaces);
}

/** Casts a ballot in place of the one that `earlier` is the receipt for. */
export const voteAgain = async (stage, simulated, voter, choices, earlier) =>
  demandAccepted(
    await stage.box.send(simulated.manifest, await sealed(stage, simulated, voter, choices, earlier.tracker)),
  );
