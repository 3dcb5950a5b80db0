/** Turns an audited board into the plain data that a key holder takes. */
import { awaitedGuardians, type Board, type ElectionState } from "@ostrakon/protocol";
import { Count, decryptionBasisOf, nextChainFor, readFirstRows, readRowsToDecrypt } from "@ostrakon/protocol/threshold";
import { rowsDecryptedBy, rowsPerMessage, writeRow } from "@ostrakon/protocol/threshold";
import { prepareRoundRequest } from "../format-1/prepare-round.js";
import type { BoardSummary, KeyRequest } from "../key-holder.js";
import type { CountRequest, SharesRequest } from "../requests.js";

/** A guardian who attends more often than this adds nothing to the board for it. */
const PRESENCE_EVERY_MS = 7 * 24 * 3_600_000;

export function summaryOf(state: ElectionState, key: string): BoardSummary {
  const { setup, guardians, guardianNames: names, election, closedBoard } = state;
  const { manifest, group } = setup;
  const keys = state.orderedKeys.map(({ commitments, kappa }) => ({
    commitments: commitments.map((own) => own.map((element) => group.encode(element))),
    kappa: group.encode(kappa),
  }));
  const hasDealt = state.shares.has(guardians.indexOf(key) + 1);
  const isCancelled = state.phase === "cancelled";
  return { manifest, guardians, names, keys: election && keys, hasDealt, closedBoard, isCancelled };
}

/** In format 1, a guardian signs the closed board even if a round has begun without it. */
export function hasTurn(state: ElectionState, key: string, now: Date): boolean {
  const guardian = state.guardians.indexOf(key) + 1;
  const isLate = state.phase === "closed" && state.tally?.quorum !== undefined && !state.attested.has(guardian);
  return isLate || awaitedGuardians(state, now.toISOString()).includes(guardian);
}

/** Each visit on the board spares the team's next election a roll call. */
function isPresenceDue({ presences, phase, stop }: ElectionState, guardian: number, now: Date): boolean {
  const latest = presences.get(guardian);
  const isTaken = phase === "setup" || phase === "closed" || (phase === "open" && !stop);
  return isTaken && latest !== undefined && now.getTime() - Date.parse(latest) >= PRESENCE_EVERY_MS;
}

const sharesFor = ({ setup, guardians, shares }: ElectionState, guardian: number): SharesRequest["shares"] =>
  guardians.map((_, i) => {
    const sealed = shares.get(i + 1)?.get(guardian);
    return sealed ? { alpha: setup.group.encode(sealed.alpha), masked: sealed.masked } : null;
  });

/** The guardian has attested, and it is its turn. So either a chain lacks it, or a quorum has attested and shuffled. */
async function prepareCountRequest(board: Board, { state: count }: Count, guardian: number): Promise<CountRequest> {
  const { election } = count;
  const chain = nextChainFor(count, guardian);
  if (chain) {
    const { kind, basis, disclosure } = chain;
    const rows = chain.rows ?? (await readFirstRows(board, election, chain));
    return { kind, basis, contest: disclosure.contest.id, rows: rows.map((row) => writeRow(election, row)) };
  }
  const all = await readRowsToDecrypt(board, count);
  const from = rowsDecryptedBy(count, guardian);
  const widest = Math.max(...count.sections.map(({ width }) => width));
  const rows = all
    .slice(from, from + rowsPerMessage(election, widest))
    .map(({ alpha, betas }) => ({ alpha: election.group.encode(alpha), width: betas.length }));
  const shares = sharesFor(board.state, guardian);
  return { kind: "decryption", basis: decryptionBasisOf(count), from, total: all.length, rows, shares };
}

/** What the guardian with this signing key sends next, or undefined while it waits for others. */
export async function prepareRequest(board: Board, key: string, now: Date): Promise<KeyRequest | undefined> {
  const { state } = board;
  const { tally } = state;
  const guardian = state.guardians.indexOf(key) + 1;
  const time = now.toISOString();
  if (isPresenceDue(state, guardian, now)) return { kind: "presence", time };
  if (!hasTurn(state, key, now)) return undefined;
  if (!state.guardianKeys.has(guardian)) return { kind: "guardian-key" };
  if (!state.shares.has(guardian)) return { kind: "guardian-shares" };
  if (!state.confirmed.has(guardian))
    return { kind: "guardian-confirmation", time, shares: sharesFor(state, guardian) };
  if (!state.attested.has(guardian)) return { kind: "attestation", turnout: state.turnout };
  return tally instanceof Count
    ? prepareCountRequest(board, tally, guardian)
    : prepareRoundRequest(board, guardian, sharesFor(state, guardian));
}
