import { bytesToHex } from "@noble/hashes/utils.js";
import type { Context } from "@ostrakon/crypto-lib";
import { demand, digestOf, signMessage, type Board, type Message } from "@ostrakon/protocol";
import { ShuffledTally, SumsTally } from "@ostrakon/protocol/threshold";
import { nextMove as nextShuffleMove } from "./shuffle-moves.js";
import { nextMove as nextSumMove } from "./sum-moves.js";
import { ceremonyMove } from "./ceremony-moves.js";
import { collectShares } from "./dealing.js";
import type { GuardianSecrets, GuardianSession, Move } from "./secrets.js";

export interface GuardianStep {
  /** Store these before sending the messages. Going back to older ones can give the guardian's share away. */
  readonly secrets: GuardianSecrets;
  /** To be sent in order. */
  readonly messages: readonly Message[];
}

async function closingMove(session: GuardianSession): Promise<Move | undefined> {
  const { guardian } = session;
  const { closedBoard, attested, turnout, tally } = session.board.state;
  const secrets = { ...session.secrets, closedBoard };
  if (!attested.has(guardian)) return { kind: "attestation", bodies: [{ board: closedBoard, turnout }], secrets };
  if (!tally?.awaited().includes(guardian)) return undefined;
  const shares = secrets.shares ?? (await collectShares({ ...session, onProgress: undefined }));
  const withShares = { ...session, secrets: { ...secrets, shares } };
  if (tally instanceof SumsTally) return nextSumMove(withShares, tally.round);
  if (tally instanceof ShuffledTally) return nextShuffleMove(withShares, tally.round);
  throw new Error("No key holder's moves are known for this tally.");
}

/** The secrets, tied to this board's guardians and keys. Refuses a board that breaks what they were tied to before. */
export function tiedTo({ state }: Board, stored: GuardianSecrets): GuardianSecrets {
  const { setup, guardians, ceremony, closedBoard } = state;
  const election = guardians.length > 0 ? digestOf([bytesToHex(setup.HB), guardians]) : undefined;
  demand(
    (stored.election ?? election) === election,
    "mismatch",
    "These secrets belong to another election, or another list of guardians.",
  );
  demand(
    !election || guardians.includes(stored.key.public),
    "mismatch",
    "This key is not one of the election's guardians: the officer appointed other cards. If you made more than one key file, use the one whose card you sent.",
  );
  // A box that could get shares of one polynomial for two sets of keys could collect a quorum of them.
  // While a key is missing, as after the box was restored, all that a guardian can do is to publish its own again.
  demand(
    !ceremony || (stored.ceremony ?? ceremony) === ceremony,
    "mismatch",
    "The guardians' keys on the board have changed.",
  );
  demand(
    closedBoard !== undefined || stored.closedBoard === undefined,
    "mismatch",
    "The ballot box has lost the closed board that you signed. Its operator can put it back from your copy of the board, or the officer's.",
  );
  // Two tallies of different boards would differ by somebody's vote.
  const same = (stored.closedBoard ?? closedBoard) === closedBoard;
  demand(same, "mismatch", "This is not the closed board that this guardian signed, so it will not decrypt it.");
  return { ...stored, election, ceremony: ceremony ?? stored.ceremony };
}

/**
 * What a guardian says next, or undefined while it waits for others. A new guardian's secrets are just a signing key.
 * `board` must come from the guardian's own `Auditor`.
 */
export async function guardianStep(
  context: Context,
  board: Board,
  stored: GuardianSecrets,
  onProgress?: GuardianSession["onProgress"],
): Promise<GuardianStep | undefined> {
  const { setup, guardians, phase } = board.state;
  if (guardians.length === 0) return undefined;
  const guardian = guardians.indexOf(stored.key.public) + 1;
  const session = { context, board, guardian, secrets: tiedTo(board, stored), onProgress };
  const move = await (phase === "setup"
    ? ceremonyMove(session)
    : phase === "closed"
      ? closingMove(session)
      : undefined);
  if (!move) return undefined;
  const messages = move.bodies.map((body) => signMessage(setup, stored.key, move.kind, { guardian, ...body }));
  return { secrets: move.secrets, messages };
}
