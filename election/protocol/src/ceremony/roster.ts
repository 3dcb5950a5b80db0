/** What a guardian's signature on a message of the ceremony covers. */
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { Setup } from "../election.js";
import type { MessageKind } from "../message.js";

const CEREMONY_KINDS: readonly MessageKind[] = ["guardian-key", "guardian-shares", "guardian-confirmation", "presence"];

export const isCeremonyMessage = (kind: MessageKind): boolean => CEREMONY_KINDS.includes(kind);

interface Roster {
  readonly guardians: readonly string[];
  readonly guardianNames: readonly string[];
}

/** A team's ceremony is signed for the team and its guardians, so that it can be copied to each of its elections. */
export const signingBaseOf = (setup: Setup, roster: Roster, kind: MessageKind): Pick<Setup, "HS"> =>
  setup.manifest.format === 1 || !isCeremonyMessage(kind)
    ? setup
    : { HS: hashTranscript(["ostrakon team roster 2", setup.HT, roster.guardians, roster.guardianNames]) };
