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
