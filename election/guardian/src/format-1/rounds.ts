import type { KeyedTurn } from "../holder/turn.js";
import type { RoundNotes } from "./round-notes.js";
import type { RoundRequest } from "./round-requests.js";
import { decryptBallots, shuffleBallots } from "./shuffles.js";
import { decryptSums } from "./sums.js";
import type { SharesRequest } from "../requests.js";

/** The bodies of a holder's messages in a round, and the notes that must be stored before they leave it. */
export async function answerInRound(
  turn: KeyedTurn,
  request: RoundRequest,
  sharesFor: (request: SharesRequest) => Promise<bigint[]>,
  stored: RoundNotes | undefined,
): Promise<{ bodies: object[]; round?: RoundNotes }> {
  if (request.kind === "shuffle") return { bodies: await shuffleBallots(turn, request) };
  const shares = await sharesFor(request);
  if (request.kind === "decryption") return { bodies: [await decryptBallots(turn, request, shares)] };
  const { body, round } = await decryptSums(turn, request, shares[0], stored);
  return { bodies: [body], round };
}
