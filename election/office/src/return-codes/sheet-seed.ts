/** The seed of all that is on a code sheet beside the voting code. The office needs it only until the voting has ended. */
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Random } from "@ostrakon/prng";
import type { Manifest } from "@ostrakon/protocol";

export interface Seeds {
  readonly seed: string;
  readonly sheetSeed?: string;
}

/** If it followed from the office's seed, erasing it would erase nothing. */
export const newSheetSeed = (random: Random): string => bytesToHex(random.bytes(32));

/** In format 1 the sheets follow from the office's own seed. */
export function sheetSeedOf({ manifest, seed, sheetSeed }: Seeds & { readonly manifest: Manifest }): string {
  if (manifest.format === 1) return seed;
  if (!sheetSeed) throw new Error("The office has no seed for code sheets. It is erased when the voting ends.");
  return sheetSeed;
}
