/** The sealed finalisation codes, which the box keeps off the board and releases one by one. */
import {
  demand,
  depositHash,
  isSigned,
  MAX_ROLL_CHANGES,
  type Board,
  type Deposit,
  type VoterStatus,
} from "@ostrakon/protocol";
import type { Store } from "./storage/store.js";

/** Resolves to how many there were. */
export async function acceptDeposit(
  store: Store,
  { state: { setup } }: Board,
  { codes, signature }: Deposit,
): Promise<number> {
  demand(codes.length <= MAX_ROLL_CHANGES, "malformed", `A deposit has at most ${MAX_ROLL_CHANGES} codes.`);
  const signed = isSigned(setup.manifest.keys.office, depositHash(setup, codes), signature);
  demand(signed, "bad-signature", "The deposit does not have the office's signature.");
  demand(
    await store.deposit(setup.manifest.id, codes),
    "duplicate",
    "A voter has another sheet already. A new sheet needs a new voting code.",
  );
  return codes.length;
}

/** For each board, the number of the office's message at which no code was missing. Codes are never taken away. */
const completeAt = new WeakMap<Board, number>();

/** A record has no sealed codes, so a box that got its board back from one lacks those of later voters. */
export async function missingFinalisationCodes(store: Store, board: Board): Promise<number> {
  const { setup, officeMessages, voters } = board.state;
  if (!setup.manifest.codeService || completeAt.get(board) === officeMessages) return 0;
  const stored = await store.finalisationCredentials(setup.manifest.id);
  const missing = voters.filter(({ credential }) => !stored.has(credential)).length;
  if (missing === 0) completeAt.set(board, officeMessages);
  return missing;
}

/** The finalisation code is in it only once the confirmation is on the board. That is what seeing it tells a voter. */
export async function voterStatus(
  store: Store,
  { state }: Board,
  credential: string,
): Promise<VoterStatus | undefined> {
  const voter = state.voterWith(credential);
  if (!voter) return undefined;
  const { group, weight, ballot, sheet } = voter;
  const position = ballot?.confirmedAt;
  const confirmed =
    position === undefined
      ? undefined
      : { position, finalisation: await store.sealedFinalisation(state.setup.manifest.id, credential) };
  return {
    group,
    weight,
    tracker: ballot?.tracker ?? null,
    position: ballot?.position,
    confirmationKey: sheet?.confirmationKey,
    confirmed,
  };
}
