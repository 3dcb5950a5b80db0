/** The link that opens a challenged ballot (docs/ballot-check.md, "The link"). No refusal quotes any of it. */
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { hashTranscript, isHex, range } from "@ostrakon/crypto-lib";
import type { Opening } from "../ballot.js";
import { answerOf, type Choices } from "../choices.js";
import { selectedIn, type Answer } from "../contests/answer.js";
import { contestKindOf, isPlain, markCountOf } from "../contests/contest-kinds.js";
import { fingerprintOf, type Election } from "../election.js";
import { optionCount } from "../manifest/limits.js";
import { contestsOf, type Contest, type Manifest } from "../manifest/manifest.js";
import { demand } from "../refusal.js";
import { checkLink, readLink } from "../links.js";
import { BALLOT_NONCE_BYTES } from "../schemes/scheme.js";

const VERSION = 1;
const SALT_BYTES = 32;
const CHECKSUM_BYTES = 4;
/** Far above the longest ballot's, and about what a QR code can hold. */
const MAX_LINK_LENGTH = 3000;

/** The contents of an undamaged link. `parseOpening` reads its group and marks with the help of the manifest. */
export interface Challenge extends Omit<Opening, "voterGroup" | "choices"> {
  readonly boxUrl: string;
  readonly electionId: string;
  readonly fingerprint: string;
  readonly groupIndex: number;
  /**
   * A bit for each option of the manifest, and then the marks of each part of this ballot. So the link's length says nothing
   * about the choices.
   */
  readonly marks: Uint8Array;
}

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const fromBase64Url = (text: string): Uint8Array | undefined =>
  /^[\w-]+$/.test(text) && text.length % 4 !== 1
    ? Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0))
    : undefined;

/** Without a checksum, a slip in copying would give another tracker, and look like a booth that cheats. */
const withChecksum = (electionId: string, fingerprint: string, body: Uint8Array): string =>
  toBase64Url(
    concatBytes(
      body,
      hashTranscript(["ostrakon challenge 1", electionId, fingerprint, body]).subarray(0, CHECKSUM_BYTES),
    ),
  );

const partsOf = (manifest: Manifest, voterGroup: string): Contest[] =>
  contestsOf(manifest, voterGroup).filter((contest) => !isPlain(contest));

export function challengeLink(boxUrl: string, election: Election, opening: Opening): string {
  const { id, contests, voterGroups } = election.manifest;
  const chosen = new Map(Object.entries(opening.choices));
  const bits = contests.flatMap((contest) =>
    contest.options.map((option) => isPlain(contest) && selectedIn(chosen.get(contest.id) ?? []).includes(option.id)),
  );
  const parts = partsOf(election.manifest, opening.voterGroup).map((contest) =>
    Uint8Array.from(contestKindOf(contest).encode(contest, chosen.get(contest.id) ?? [])),
  );
  const marks = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((bit, i) => (marks[i >> 3] |= bit ? 0x80 >> (i & 7) : 0));
  const groupIndex = voterGroups.findIndex((group) => group.id === opening.voterGroup);
  const credential = hexToBytes(opening.credential);
  const head = Uint8Array.of(VERSION, groupIndex >> 8, groupIndex, credential.length);
  const body = concatBytes(head, credential, hexToBytes(opening.salt), opening.ballotNonce, marks, ...parts);
  const fingerprint = fingerprintOf(election);
  return checkLink(boxUrl, id, fingerprint, withChecksum(id, fingerprint, body));
}

/** Refuses a link that is damaged, without asking any server. */
export function readChallenge(link: string): Challenge {
  demand(link.length <= MAX_LINK_LENGTH, "malformed", "The link is far longer than one for checking a ballot.");
  const { boxUrl, electionId, fingerprint = "", ballot } = readLink(link);
  demand(
    /^https?:/.test(boxUrl) && isHex(electionId, 16) && ballot !== undefined,
    "malformed",
    "The link holds no ballot to check. Copy the whole link from under the booth's QR code.",
  );
  const body = fromBase64Url(ballot)?.subarray(0, -CHECKSUM_BYTES);
  const damaged = "The link is damaged or cut off. Copy the whole link from under the booth's QR code.";
  demand(
    body && isHex(fingerprint, 32) && withChecksum(electionId, fingerprint, body) === ballot,
    "malformed",
    damaged,
  );

  let at = 0;
  const take = (count: number): Uint8Array => {
    demand(at + count <= body.length, "malformed", damaged);
    return body.slice(at, (at += count));
  };
  demand(take(1)[0] === VERSION, "unknown-format", "The link was made by another version of Ostrakon.");
  const [high, low, credentialBytes] = take(3);
  const [credential, salt] = [credentialBytes, SALT_BYTES].map((count) => bytesToHex(take(count)));
  const ballotNonce = take(BALLOT_NONCE_BYTES);
  const groupIndex = (high << 8) | low;
  return { boxUrl, electionId, fingerprint, groupIndex, credential, salt, ballotNonce, marks: body.slice(at) };
}

/** Plain contests' choices are not yet checked against their rules, and one without a choice is left out. */
export function parseOpening(
  manifest: Manifest,
  { groupIndex, marks, credential, salt, ballotNonce }: Challenge,
): Opening {
  const group = manifest.voterGroups.at(groupIndex);
  demand(group, "malformed", "The election has no such voter group.");
  const count = optionCount(manifest);
  const bytes = Math.ceil(count / 8);
  const bits = range(8 * bytes).map((i) => (marks[i >> 3] & (0x80 >> (i & 7))) !== 0);
  const misfit = "The choices do not fit the election's options.";
  demand(marks.length >= bytes && !bits.includes(true, count), "malformed", misfit);
  const chosen = manifest.contests.flatMap((contest): [string, Answer][] => {
    const own = bits.splice(0, contest.options.length);
    const ids = contest.options.filter((_, j) => own[j]).map((option) => option.id);
    demand(isPlain(contest) || ids.length === 0, "malformed", misfit);
    return ids.length > 0 ? [[contest.id, ids]] : [];
  });
  const rest = [...marks.subarray(bytes)];
  for (const contest of partsOf(manifest, group.id)) {
    const answer = answerOf(contest, rest.splice(0, markCountOf(contest)));
    demand(answer, "malformed", misfit);
    chosen.push([contest.id, answer]);
  }
  demand(rest.length === 0, "malformed", misfit);
  const choices: Choices = Object.fromEntries(chosen);
  return { credential, salt, voterGroup: group.id, ballotNonce, choices };
}
