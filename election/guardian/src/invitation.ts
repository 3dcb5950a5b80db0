/** The election that the officer's link invites a guardian to. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { findLink, parseManifest, setUp, type Manifest, type Status } from "@ostrakon/protocol";
import type { BoxPort, Transport } from "@ostrakon/transport";
import { check, GuardianError, type Fact, type Notice } from "./messages.js";

/** An election whose manifest is the one that the link names. */
export interface Invitation {
  readonly box: string;
  readonly election: string;
  readonly manifestHash: string;
  readonly manifest: Manifest;
  /** The guardians are chosen, so a new key comes too late. */
  readonly appointed: boolean;
  readonly facts: readonly Fact[];
  readonly warnings: readonly Notice[];
}

export async function fetchStatus(box: BoxPort, election: string): Promise<Status> {
  const status = await box.status(election);
  if (!status) throw new GuardianError({ code: "no-such-election", params: {} });
  return status;
}

function factsOf(manifest: Manifest): Fact[] {
  const { title, contests, languages, timezone: timeZone, guardians, contact, trial } = manifest;
  const facts: Fact[] = [
    { code: "election", params: { title: title[languages[0]], trial } },
    { code: "questions", params: { titles: contests.map((contest) => contest.title[languages[0]]).join(" · ") } },
    { code: "opens", params: { time: { instant: manifest.opens, timeZone } } },
    { code: "closes", params: { time: { instant: manifest.closes, timeZone } } },
    { code: "guardians", params: guardians },
  ];
  return contact ? [...facts, { code: "contact", params: { contact } }] : facts;
}

/** `link` may be wrapped over lines and stand among other text, as it does in mail. */
export async function fetchInvitation(link: string, transport: Pick<Transport, "box">): Promise<Invitation> {
  const parts = findLink(/https?:\/\/[^\s<>"'“”]*\w/.exec(link.replace(/\s+/g, ""))?.[0] ?? "");
  if (!parts?.electionId || !parts.manifestHash?.match(/^[0-9a-f]{64}$/))
    throw new GuardianError({ code: "not-a-link", params: {} });
  const { boxUrl: box, electionId: election, manifestHash } = parts;
  const status = await fetchStatus(transport.box(box), election);
  const manifest = parseManifest(status.manifest);
  check(bytesToHex(setUp(manifest).HB) === manifestHash, "another-manifest");
  const { count, quorum } = manifest.guardians;
  const warnings: Notice[] = quorum === count ? [{ code: "every-guardian-needed", params: {} }] : [];
  const appointed = status.guardians.length > 0;
  return { box, election, manifestHash, manifest, appointed, facts: factsOf(manifest), warnings };
}

/** What to do without a key file or its password. Without an invitation, this is what holds in any election. */
export function lostKeyAdvice(invitation?: Invitation): Notice[] {
  const tellOfficer: Notice = { code: "lost-key", params: {} };
  if (!invitation) return [tellOfficer];
  if (!invitation.appointed) return [{ code: "lost-key-can-be-replaced", params: {} }];
  const { guardians } = invitation.manifest;
  return guardians.quorum < guardians.count
    ? [tellOfficer, { code: "lost-key-can-be-spared", params: guardians }]
    : [tellOfficer, { code: "lost-key-ends-election", params: {} }];
}
