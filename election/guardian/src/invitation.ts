/** The election that the officer's link invites a guardian to. */
import { findLink, parseManifest, setUp, teamHashOf, type Manifest, type Status } from "@ostrakon/protocol";
import type { BoxPort, Transport } from "@ostrakon/transport";
import { check, GuardianError, type Fact, type Notice } from "./messages.js";

/** An election whose team is the one that the link names. In format 1, the link names the whole manifest. */
export interface Invitation {
  readonly box: string;
  readonly election: string;
  readonly teamHash: string;
  readonly manifest: Manifest;
  /** The guardians are fixed, so a new key comes too late. */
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
    { code: "opens", params: { time: { instant: manifest.opens, timeZone }, onCue: "onCue" in manifest } },
    { code: "closes", params: { time: { instant: manifest.closes, timeZone } } },
    { code: "guardians", params: guardians },
  ];
  if (manifest.format !== 1)
    facts.push({ code: "term", params: { time: { instant: manifest.team.expires, timeZone } } });
  return contact ? [...facts, { code: "contact", params: { contact } }] : facts;
}

/** `link` may be wrapped over lines and stand among other text, as it does in mail. */
export async function fetchInvitation(link: string, transport: Pick<Transport, "box">): Promise<Invitation> {
  const parts = findLink(/https?:\/\/[^\s<>"'“”]*\w/.exec(link.replace(/\s+/g, ""))?.[0] ?? "");
  if (!parts?.electionId || !parts.teamHash?.match(/^[0-9a-f]{64}$/))
    throw new GuardianError({ code: "not-a-link", params: {} });
  return fetchInvitationTo({ box: parts.boxUrl, election: parts.electionId, teamHash: parts.teamHash }, transport);
}

/** The same from a link's parts, which a key file has too. */
export async function fetchInvitationTo(
  { box, election, teamHash }: Pick<Invitation, "box" | "election" | "teamHash">,
  transport: Pick<Transport, "box">,
): Promise<Invitation> {
  const status = await fetchStatus(transport.box(box), election);
  const manifest = parseManifest(status.manifest);
  check(manifest.id === election, "another-manifest");
  check(teamHashOf(setUp(manifest)) === teamHash, manifest.format === 1 ? "another-manifest" : "another-team");
  const { count, quorum } = manifest.guardians;
  const warnings: Notice[] = quorum === count ? [{ code: "every-guardian-needed", params: {} }] : [];
  const appointed = status.guardiansFixed ?? status.guardians.length > 0;
  return { box, election, teamHash, manifest, appointed, facts: factsOf(manifest), warnings };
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
