import { hasConsent, setUp, teamHashOf, type Setup } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { ceremonyDigest, UntrustedElements, type GuardianKey } from "@ostrakon/protocol/threshold";
import type { BoardSummary, GuardianProfile, Promises } from "../key-holder.js";
import { check } from "../messages.js";

/** A board that breaks none of the holder's promises. */
export interface AcceptedBoard {
  readonly setup: Setup;
  readonly keys: readonly GuardianKey[] | undefined;
  /** The earlier promises, and those that follow from this board. */
  readonly promises: Promises;
}

function rosterDigest({ teamHash }: GuardianProfile, { manifest, guardians, names }: BoardSummary): string | undefined {
  if (guardians.length === 0) return undefined;
  return digestOf(manifest.format === 1 ? [teamHash, guardians] : [teamHash, guardians, names]);
}

/**
 * The holder works the digests out itself, so that no request can name one set of keys and carry another. Until it
 * `isDealing`, the office may still appoint others.
 */
export function acceptBoard(
  profile: GuardianProfile,
  promised: Promises,
  board: BoardSummary,
  isDealing = false,
): AcceptedBoard {
  const { manifest, guardians, closedBoard } = board;
  const setup = setUp(manifest);
  check(manifest.id === profile.election && hasConsent(setup), "another-manifest");
  check(teamHashOf(setup) === profile.teamHash, manifest.format === 1 ? "another-manifest" : "another-team");

  // A team's later election has no guardians until its office has copied the ceremony.
  const election = rosterDigest(profile, board) ?? (manifest.format === 1 ? undefined : promised.election);
  check((promised.election ?? election) === election, "guardians-changed");
  check(guardians.length === 0 || guardians.includes(profile.key), "not-appointed");

  // A box that could get shares of one polynomial for two sets of keys could collect a quorum of them.
  // While a key is missing, as after the box was restored, all that a guardian can do is to publish its own again.
  const { element } = new UntrustedElements(setup.group, "A guardian's key");
  const keys = board.keys?.map(({ commitments, kappa }) => ({
    commitments: commitments.map((own) => own.map(element)),
    kappa: element(kappa),
  }));
  const ceremony = keys ? ceremonyDigest(setup, keys, guardians) : promised.ceremony;
  check((promised.ceremony ?? ceremony) === ceremony, "keys-changed");

  // The counts of two different boards would differ by somebody's vote.
  check(closedBoard !== undefined || promised.closedBoard === undefined, "closed-board-lost");
  check((promised.closedBoard ?? closedBoard) === closedBoard, "closed-board-changed");
  check(!promised.isCancelled || closedBoard === undefined, "cancelled-board-closed");

  const isFixed = manifest.format === 1 || isDealing || board.hasDealt;
  const promises = {
    ...promised,
    ...(isFixed && { election, ceremony }),
    ...(board.isCancelled && { isCancelled: true }),
    ...(board.hasDealt && !promised.ceremony && { isIncomplete: true }),
  };
  return { setup, keys, promises };
}
