import { authenticateBallot, ballotShape, hashOfReceipt, isSignedByBox, receiptOf, Refusal } from "@ostrakon/protocol";
import { isSigned, messageHash } from "@ostrakon/protocol";
import type { EntryRef, MessageKind, Setup } from "@ostrakon/protocol";
import { parse } from "@ostrakon/protocol/encoding";
import type { Ledger } from "@ostrakon/protocol/verification";
import { UnavailableError } from "./failures.js";
import type { BoxPort } from "./ports.js";

const UNPROVED = "The ballot box could not back its answer with a signed entry.";

/** Looks ballots up at the box, and believes only signed entries. It cannot check that the box leaves none out. */
export function boxLedger(box: BoxPort, setup: Setup, isCancelled = false): Ledger {
  const { manifest } = setup;

  /** The entry at `position`, which must name `tracker` as its own or as the one that it replaces. */
  async function fetchProof(
    position: number,
    kind: MessageKind,
    field: "tracker" | "replaces",
    tracker: string,
  ): Promise<EntryRef & { time: string }> {
    const unproved = new UnavailableError(UNPROVED);
    const entry = await box.entry(manifest.id, position);
    if (entry?.kind !== kind || (entry.body as Record<string, unknown> | null)?.[field] !== tracker) throw unproved;
    const receipt = receiptOf(entry);
    if (!isSignedByBox(manifest.keys.box, receipt)) throw unproved;
    if (kind === "ballot") {
      try {
        parse(ballotShape, entry.body, "The ballot");
        (await authenticateBallot(setup, entry, receipt.digest))?.(entry.time);
      } catch (error) {
        throw error instanceof Refusal ? unproved : error;
      }
    }
    return { position, hash: hashOfReceipt(receipt), time: entry.time };
  }

  /** The office's deed at `position`. Only the whole board shows that it concerns this ballot. */
  async function fetchDeed(position: number): Promise<EntryRef> {
    const entry = await box.entry(manifest.id, position);
    const receipt = entry && receiptOf(entry);
    const isDeed =
      receipt &&
      isSignedByBox(manifest.keys.box, receipt) &&
      isSigned(manifest.keys.office, messageHash(setup, receipt.kind, receipt.digest), receipt.signature);
    if (!isDeed) throw new UnavailableError(UNPROVED);
    return { position, hash: hashOfReceipt(receipt) };
  }

  return {
    manifest,
    isCancelled,
    reaches: () => true,
    async trace(tracker) {
      const places = await box.ballot(manifest.id, tracker);
      if (!places) return undefined;
      const { position, confirmedAt, replacedAt, annulledAt } = places;
      const [ballot, confirmation, successor, annulment] = await Promise.all([
        fetchProof(position, "ballot", "tracker", tracker),
        confirmedAt === undefined ? undefined : fetchProof(confirmedAt, "confirmation", "tracker", tracker),
        replacedAt === undefined ? undefined : fetchProof(replacedAt, "ballot", "replaces", tracker),
        annulledAt === undefined ? undefined : fetchDeed(annulledAt),
      ]);
      return { ballot, time: ballot.time, confirmation, successor, annulment };
    },
  };
}
