/** What the count takes from a ballot that has been verified. */
import { isPlain } from "../contests/contest-kinds.js";
import { tallyOf } from "../contests/tallies.js";
import { contestsOf, type Contest, type Manifest } from "../manifest/manifest.js";
import type { ContentWithParts } from "../parts/content.js";
import { partLayoutOf } from "../parts/layout.js";
import { hasParts } from "../parts/with-parts.js";
import type { Content } from "../schemes/homomorphic/content.js";

/** For each of the contest's sums, the most that one ballot adds to it. A contest whose votes are shuffled has none. */
export function cellBoundsOf(manifest: Manifest, contest: Contest): readonly number[] {
  if (!isPlain(contest)) return partLayoutOf(manifest, contest).most;
  return tallyOf(manifest, contest) === "sums" ? contest.options.map(() => 1) : [];
}

/**
 * For each contest of the voter group, its ciphertexts in hex, each alpha and then its betas. A sum takes a ciphertext's
 * first beta, and a shuffle takes the contest's last ciphertext.
 */
export function ciphertextsIn(manifest: Manifest, voterGroup: string, content: unknown): Map<Contest, string[][]> {
  const contests = contestsOf(manifest, voterGroup);
  const { plain, parts } = hasParts({ contests }) ? (content as ContentWithParts) : { plain: content, parts: [] };
  const ofPlain = (contest: Contest, i: number): string[][] =>
    tallyOf(manifest, contest) === "sums"
      ? (plain as Content)[i].options.map(({ alpha, beta }) => [alpha, beta])
      : [(plain as { rows: { vote: string[] }[] }).rows[i].vote];
  return new Map([
    ...contests.filter(isPlain).map((contest, i) => [contest, ofPlain(contest, i)] as const),
    ...contests.filter((each) => !isPlain(each)).map((contest, i) => [contest, parts[i].ciphertexts] as const),
  ]);
}
