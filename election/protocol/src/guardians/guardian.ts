import { bytesToHex } from "@noble/hashes/utils.js";
import type { Context } from "@ostrakon/crypto-lib";
import type { Board } from "../board/board.js";
import { digestOf } from "../canonical.js";
import { signMessage, type Message } from "../message.js";
import { demand } from "../refusal.js";
import { tallyOf } from "../tally/tallies.js";
import { ceremonyMove } from "./ceremony-moves.js";
import type { GuardianSecrets, Move, Sitting } from "./secrets.js";

export interface GuardianStep {
  /** Store these before sending the messages. Going back to older ones can give the guardian's share away. */
  readonly secrets: GuardianSecrets;
  /** To be sent in order. */
  readonly messages: readonly Message[];
}

async function closingMove(sitting: Sitting): Promise<Move | undefined> {
  const { guardian } = sitting;
  const { closedBoard, attested, turnout, round, setup } = sitting.board.state;
  // Two tallies of different boards would differ by somebody's vote.
  const same = (sitting.secrets.closedBoard ?? closedBoard) === closedBoard;
  demand(same, "mismatch", "This is not the closed board that this guardian signed, so it will not decrypt it.");
  const secrets = { ...sitting.secrets, closedBoard };
  if (!attested.has(guardian)) return { kind: "attestation", bodies: [{ board: closedBoard, turnout }], secrets };
  return round?.quorum.includes(guardian) ? tallyOf(setup.manifest).move({ ...sitting, secrets }, round) : undefined;
}

/**
 * What a guardian says next, or undefined while it waits for others. A new guardian's secrets are just a signing key.
 * `board` must come from the guardian's own `Auditor`.
 */
export async function guardianStep(
  context: Context,
  board: Board,
  stored: GuardianSecrets,
  onProgress?: Sitting["onProgress"],
): Promise<GuardianStep | undefined> {
  const { setup, guardians, phase } = board.state;
  if (guardians.length === 0) return undefined;
  const guardian = guardians.indexOf(stored.key.public) + 1;
  const election = digestOf([bytesToHex(setup.HB), guardians]);
  demand(guardian > 0, "mismatch", "This key is not one of the election's guardians.");
  demand(
    (stored.election ?? election) === election,
    "mismatch",
    "These secrets belong to another election, or another list of guardians.",
  );

  // A box that could get shares of one polynomial for two sets of keys could collect a quorum of them.
  const { ceremony } = board.state;
  demand((stored.ceremony ?? ceremony) === ceremony, "mismatch", "The guardians' keys on the board have changed.");

  const sitting = { context, board, guardian, secrets: { ...stored, election, ceremony }, onProgress };
  const move = await (phase === "setup"
    ? ceremonyMove(sitting)
    : phase === "closed"
      ? closingMove(sitting)
      : undefined);
  if (!move) return undefined;
  const messages = move.bodies.map((body) => signMessage(setup, stored.key, move.kind, { guardian, ...body }));
  return { secrets: move.secrets, messages };
}
