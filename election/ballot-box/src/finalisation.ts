/** The box's sealed halves of the finalisation codes, which it keeps off the board and releases one by one. */
import { demand, isSigned, MAX_ROLL_CHANGES, traitsOf, type Board, type VoterStatus } from "@ostrakon/protocol";
import { depositHash, type Deposit } from "@ostrakon/protocol/return-codes";
import type { Store } from "./storage/store.js";

/** Anybody may ask for a count, which reads every code. So a count is reused for this many times as long as it took. */
const COUNT_REST_FACTOR = 50;
const latestCounts = new WeakMap<Board, { readonly missing: Promise<number>; until: number }>();

/** Stores the codes that the office has signed, and resolves to their number. */
export async function acceptDeposit(store: Store, board: Board, { codes, signature }: Deposit): Promise<number> {
  const { setup } = board.state;
  demand(codes.length <= MAX_ROLL_CHANGES, "malformed", `A deposit has at most ${MAX_ROLL_CHANGES} codes.`);
  const signed = isSigned(setup.manifest.keys.office, depositHash(setup, codes), signature);
  demand(signed, "bad-signature", "The deposit does not have the office's signature.");
  demand(
    await store.deposit(setup.manifest.id, codes),
    "duplicate",
    "A voter has another sheet already. A new sheet needs a new voting code.",
  );
  latestCounts.delete(board);
  return codes.length;
}

async function countVotersWithoutCode(store: Store, { state }: Board): Promise<number> {
  let withCode = 0;
  for await (const credentials of store.depositedCredentials(state.setup.manifest.id))
    withCode += credentials.filter((credential) => state.voterWith(credential)).length;
  // A voter who is removed during the count may have been counted already.
  return Math.max(0, state.eligibleCount - withCode);
}

/** A record holds no sealed codes, so a box that was restored from one lacks those of voters added since its backup. */
export function countMissingCodes(store: Store, board: Board): Promise<number> {
  const { state } = board;
  const { setup, phase, stop } = state;
  // Once the voting has ended, the office may have erased the seed that it would make them from.
  const isNeeded = (phase === "setup" || phase === "open") && !stop;
  if (!traitsOf(setup.manifest).hasReturnCodes || !isNeeded) return Promise.resolve(0);
  const latest = latestCounts.get(board);
  if (latest && performance.now() < latest.until) return latest.missing;
  const start = performance.now();
  const missing = countVotersWithoutCode(store, board).finally(
    () => (count.until = start + COUNT_REST_FACTOR * (performance.now() - start)),
  );
  const count = { missing, until: Infinity };
  latestCounts.set(board, count);
  return missing;
}

/** The finalisation code tells a voter that the confirmation is on the board, so it is withheld until then. */
export async function readVoterStatus(
  store: Store,
  { state }: Board,
  credential: string,
): Promise<VoterStatus | undefined> {
  const voter = state.voterWith(credential);
  if (!voter) return undefined;
  const { group, weight, ballot, sheet, annulled } = voter;
  const position = ballot?.confirmedAt;
  const confirmed =
    position === undefined
      ? undefined
      : { position, finalisation: await store.readFinalisationCode(state.setup.manifest.id, credential) };
  return {
    group,
    weight,
    tracker: ballot?.tracker ?? null,
    position: ballot?.position,
    annulled,
    confirmationKey: sheet?.confirmationKey,
    confirmed,
  };
}
