/** Asks the box what it holds of one voter. */
import { isReceiptFor, receiptOf, traitsOf } from "@ostrakon/protocol";
import type { BallotPlaces, Manifest, Receipt, VoterStatus } from "@ostrakon/protocol";
import { UnavailableError, type BoxPort } from "@ostrakon/transport";
import type { Attempt, Overview, StoredBallot, VoteQuery, VoteReport } from "./api.js";

/** One election's board, as the box gives it out. */
export interface BoardReader {
  voter(credential: string): Promise<VoterStatus | undefined>;
  ballot(tracker: string): Promise<BallotPlaces | undefined>;
  /** The entry at `position`, which the box has signed as one of this kind for this ballot. */
  entry(position: number, kind: Receipt["kind"], tracker: string): Promise<{ receipt: Receipt; body: unknown }>;
}

export const boardReaderOf = (box: BoxPort, { id, keys }: Manifest): BoardReader => ({
  voter: (credential) => box.voter(id, credential),
  ballot: (tracker) => box.ballot(id, tracker),
  async entry(position, kind, tracker) {
    const entry = await box.entry(id, position);
    const receipt = entry && receiptOf(entry);
    if (!entry || receipt?.kind !== kind || receipt.tracker !== tracker || !isReceiptFor(keys.box, receipt, entry)) {
      throw new UnavailableError("The ballot box's entry is not valid.");
    }
    return { receipt, body: entry.body };
  },
});

/** Fetch `overview` before this call. A report is final only if it was read after voting had ended. */
export async function fetchReport(
  board: BoardReader,
  overview: Overview,
  { voter, trackers }: VoteQuery,
): Promise<Attempt<VoteReport & { readonly group: string }>> {
  const status = await board.voter(voter);
  if (!status) return { problem: "unknown-credential" };
  const { group, tracker, position = 0, confirmed } = status;
  if (tracker === null) return { overview, group };

  const { receipt, body } = await board.entry(position, "ballot", tracker);
  const confirmation = confirmed && (await board.entry(confirmed.position, "confirmation", tracker));
  const last: StoredBallot = {
    ballot: receipt,
    replacesEarlier: (body as { replaces?: unknown }).replaces !== null,
    counted: traitsOf(overview.manifest).hasReturnCodes ? confirmation?.receipt : receipt,
  };
  if (trackers.includes(tracker)) return { overview, group, last, own: tracker };

  let [own, ownPosition] = [undefined as string | undefined, -1];
  for (const each of new Set(trackers)) {
    const at = (await board.ballot(each))?.position ?? -1;
    // A ballot that was stored during this look-up is left for the next look-up.
    if (at > ownPosition && at < position) [own, ownPosition] = [each, at];
  }
  return { overview, group, last, own };
}
