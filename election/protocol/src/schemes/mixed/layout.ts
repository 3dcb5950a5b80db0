/**
 * How choices become numbers (docs/mixed-ballots.md). A contest has a slot for each choice that may be made. Each slot
 * holds the prime of an option or of a filler, and the slots' primes are multiplied into as few plaintexts as fit.
 */
import { groups, range, smallPrimes, type ModularGroup } from "@ostrakon/crypto-lib";
import type { Choices } from "../../choices.js";
import { blankOf } from "../../contests/selection.js";
import type { Contest, Manifest } from "../../manifest/manifest.js";
import type { Answer } from "../../contests/answer.js";
import { contestKindOf, isPlain } from "../../contests/contest-kinds.js";
import type { Marks } from "../scheme.js";

export interface ContestLayout {
  readonly contest: Contest;
  /** A prime for each option, and then one for each slot that may stay unused. */
  readonly primes: readonly bigint[];
  /** For each slot, the plaintext that it goes into. */
  readonly slots: readonly number[];
}

/** How the slots of some contests stand in one ciphertext. A row has one contest. */
export interface Layout {
  readonly group: ModularGroup;
  readonly plaintexts: number;
  readonly contests: readonly ContestLayout[];
}

function primeCount(contest: Contest): number {
  const { min, max } = contest.choose;
  // The explicit blank stands alone, whatever the minimum.
  return contest.options.length + max - (blankOf(contest) ? Math.min(min, 1) : min);
}

/** What the encoding depends on. An election file has it too. */
export type Encoded = Pick<Manifest, "group" | "contests">;

/** Packs the slots of these contests, in order, into the plaintexts of one ciphertext. */
export function packSlots(group: ModularGroup, primed: readonly Omit<ContestLayout, "slots">[]): Layout {
  let [plaintext, largestProduct] = [0, 1n];
  const contests = primed.map(({ contest, primes }) => {
    const largest = primes[primes.length - 1];
    const slots = range(contest.choose.max).map(() => {
      // A product that passed p could not be factored again.
      if (largestProduct * largest >= group.p) [plaintext, largestProduct] = [plaintext + 1, 1n];
      largestProduct *= largest;
      return plaintext;
    });
    return { contest, primes, slots };
  });
  return { group, plaintexts: plaintext + 1, contests };
}

function layOutRows(manifest: Encoded): Layout[] {
  const group = groups[manifest.group] as ModularGroup;
  const contests = manifest.contests.filter(isPlain);
  // If two contests shared a prime, the code service would see when a voter chose it in both.
  const unused = smallPrimes(
    group,
    contests.reduce((sum, contest) => sum + primeCount(contest), 0),
  );
  return contests.map((contest) => packSlots(group, [{ contest, primes: unused.splice(0, primeCount(contest)) }]));
}

const rowLayouts = new WeakMap<Encoded, readonly Layout[]>();

/** The layout of each plain contest's row, in the manifest's order. */
export function rowLayoutsOf(manifest: Encoded): readonly Layout[] {
  const layouts = rowLayouts.get(manifest) ?? layOutRows(manifest);
  rowLayouts.set(manifest, layouts);
  return layouts;
}

export function rowLayoutOf(manifest: Encoded, { id }: Contest): Layout {
  const layout = rowLayoutsOf(manifest).find(({ contests: [{ contest }] }) => contest.id === id);
  if (!layout) throw new RangeError("The manifest has no such contest.");
  return layout;
}

/** A prime for each of the contest's options, and then those of its fillers. They are the same in both formats. */
export const primesOf = (manifest: Encoded, contest: Contest): readonly bigint[] =>
  rowLayoutOf(manifest, contest).contests[0].primes;

export const fillersOf = ({ contest, primes }: ContestLayout): bigint[] => primes.slice(contest.options.length);

export const chosenPrimes = ({ contests }: Layout, marks: Marks): bigint[][] =>
  contests.map(({ primes }, i) => primes.filter((_, j) => marks[i][j] === 1));

/** The prime in each slot of the ballot: each contest's choices in order, and then its first fillers. */
export const fillSlots = (layout: Layout, marks: Marks): bigint[] =>
  chosenPrimes(layout, marks).flatMap((chosen, i) =>
    [...chosen, ...fillersOf(layout.contests[i])].slice(0, layout.contests[i].slots.length),
  );

/** For each plaintext, the product of those of `values` that stand in its slots. */
export function byPlaintext({ group, plaintexts, contests }: Layout, values: readonly bigint[]): bigint[] {
  const products = range(plaintexts).map(() => 1n);
  contests.flatMap(({ slots }) => slots).forEach((j, slot) => (products[j] = group.mul(products[j], values[slot])));
  return products;
}

/**
 * Undefined unless every slot holds a prime of its own contest, no prime comes twice, nothing is left over, and the choices
 * are within each contest's limits.
 */
export function decodeChoices({ contests }: Layout, plaintexts: readonly bigint[]): Choices | undefined {
  const rest = [...plaintexts];
  const choices: [string, Answer][] = [];
  for (const { contest, primes, slots } of contests) {
    const empty = [...slots];
    const own = [...new Set(slots)];
    const found = primes.map((prime) => {
      const j = own.find((each) => empty.includes(each) && rest[each] % prime === 0n);
      if (j === undefined) return false;
      rest[j] /= prime;
      empty.splice(empty.indexOf(j), 1);
      return true;
    });
    const kind = contestKindOf(contest);
    const answer = kind.decode(contest, found.map(Number));
    if (empty.length > 0 || !kind.isValid(contest, answer)) return undefined;
    choices.push([contest.id, answer]);
  }
  return rest.every((value) => value === 1n) ? Object.fromEntries(choices) : undefined;
}
