/** What the tally needs of the contests that are shuffled. Each has a row of its own on a ballot. */
import type { Answer } from "../contests/answer.js";
import { contestKindOf, isPlain } from "../contests/contest-kinds.js";
import { isShuffled } from "../contests/tallies.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { partLayoutOf } from "../parts/layout.js";
import { byPlaintext, decodeChoices, fillSlots, rowLayoutOf, type Encoded } from "./mixed/layout.js";
import { traitsOf } from "./traits.js";

type Schemed = Encoded & Pick<Manifest, "scheme">;

/** No sum is encrypted under the second key, but ElectionGuard's hashes cover it. */
const KEYS_FOR_SUMS = 2;

/** How many betas the contest's row has. Beta j is under the election's key j. */
export const rowWidthOf = (manifest: Schemed, contest: Contest): number =>
  isPlain(contest) ? rowLayoutOf(manifest, contest).plaintexts : Math.max(...partLayoutOf(manifest, contest).widths);

/** The manifest's group must be one that can hold its rows. */
export const keysNeededBy = (manifest: Schemed): number =>
  Math.max(
    traitsOf(manifest).tally === "sums" ? KEYS_FOR_SUMS : 1,
    ...manifest.contests.map((contest) => (isShuffled(manifest, contest) ? rowWidthOf(manifest, contest) : 1)),
  );

/** For each contest of a verified ballot that has only rows, its alpha and its betas in hex. */
export const votesIn = (content: unknown): string[][] =>
  (content as { rows: { vote: string[] }[] }).rows.map(({ vote }) => vote);

/** The answer in a plain contest's decrypted row, or undefined if the row is no valid vote. */
export function decodeRow(manifest: Schemed, contest: Contest, plaintexts: readonly bigint[]): Answer | undefined {
  const layout = rowLayoutOf(manifest, contest);
  const answer = plaintexts.length === layout.plaintexts ? decodeChoices(layout, plaintexts)?.[contest.id] : undefined;
  // The code service cannot see which fillers stand where. If that mattered, a device could void a vote whose codes are right.
  if (!answer || traitsOf(manifest).hasReturnCodes) return answer;
  // Decrypted rows are public, so a second encoding would let a voter mark a vote that counts.
  const encoded = byPlaintext(layout, fillSlots(layout, [contestKindOf(contest).encode(contest, answer)]));
  return encoded.every((plaintext, j) => plaintext === plaintexts[j]) ? answer : undefined;
}
