/** Turns an audited board into the plain data that a key holder takes. */
import { awaitedGuardians, type Board, type ElectionState } from "@ostrakon/protocol";
import { computeSums, decryptedBy, nextShuffleOf, readShuffleInputs, rowCount } from "@ostrakon/protocol/threshold";
import { rowsPerMessage, shuffledRows, ShuffledTally, SumsTally, voteKey } from "@ostrakon/protocol/threshold";
import { writeCiphertext } from "@ostrakon/protocol/threshold";
import type { ShuffledRound, SumsRound } from "@ostrakon/protocol/threshold";
import type { BoardSummary, KeyRequest, SharesRequest } from "../key-holder.js";

export function summaryOf(state: ElectionState): BoardSummary {
  const { setup, guardians, guardianNames: names, election, closedBoard } = state;
  const { manifest, group } = setup;
  const keys = state.orderedKeys.map(({ commitments, kappa }) => ({
    commitments: commitments.map((own) => own.map((element) => group.encode(element))),
    kappa: group.encode(kappa),
  }));
  return { manifest, guardians, names, keys: election && keys, closedBoard };
}

/** A guardian signs the closed board even if a round has begun without it. */
export function hasTurn(state: ElectionState, key: string): boolean {
  const guardian = state.guardians.indexOf(key) + 1;
  return awaitedGuardians(state).includes(guardian) || (state.phase === "closed" && !state.attested.has(guardian));
}

const sharesFor = ({ setup, guardians, shares }: ElectionState, guardian: number): SharesRequest["shares"] =>
  guardians.map((_, i) => {
    const sealed = shares.get(i + 1)?.get(guardian);
    return sealed ? { alpha: setup.group.encode(sealed.alpha), masked: sealed.masked } : null;
  });

async function prepareSumsRequest(board: Board, round: SumsRound, guardian: number): Promise<KeyRequest> {
  const { id, quorum, commitments, partials } = round;
  const { group } = round.election;
  return {
    kind: !commitments.has(guardian) ? "commitment" : !partials.has(guardian) ? "reveal" : "response",
    round: id,
    quorum,
    shares: sharesFor(board.state, guardian),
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
async function prepareShuffledRequest(board: Board, round: ShuffledRound, guardian: number): Promise<KeyRequest> {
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
    shares: sharesFor(board.state, guardian),
    ...batch,
  };
}

/** What the guardian with this signing key sends next, or undefined while it waits for others. */
export async function prepareRequest(board: Board, key: string): Promise<KeyRequest | undefined> {
  const { state } = board;
  const { tally } = state;
  const guardian = state.guardians.indexOf(key) + 1;
  if (!hasTurn(state, key)) return undefined;
  if (!state.guardianKeys.has(guardian)) return { kind: "guardian-key" };
  if (!state.shares.has(guardian)) return { kind: "guardian-shares" };
  if (!state.confirmed.has(guardian)) return { kind: "guardian-confirmation", shares: sharesFor(state, guardian) };
  if (!state.attested.has(guardian)) return { kind: "attestation", turnout: state.turnout };
  if (tally instanceof SumsTally) return prepareSumsRequest(board, tally.round, guardian);
  if (tally instanceof ShuffledTally) return prepareShuffledRequest(board, tally.round, guardian);
  throw new Error("No request to a key holder is known for this tally.");
}
