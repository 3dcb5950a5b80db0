/** From the plaintexts of a finished count to the body of the `result`, with the names that were written in still unread. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { elementBytes, hashTranscript, regroup } from "@ostrakon/crypto-lib";
import { countsFrom } from "../choices.js";
import { publishesVotes } from "../contests/tallies.js";
import type { Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import { withheldIn } from "../secrecy/withholding.js";
import type { CountState } from "./count-state.js";
import { fieldOf } from "./lot.js";
import { countShuffled } from "./shuffled-votes.js";
import { computeTotals, countSummed } from "./summed-votes.js";
import type { ContestCount, Result } from "./result-body.js";

/** By section and then by row. */
type Plaintexts = readonly (readonly (readonly Element[])[])[];

function lotIn({ election: { group, HE }, sections }: CountState, plaintexts: Plaintexts): string | undefined {
  if (sections.at(-1)?.kind !== "lot") return undefined;
  const [[plaintext]] = plaintexts[sections.length - 1];
  return bytesToHex(hashTranscript(["ostrakon lot 2", HE, elementBytes(group, plaintext)]));
}

function acceptedIn(
  { election: { group }, disclosures, sections }: CountState,
  plaintexts: Plaintexts,
): Result["accepted"] {
  const motions = disclosures.filter(({ outcomeRows }) => outcomeRows);
  return Object.fromEntries(
    motions.map((motion) => {
      // A motion that cannot pass has no rows, and so no section.
      const rows = plaintexts[sections.findIndex(({ disclosure }) => disclosure === motion)] ?? [];
      return [motion.contest.id, rows.some(([plaintext]) => group.equals(plaintext, group.identity))];
    }),
  );
}

async function countContests(
  count: CountState,
  plaintexts: Plaintexts,
  lot?: string,
): Promise<Map<Contest, ContestCount>> {
  const { election, sections, withdrawn } = count;
  const summed = sections.flatMap((section, s) => (section.kind === "sums" ? { ...section, sums: plaintexts[s] } : []));
  const [contests, sums] = [summed.map(({ disclosure }) => disclosure.contest), summed.map(({ sums }) => sums)];
  const totals = regroup(await computeTotals(count, contests, sums.flat(2)), sums);
  const counted = new Map(contests.map((contest, i) => [contest, countSummed(contest, totals[i])]));
  for (const [s, section] of sections.entries()) {
    if (section.kind !== "rows" || section.chain.kind !== "shuffle") continue;
    const { contest } = section.disclosure;
    counted.set(contest, await countShuffled(election, contest, plaintexts[s], fieldOf(contest, withdrawn, lot)));
  }
  return counted;
}

export async function resultOf(count: CountState, plaintexts: Plaintexts): Promise<Result> {
  const { manifest } = count.election;
  const lot = lotIn(count, plaintexts);
  const byContest = await countContests(count, plaintexts, lot);
  const contests = manifest.contests.filter((contest) => byContest.has(contest));
  const counted = contests.flatMap((contest) => byContest.get(contest) ?? []);
  const details = counted.flatMap(({ details }, i) => (details ? [[contests[i].id, details] as const] : []));
  return {
    counts: countsFrom(contests, (i, j) => counted[i].votes[j]),
    withheld: withheldIn(count.disclosures),
    accepted: acceptedIn(count, plaintexts),
    ...(publishesVotes(manifest) && { invalid: counted.reduce((sum, { invalid = 0 }) => sum + invalid, 0) }),
    ...(details.length > 0 && { details: Object.fromEntries(details) }),
    ...(lot !== undefined && { lot }),
  };
}
