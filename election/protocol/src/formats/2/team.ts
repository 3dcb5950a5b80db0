/** A team of guardians makes its keys once, for any number of elections (docs/protocol.md, "Teams"). */
import { bytesToHex } from "@noble/hashes/utils.js";
import { hashTranscript } from "@ostrakon/crypto-lib";
import { setUp, type Setup } from "../../election.js";
import type { Manifest2 } from "../../manifest/manifest.js";
import type { Message } from "../../message.js";
import { isSigned, sign, type SigningKey } from "../../signatures.js";
import { parseManifest } from "../manifests.js";

/** What the guardians' link and their key files pin: the team, or in format 1 the manifest. */
export const teamHashOf = ({ HT }: Setup): string => bytesToHex(HT);

/** What a guardian's card is made for: the team, or in format 1 the election. */
export const cardScopeOf = (setup: Setup): string =>
  setup.manifest.format === 1 ? setup.manifest.id : teamHashOf(setup);

const consentHash = ({ HT, HS }: Setup): Uint8Array => hashTranscript(["ostrakon team consent 2", HT, HS]);

/** The manifest, with the signature by which the team's office takes this election on. */
export const withConsent = (manifest: Manifest2, teamKey: SigningKey): Manifest2 => ({
  ...manifest,
  team: { ...manifest.team, consent: sign(teamKey, consentHash(setUp(manifest))) },
});

/** Without this, anybody with a box's token could call a team's guardians to an election. */
export function hasConsent(setup: Setup): boolean {
  const { manifest } = setup;
  return manifest.format === 1 || isSigned(manifest.team.office, consentHash(setup), manifest.team.consent);
}

/** The hash of the team that a `manifest` or a `draft` names. Undefined for any other message. */
export function teamNamedBy({ kind, body }: Message): string | undefined {
  if (kind !== "manifest" && kind !== "draft") return undefined;
  const manifest = parseManifest(kind === "draft" ? (body as { manifest: unknown }).manifest : body);
  return manifest.format === 1 ? undefined : teamHashOf(setUp(manifest));
}
