/** From the officer's link to a guardian's own key. */
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { timeInWords } from "@ostrakon/intl";
import type { Random } from "@ostrakon/prng";
import { demand, findLink, guardianName, inspect, parseManifest, setUp, signingKeyFrom } from "@ostrakon/protocol";
import type { Manifest, PageLink, Setup, SigningKey, Status } from "@ostrakon/protocol";
import { UnavailableError, type BoxPort } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { writeGuardianCard } from "./card.js";
import { GuardianInputError } from "./input-error.js";

/** All that a key file holds. None of it ever changes. */
export interface Identity {
  readonly name: string;
  readonly box: string;
  readonly election: string;
  /** HB. */
  readonly manifestHash: string;
  /** In hex. Every secret but the nonces follows from it. */
  readonly seed: string;
}

/** An election whose manifest is the one that the link names. */
export interface Invitation extends Omit<Identity, "name" | "seed"> {
  readonly manifest: Manifest;
  /** What to show of it. */
  readonly facts: readonly (readonly [string, string])[];
  /** The guardians are chosen, so a new key comes too late. */
  readonly appointed: boolean;
  readonly warnings: readonly string[];
}

export const keyFor = ({ seed }: Identity, purpose: "signing" | "notes"): Uint8Array =>
  hkdf(sha256, hexToBytes(seed), undefined, utf8ToBytes(`ostrakon guardian ${purpose} 1`), 32);

export const signingKeyOf = (identity: Identity): SigningKey => signingKeyFrom(keyFor(identity, "signing"));

export const cardOf = (identity: Identity): string =>
  writeGuardianCard({ name: identity.name, key: signingKeyOf(identity).public }, identity.election);

export function demandManifest({ HB }: Setup, manifestHash: string): void {
  const same = bytesToHex(HB) === manifestHash;
  demand(same, "mismatch", "The ballot box serves another election than the one in the officer's link.");
}

export async function demandStatus(box: BoxPort, election: string): Promise<Status> {
  const status = await box.status(election);
  if (status) return status;
  throw new UnavailableError(
    "The ballot box has no such election. Ask the officer for its address. If the box has lost the election, a guardian's copy of the board brings it back.",
  );
}

function partsOf(link: string): PageLink & { manifestHash: string } {
  const address = /https?:\/\/[^\s<>"'“”]*\w/.exec(link.replace(/\s+/g, ""))?.[0] ?? "";
  const parts = findLink(address);
  if (parts?.electionId && parts.manifestHash?.match(/^[0-9a-f]{64}$/)) {
    return { ...parts, manifestHash: parts.manifestHash };
  }
  throw new GuardianInputError(
    "link",
    'This is not a guardian\'s link, or it is cut off. The whole link ends in "#manifest=" and 64 letters and digits.',
  );
}

export async function invitationIn(link: string, fetcher: typeof fetch): Promise<Invitation> {
  const { boxUrl: box, electionId: election, manifestHash } = partsOf(link);
  const status = await demandStatus(new BoxClient(box, fetcher), election);
  const manifest = parseManifest(status.manifest);
  demandManifest(setUp(manifest), manifestHash);
  const { title, contests, languages, timezone, guardians, contact, trial } = manifest;
  const facts: [string, string][] = [
    ["Election", title[languages[0]] + (trial ? " (a trial, not a real election)" : "")],
    ["Questions", contests.map((contest) => contest.title[languages[0]]).join(" · ")],
    ["Opens", timeInWords(manifest.opens, timezone)],
    ["Closes", timeInWords(manifest.closes, timezone)],
    ["Guardians", `${guardians.count}, of whom ${guardians.quorum} must take part in decrypting`],
  ];
  if (contact) facts.push(["Contact", contact]);
  const warnings =
    guardians.quorum === guardians.count
      ? ["Every guardian is needed. If one key file or password is lost, the votes can never be counted."]
      : [];
  return { box, election, manifestHash, manifest, facts, warnings, appointed: status.guardians.length > 0 };
}

export function newIdentity(random: Random, invitation: Invitation, typedName: string): Identity {
  const { box, election, manifestHash, appointed } = invitation;
  if (appointed) {
    throw new GuardianInputError(
      "link",
      "This election's guardians have been appointed already. If you are one, attend with the key file that you made.",
    );
  }
  const name = inspect(guardianName, typedName.normalize().replace(/\s+/g, " ").trim());
  if ("flaws" in name) throw new GuardianInputError("name", "Give your name, in up to 100 characters.");
  return { name: name.value, box, election, manifestHash, seed: bytesToHex(random.bytes(32)) };
}
