import { range } from "@ostrakon/crypto-lib";
import type { Setup } from "../election.js";
import { keyLabels } from "../formats/1/schemes/key-labels.js";
import type { Manifest } from "../manifest/manifest.js";

/** One for each key that the guardians share, each independently of the others. */
export const keyLabelsOf = (manifest: Manifest): readonly string[] =>
  manifest.format === 1 ? keyLabels(manifest) : range(manifest.team.keys).map((j) => `key_${j + 1}`);

/** The key of the ceremony's hashes. */
export const ceremonyKeyOf = ({ manifest, HP, HT }: Setup): Uint8Array => (manifest.format === 1 ? HP : HT);
