import { bytesToHex } from "@noble/hashes/utils.js";
import { setUp, type Setup } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { ceremonyDigest, UntrustedElements, type GuardianKey } from "@ostrakon/protocol/threshold";
import type { BoardSummary, GuardianProfile, Promises } from "../key-holder.js";
import { check } from "../messages.js";

/** A board that breaks none of the holder's promises. */
export interface AcceptedBoard {
  readonly setup: Setup;
  readonly keys: readonly GuardianKey[] | undefined;
  /** The earlier promises, and now also those about this board's guardians and keys. */
  readonly promises: Promises;
}

/** The holder works the digests out itself, so that no request can name one set of keys and carry another. */
export function acceptBoard(profile: GuardianProfile, promised: Promises, board: BoardSummary): AcceptedBoard {
  const { guardians, closedBoard } = board;
  const setup = setUp(board.manifest);
  check(bytesToHex(setup.HB) === profile.manifestHash, "another-manifest");

  const election = guardians.length > 0 ? digestOf([profile.manifestHash, guardians]) : undefined;
  check((promised.election ?? election) === election, "guardians-changed");
  check(!election || guardians.includes(profile.key), "not-appointed");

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
  return { setup, keys, promises: { election, ceremony, closedBoard: promised.closedBoard } };
}
