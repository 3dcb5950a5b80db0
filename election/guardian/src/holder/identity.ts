/** A guardian's seed, and the keys that follow from it. */
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Random } from "@ostrakon/prng";
import { DIRECTION_MARKS, guardianName, signingKeyFrom, type Manifest, type SigningKey } from "@ostrakon/protocol";
import { inspect } from "@ostrakon/protocol/encoding";
import { writeGuardianCard } from "../card.js";
import type { Invitation } from "../invitation.js";
import type { GuardianProfile } from "../key-holder.js";
import { GuardianError } from "../messages.js";

/** All that a key file holds. None of it ever changes. */
export interface Identity extends Pick<GuardianProfile, "name" | "teamHash"> {
  /** The record format of the elections that the key serves. */
  readonly format: Manifest["format"];
  /** The id of the election that the guardian was invited to. */
  readonly election: string;
  /** The ballot box's address. */
  readonly box: string;
  /** In hex. Every secret but the nonces follows from it. */
  readonly seed: string;
}

export const deriveKey = ({ seed }: Identity, purpose: "signing" | "notes"): Uint8Array =>
  hkdf(sha256, hexToBytes(seed), undefined, utf8ToBytes(`ostrakon guardian ${purpose} 1`), 32);

export const signingKeyOf = (identity: Identity): SigningKey => signingKeyFrom(deriveKey(identity, "signing"));

export const cardOf = (identity: Identity): string =>
  writeGuardianCard(
    { name: identity.name, key: signingKeyOf(identity).public },
    identity.format === 1 ? identity.election : identity.teamHash,
  );

export function createIdentity(random: Random, invitation: Invitation, typedName: string): Identity {
  const { box, election, teamHash, manifest, appointed } = invitation;
  if (appointed) throw new GuardianError({ code: "appointed-already", params: {} });
  const name = inspect(
    guardianName,
    typedName.normalize().replace(new RegExp(DIRECTION_MARKS, "g"), "").replace(/\s+/g, " ").trim(),
  );
  if (!("value" in name)) throw new GuardianError({ code: "name-unfit", params: {} });
  return { format: manifest.format, name: name.value, box, election, teamHash, seed: bytesToHex(random.bytes(32)) };
}
