import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { groups, hashTranscript, type Group, type Point } from "@ostrakon/crypto-lib";
import { canonicalJson } from "./encoding/canonical.js";
import { baseHash, extendedHash, parameterHash } from "./hashes.js";
import type { Manifest } from "./manifest/manifest.js";

/** A member of an election's group. Only the group's own functions look inside it. */
export type Element = bigint | Point;

/** An election before its key ceremony. */
export interface Setup {
  readonly manifest: Manifest;
  readonly group: Group<Element>;
  readonly HP: Uint8Array;
  readonly HB: Uint8Array;
  /** What every author's signature covers. A draft does not change it. */
  readonly HS: Uint8Array;
  /** What the guardians' keys are made for: their team, or in format 1 the manifest. */
  readonly HT: Uint8Array;
}

/** An election with its keys. */
export interface Election extends Setup {
  /** All that the guardians share. The scheme may use only the first ones. */
  readonly keys: readonly Element[];
  readonly HE: Uint8Array;
}

export function setUp(manifest: Manifest): Setup {
  const group: Group<Element> = groups[manifest.group];
  const HP = parameterHash(group, manifest.guardians.count, manifest.guardians.quorum);
  const HB = baseHash(HP, utf8ToBytes(canonicalJson(manifest)));
  if (manifest.format === 1) return { manifest, group, HP, HB, HS: HB, HT: HB };
  const { id, keys, team } = manifest;
  const HS = hashTranscript(["ostrakon board 2", id, keys.office, keys.box]);
  const HT = hashTranscript(["ostrakon team 2", HP, team.office, team.keys, team.expires]);
  return { manifest, group, HP, HB, HS, HT };
}

/** Whether two manifests are one, or drafts of one election. */
export const isSameElection = (a: Manifest, b: Manifest): boolean =>
  bytesToHex(setUp(a).HS) === bytesToHex(setUp(b).HS);

export const withKeys = (setup: Setup, keys: readonly Element[]): Election => ({
  ...setup,
  keys,
  HE: extendedHash(setup.HB, setup.group, keys),
});

/** Covers the manifest and the keys. Voting links carry it, so that the box cannot swap either. */
export const fingerprintOf = ({ HE }: Election): string => bytesToHex(HE);
