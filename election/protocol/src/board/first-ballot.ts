import type { FirstBallot, Posted } from "../checkers/checkers.js";
import { credentialKindNameOf } from "../credentials/credential-kind.js";
import type { ElectionState } from "./state.js";

const BEFORE_CREDENTIAL = '"credential":"';
const CREDENTIAL_DIGITS = 64;

/**
 * Guesses, without parsing the text, whether its proofs are worth checking before the rules have seen it. They are if it
 * names a voter who has no ballot on the board, since nobody else then has a ballot with that voter's signature to send.
 * A wrong guess only costs time. The keys of an open election never change, so the proofs' verdict keeps.
 */
export function asFirstBallot(state: ElectionState, { text, limits, time }: Posted): FirstBallot | undefined {
  if (state.phase !== "open" || time >= state.endOfVoting) return undefined;
  // Anybody can sign with a certificate that names a voter. Only the rules find it untrusted or revoked.
  if (credentialKindNameOf(state.setup.manifest) !== "code") return undefined;
  const start = text.indexOf(BEFORE_CREDENTIAL) + BEFORE_CREDENTIAL.length;
  const voter = state.voterWith(text.slice(start, start + CREDENTIAL_DIGITS));
  // Proofs with return codes also depend on the sheet, which is no part of a step's premise.
  if (!voter || voter.ballot || voter.annulled || voter.sheet) return undefined;
  return { text, limits, time, credential: voter.credential, group: voter.group };
}
