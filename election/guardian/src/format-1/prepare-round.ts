/** Turns an audited round of format 1 into the plain data that a key holder takes. */
import type { Board } from "@ostrakon/protocol";
import { decryptedBy, nextShuffleOf, readShuffleInputs, rowCount, shuffledRows } from "@ostrakon/protocol/format-1";
import { ShuffledTally, SumsTally, voteKey, writeCiphertext } from "@ostrakon/protocol/format-1";
import type { ShuffledRound, SumsRound } from "@ostrakon/protocol/format-1";
import { computeSums, rowsPerMessage } from "@ostrakon/protocol/threshold";
import type { SharesRequest } from "../requests.js";
import type { RoundRequest } from "./round-requests.js";

type Shares = SharesRequest["shares"];

async function prepareSumsRequest(
  board: Board,
  round: SumsRound,
  guardian: number,
  shares: Shares,
): Promise<RoundRequest> {
  const { id, quorum, commitments, partials } = round;
  const { group } = round.election;
  return {
    kind: !commitments.has(guardian) ? "commitment" : !partials.has(guardian) ? "reveal" : "response",
    round: id,
    quorum,
    shares,
    sums: (await computeSums(board)).map(({ label, alpha, beta }) => ({
      label,
      alpha: group.encode(alpha),
      beta: group.encode(beta),
    })),
    commitments: quorum.map((each) => commitments.get(each) ?? []),
    partials: quorum.map((each) =>
      (partials.get(each) ?? []).map(({ M, a, b }) => ({ M: group.encode(M), a: group.encode(a), b: group.encode(b) })),
    ),
  };
}

/** Decryption is asked for only after every shuffle of the quorum, this guardian's among them, has passed the audit. */
async function prepareShuffledRequest(
  board: Board,
  round: ShuffledRound,
  guardian: number,
  shares: Shares,
): Promise<RoundRequest> {
  const { id, quorum, election, mix } = round;
  const { group, parts } = voteKey(election);
  const next = nextShuffleOf(round);
  if (next) {
    const ciphertexts = (await readShuffleInputs(board, round, next.group)).map((row) => writeCiphertext(group, row));
    return { kind: "shuffle", round: id, basis: mix.basis, group: next.group, ciphertexts };
  }
  const from = decryptedBy(round, guardian);
  const rows = shuffledRows(round).slice(from, from + rowsPerMessage(election, parts.length));
  const batch = { from, total: rowCount(round), alphas: rows.map(({ alpha }) => group.encode(alpha)) };
  return {
    kind: "decryption",
    round: id,
    quorum,
    basis: mix.basis,
    shares,
    ...batch,
  };
}

export function prepareRoundRequest(board: Board, guardian: number, shares: Shares): Promise<RoundRequest> {
  const { tally } = board.state;
  if (tally instanceof SumsTally) return prepareSumsRequest(board, tally.round, guardian, shares);
  if (tally instanceof ShuffledTally) return prepareShuffledRequest(board, tally.round, guardian, shares);
  throw new Error("No round has begun.");
}
