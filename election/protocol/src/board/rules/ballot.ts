/** The rules for a voter's messages. */
import { ballotShape, type Ballot } from "../../ballot.js";
import type { Dependencies } from "../../certificates/revocation-lists.js";
import { parse } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import { codeServiceOf } from "../../schemes/return-codes/content.js";
import { approvalHash, confirmationShape } from "../../schemes/return-codes/messages.js";
import { traitsOf } from "../../schemes/traits.js";
import { isSigned } from "../../signatures.js";
import type { Voter } from "../roll.js";
import type { ElectionState } from "../state.js";
import { electionOf, type Rule } from "./rule.js";

function voterWhileOpen(state: ElectionState, credential: string, time: string): Voter {
  demand(state.phase !== "cancelled", "closed", "The election has been cancelled.");
  demand(state.closedBoard === undefined && time < state.endOfVoting, "closed", "The election has closed.");
  const hasBegun = state.phase === "open" && time >= state.setup.manifest.opens && !state.awaitsStart;
  demand(hasBegun, "not-open", "The election has not opened yet.");
  const voter = state.voterWith(credential);
  demand(voter, "unknown-credential", "The ballot's credential is not on the roll, or has been replaced.");
  return voter;
}

/** `demandRoom` keeps one voter from filling the board. Format 1 has no `checkCertificates`. */
export const ballotRule =
  (
    demandRoom: (voter: Voter, time: string) => void,
    checkCertificates?: (state: ElectionState, chain: readonly string[]) => Dependencies | undefined,
  ): Rule =>
  (state, json, time, bodyJson) => {
    // The checkers give `bodyJson` only for a body of this shape.
    const body = bodyJson === undefined ? parse(ballotShape, json, "The ballot") : (json as Ballot);
    const { credential, salt, replaces, tracker } = body;
    const { hasReturnCodes } = traitsOf(state.setup.manifest);
    const voter = voterWhileOpen(state, credential, time);
    const certificates = body.certificates && checkCertificates?.(state, body.certificates);
    // A device that had seen the first ballot's codes could show them for a second.
    demand(!hasReturnCodes || !voter.ballot, "already-sent", "This election takes one ballot for each sheet.");
    demand(
      replaces === (voter.ballot?.tracker ?? null),
      "superseded",
      "The ballot does not follow the voter's last one.",
    );
    demandRoom(voter, time);
    demand(!state.hasIdentifier(credential, salt), "duplicate", "A ballot with this identifier has been cast before.");

    const election = electionOf(state);
    const { group, sheet } = voter;
    return {
      verify: ({ checkers }) =>
        checkers.verifyProofs(election, { voter: { group, sheet }, bodyJson: bodyJson ?? JSON.stringify(json) }),
      premise: group,
      apply(entry) {
        state.castBallot(voter.number, { tracker, salt, time, needsConfirmation: hasReturnCodes, certificates }, entry);
      },
    };
  };

/** The voter has seen the right return codes. Its author is the key of the confirmation code. */
export const confirmation: Rule = (state, json, time) => {
  const { credential, tracker, approval } = parse(confirmationShape, json, "The confirmation");
  const voter = voterWhileOpen(state, credential, time);
  const sent = voter.ballot;
  demand(sent?.tracker === tracker, "mismatch", "The confirmation is not for this voter's ballot.");
  demand(!sent.counts, "duplicate", "The ballot has been confirmed already.");
  const approved = isSigned(
    codeServiceOf(state.setup.manifest).key,
    approvalHash(state.setup, credential, tracker),
    approval,
  );
  demand(approved, "bad-signature", "The code service has not signed this ballot.");
  return {
    apply(entry) {
      state.confirmBallot(voter.number, entry);
    },
  };
};
