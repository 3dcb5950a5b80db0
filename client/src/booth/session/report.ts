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

/** Those of the trackers that are on the board, in its order. */
async function findBallots(
  board: BoardReader,
  trackers: readonly string[],
): Promise<(BallotPlaces & { readonly tracker: string })[]> {
  const found = [];
  for (const tracker of new Set(trackers)) {
    const places = await board.ballot(tracker);
    if (places) found.push({ ...places, tracker });
  }
  return found.sort((a, b) => a.position - b.position);
}

/** Fetch `overview` before this call. A report is final only if it was read after voting had ended. */
export async function fetchReport(
  board: BoardReader,
  overview: Overview,
  { voter, trackers, lastKnown }: VoteQuery,
): Promise<Attempt<VoteReport & { readonly group: string }>> {
  const status = await board.voter(voter);
  if (!status) {
    // A ballot outlasts a new code, unless the office annuls it. It never outlasts its voter's removal.
    const known = await findBallots(board, trackers.concat(lastKnown ?? []));
    return { problem: known.at(-1)?.annulledAt === undefined ? "unknown-credential" : "voided" };
  }
  const { group, tracker, position = 0, confirmed, annulled } = status;
  if (tracker === null) {
    if (!annulled) return { overview, group };
    const found = (await findBallots(board, [annulled, ...trackers])).map((each) => each.tracker);
    // A ballot that was stored during this look-up is left for the next look-up.
    const stored = found.slice(0, found.indexOf(annulled) + 1).filter((each) => trackers.includes(each));
    return { overview, group, annulled: { tracker: annulled, stored }, own: stored.at(-1) };
  }

  const { receipt, body } = await board.entry(position, "ballot", tracker);
  const confirmation = confirmed && (await board.entry(confirmed.position, "confirmation", tracker));
  const last: StoredBallot = {
    ballot: receipt,
    replacesEarlier: (body as { replaces?: unknown }).replaces !== null,
    counted: traitsOf(overview.manifest).hasReturnCodes ? confirmation?.receipt : receipt,
  };
  if (trackers.includes(tracker)) return { overview, group, last, own: tracker };
  const earlier = (await findBallots(board, trackers)).filter((each) => each.position < position);
  return { overview, group, last, own: earlier.at(-1)?.tracker };
}
