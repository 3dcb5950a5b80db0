/** What the tally needs from the schemes that shuffle. Each contest has a row of its own on a ballot. */
import type { Answer } from "../contests/answer.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { byPlaintext, decodeChoices, fillSlots, rowLayoutOf, rowLayoutsOf, type Encoded } from "./mixed/layout.js";
import { traitsOf } from "./traits.js";

type Schemed = Encoded & Pick<Manifest, "scheme">;

/** No sum is encrypted under the second key, but ElectionGuard's hashes cover it. */
const KEYS_FOR_SUMS = 2;

/** How many betas the contest's row has. Beta j is under the election's key j. */
export const rowWidthOf = (manifest: Encoded, contest: Contest): number => rowLayoutOf(manifest, contest).plaintexts;

/** Under a scheme that shuffles, the manifest's group must be a safe-prime one. */
export const keysNeededBy = (manifest: Schemed): number =>
  traitsOf(manifest).tally === "sums"
    ? KEYS_FOR_SUMS
    : Math.max(...rowLayoutsOf(manifest).map(({ plaintexts }) => plaintexts));

/** For each contest of a ballot that has been verified, its alpha and its betas in hex. */
export const votesIn = (content: unknown): string[][] =>
  (content as { rows: { vote: string[] }[] }).rows.map(({ vote }) => vote);

/** The answer in a decrypted row, or undefined if the row is no valid vote. */
export function decodeRow(manifest: Schemed, contest: Contest, plaintexts: readonly bigint[]): Answer | undefined {
  const layout = rowLayoutOf(manifest, contest);
  const answer = plaintexts.length === layout.plaintexts ? decodeChoices(layout, plaintexts)?.[contest.id] : undefined;
  // The code service cannot see which fillers stand where. If that mattered, a device could void a vote whose codes are right.
  if (!answer || traitsOf(manifest).hasReturnCodes) return answer;
  // Decrypted rows are public, so a second encoding would let a voter mark a vote that counts.
  const encoded = byPlaintext(layout, fillSlots(layout, [contestKindOf(contest).encode(contest, answer)]));
  return encoded.every((plaintext, j) => plaintext === plaintexts[j]) ? answer : undefined;
}
