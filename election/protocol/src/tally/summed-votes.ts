/** From a contest's decrypted sums to its counts. */
import { chunks, smallLogarithms } from "@ostrakon/crypto-lib";
import type { Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import { pairCell } from "../parts/cells.js";
import { demand } from "../refusal.js";
import { cellBoundsOf } from "./cast-ciphertexts.js";
import type { ClosedBoard } from "./count-state.js";
import type { ContestCount } from "./result-body.js";

/** Each sum decrypts to K to the power of its total. All share one table of logarithms. */
export async function computeTotals(
  { election: { group, keys, manifest }, castWeight }: ClosedBoard,
  contests: readonly Contest[],
  plaintexts: readonly Element[],
): Promise<number[]> {
  const most = contests.flatMap((contest) => cellBoundsOf(manifest, contest)).reduce((a, b) => Math.max(a, b), 1);
  const logarithms = plaintexts.length > 0 ? await smallLogarithms(group, keys[0], plaintexts, most * castWeight) : [];
  return logarithms.map((total) => {
    demand(total !== undefined, "wrong-result", "A sum does not decrypt to a possible count.");
    return total;
  });
}

/** `totals` has the sum of each of the contest's cells. */
export function countSummed({ options, method, grades, writeIns }: Contest, totals: readonly number[]): ContestCount {
  const { length } = options;
  if (method === "schulze") {
    const pairs = options.map((_, i) => options.map((_, j) => (i === j ? 0 : totals[pairCell(length, i, j)])));
    return { votes: options.map((_, i) => totals[pairCell(length, i, i)]), details: { pairs } };
  }
  if (method === "majority-judgment" && grades) {
    const given = chunks(totals.slice(0, -1), grades.length);
    const votes = given.map((own) => own.reduce((sum, ballots, grade) => sum + grade * ballots, 0));
    return { votes, details: { grades: given } };
  }
  return { votes: totals.slice(0, length), details: writeIns ? { writeIns: { votes: totals[length] } } : undefined };
}
