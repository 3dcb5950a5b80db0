/** From the plaintexts of a finished count to the body of the `result`. */
import { smallLogarithms } from "@ostrakon/crypto-lib";
import { countsFrom } from "../choices.js";
import { selectedIn } from "../contests/answer.js";
import type { Election, Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import { demand } from "../refusal.js";
import { decodeRow } from "../schemes/rows.js";
import { traitsOf } from "../schemes/traits.js";
import { withheldIn } from "../secrecy/withholding.js";
import type { CountState } from "./count-state.js";
import type { DecryptedBallot, Result } from "./tally.js";

/** By section and then by row. */
type Plaintexts = readonly (readonly (readonly Element[])[])[];

const ROWS_AT_ONCE = 256;

function ballotOf({ manifest }: Election, contest: Contest, row: readonly Element[]): DecryptedBallot {
  const plaintexts = row as readonly bigint[];
  const answer = decodeRow(manifest, contest, [...plaintexts]);
  const choices = answer && { [contest.id]: answer };
  return { contest: contest.id, plaintexts: plaintexts.map((each) => each.toString(16)), choices };
}

export async function* openBallots(
  { election, sections }: CountState,
  plaintexts: Plaintexts,
): AsyncIterable<DecryptedBallot> {
  for (const [s, { disclosure }] of sections.entries()) {
    for (const [i, row] of plaintexts[s].entries()) {
      yield ballotOf(election, disclosure.contest, row);
      // Other work on the thread gets a turn.
      if ((i + 1) % ROWS_AT_ONCE === 0) await new Promise((resume) => setTimeout(resume));
    }
  }
}

async function countRows(count: CountState, plaintexts: Plaintexts): Promise<Pick<Result, "counts" | "invalid">> {
  const contests = count.sections.map(({ disclosure }) => disclosure.contest);
  const counts = countsFrom(contests, () => 0);
  let invalid = 0;
  for await (const { choices } of openBallots(count, plaintexts)) {
    if (!choices) invalid++;
    for (const [contest, options] of Object.entries(choices ?? {}))
      for (const option of selectedIn(options)) counts[contest][option]++;
  }
  return { counts, invalid };
}

/** Each sum decrypts to K to the power of its option's count. */
async function countSums(count: CountState, plaintexts: Plaintexts): Promise<Pick<Result, "counts">> {
  const { group, keys } = count.election;
  const summed = count.sections.flatMap(({ chain, disclosure }, s) =>
    chain ? [] : { contest: disclosure.contest, sums: plaintexts[s].flat() },
  );
  const all = summed.flatMap(({ sums }) => sums);
  const logarithms = (await smallLogarithms(group, keys[0], all, count.castWeight)).values();
  const counts = countsFrom(
    summed.map(({ contest }) => contest),
    () => {
      const votes = logarithms.next().value;
      demand(votes !== undefined, "wrong-result", "A sum does not decrypt to a possible count.");
      return votes;
    },
  );
  return { counts };
}

export async function resultOf(count: CountState, plaintexts: Plaintexts): Promise<Result> {
  const { election, disclosures, sections } = count;
  const { group, manifest } = election;
  const accepted = disclosures.flatMap((disclosure) => {
    if (!disclosure.outcomeRows) return [];
    // A motion that cannot pass has no rows, and so no section.
    const rows = plaintexts[sections.findIndex((section) => section.disclosure === disclosure)] ?? [];
    return [[disclosure.contest.id, rows.some(([plaintext]) => group.equals(plaintext, group.identity))] as const];
  });
  const counted = await (traitsOf(manifest).tally === "shuffled" ? countRows : countSums)(count, plaintexts);
  return { ...counted, withheld: withheldIn(disclosures), accepted: Object.fromEntries(accepted) };
}
