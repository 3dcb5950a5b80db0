/** A record's size and the time to verify it, from the numbers that its entries hold and the powers that they take. */
import { bitLength, groups, range, SHORT_EXPONENT_BITS, type Context } from "@ostrakon/crypto-lib";
import { countTeamKeys } from "@ostrakon/office";
import { cellBoundsOf, contestsOf, isPlain, isShuffled, rowWidthOf, setUp, sizeOfPart } from "@ostrakon/protocol";
import { slotCount, tallyOf, traitsOf } from "@ostrakon/protocol";
import type { Contest, Manifest2 } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";

export interface Estimate {
  readonly voters: number;
  readonly recordBytes: number;
  readonly verifySeconds: number;
  /** One guardian's work from the close on: checking the record, and its own shuffles and decryptions. */
  readonly guardianSeconds: number;
  readonly threads: number;
}

/** What one entry's body holds, and what checking it takes. */
interface Cost {
  readonly elements?: number;
  readonly scalars?: number;
  /** All other bytes: keys, hashes, ids and punctuation. */
  readonly text?: number;
  /** The work, in exponentiations with a full-length exponent. docs/performance.md has the measurements. */
  readonly powers?: number;
  /** The same for making it, if a guardian does so after the close. */
  readonly making?: number;
}

/** For each kind of entry, how many the record has and what each costs. */
type Entries = Record<string, readonly [count: number, each: Cost]>;

/** An entry's position, time, kind, link to the one before, and two signatures. */
const FRAME_BYTES = 490;
/** One thread's time for signatures, parsing and hashing, beside the exponentiations. The threads share that too. */
const SECONDS_PER_ENTRY = 6e-4;
const SECONDS_PER_BYTE = 1.5e-7;
/** Loading the program and starting its workers. */
const START_SECONDS = 1;
/** The names and hashes of the files that make up the box's pages. */
const PAGE_LIST_BYTES = 13_500;
/** A handful of names, with their votes. */
const SPELLINGS_BYTES = 200;
/** On a curve, a few powers would take less time than handing them to a worker. */
const SAMPLE_POWERS_PER_THREAD = { modular: 16, curve: 256 };
const SAMPLE_ROUNDS = 4;
const SAMPLE_MS = 200;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Nothing of a contest is decrypted if it has too few ballots. */
const countedContests = ({ contests, minimumBallots }: Manifest2, voters: number): readonly Contest[] =>
  voters < minimumBallots ? [] : contests;

/** A short exponent, as a share of a full one. On a curve they are the same. */
const shortPowerOf = ({ group }: Manifest2): number => Math.min(1, SHORT_EXPONENT_BITS / bitLength(groups[group].q));

function addCosts(costs: readonly Cost[]): Cost {
  const total = (key: keyof Cost): number => sum(costs.map((cost) => cost[key] ?? 0));
  return Object.fromEntries(
    (["elements", "scalars", "text", "powers", "making"] as const).map((key) => [key, total(key)]),
  );
}

/** What one contest adds to a ballot. */
function costOnBallot(manifest: Manifest2, contest: Contest): Cost {
  if (!isPlain(contest)) {
    const { elements, statements } = sizeOfPart(manifest, contest);
    return { elements, scalars: 2 * statements, text: 32 + elements + 3 * statements, powers: 2 * statements };
  }
  if (tallyOf(manifest, contest) === "shuffled") {
    const powers = manifest.exponents === "full" ? 1 : 3 * shortPowerOf(manifest);
    return { elements: 1 + rowWidthOf(manifest, contest), scalars: 2, text: 26, powers };
  }
  const { options, choose } = contest;
  // A range proof has a branch for each total that it allows.
  const branches = 2 * options.length + choose.max - choose.min + 1;
  return { elements: 2 * options.length, scalars: 2 * branches, text: 28 + 31 * options.length, powers: 2 * branches };
}

function costOfBallot(manifest: Manifest2, contests: readonly Contest[]): Cost {
  const text = 250 + (traitsOf(manifest).hasReturnCodes ? 75 : 0) + (contests.every(isPlain) ? 0 : 20);
  return addCosts([{ text }, ...contests.map((contest) => costOnBallot(manifest, contest))]);
}

/** One guardian's decryption of so many sums, and of a row from each voter in each of these contests. */
function costOfDecryption(manifest: Manifest2, sums: number, contests: readonly Contest[], voters: number): Cost {
  const widths = contests.map((contest) => rowWidthOf(manifest, contest));
  const [rows, factors] = [contests.length * voters, sum(widths) * voters];
  return {
    elements: sums + factors,
    scalars: 1 + Math.max(1, ...widths),
    text: 200 + 2 * (sums + rows),
    powers: 5 + 3 * sums + shortPowerOf(manifest) * (rows + factors),
    making: sums + factors,
  };
}

/** Each contest has a shuffle of its own, and this is their average. */
function costOfShuffle(manifest: Manifest2, contests: readonly Contest[], voters: number): Cost {
  const width = 1 + sum(contests.map((contest) => rowWidthOf(manifest, contest))) / Math.max(1, contests.length);
  const size = { elements: (width + 3) * (voters + 1), scalars: 2 * voters + 4, text: 250 + 2 * voters };
  return { ...size, powers: 0.4 * width * voters, making: (1 + 0.5 * width) * voters };
}

/** The guardians' entries after the close, and those for write-ins, which are taken to be opened. */
function listCountEntries(manifest: Manifest2, ballot: readonly Contest[], voters: number): Entries {
  const { quorum } = manifest.guardians;
  const counted = countedContests(manifest, voters);
  const shuffled = ballot.filter((contest) => counted.includes(contest) && isShuffled(manifest, contest));
  const [names, votes] = [true, false].map((wanted) => shuffled.filter(({ writeIns }) => !writeIns !== wanted));
  const sums =
    sum(counted.map((contest) => cellBoundsOf(manifest, contest).length)) + Number(counted.some(({ ties }) => ties));
  const first = costOfDecryption(manifest, sums, votes, voters);
  const hasNames = Number(names.length > 0);
  return {
    shuffle: [quorum * shuffled.length, costOfShuffle(manifest, shuffled, voters)],
    decryption: [counted.length > 0 ? quorum : 0, first],
    "write-ins": [hasNames, { text: 20 * names.length }],
    "decryption of names": [quorum * hasNames, costOfDecryption(manifest, 0, names, voters)],
    spellings: [hasNames, { text: SPELLINGS_BYTES * names.length }],
    merge: [names.length, { text: SPELLINGS_BYTES }],
  };
}

/** Rounds and pairs grow with the square of the options. */
function bytesInResult({ options: { length }, type, method, grades = [], writeIns }: Contest): number {
  const rounds = type === "ranked" && method !== "schulze" ? length * (110 + 10 * length) : 0;
  const table = method === "schulze" ? length : method === "majority-judgment" ? grades.length : 0;
  return length * (9 + 3 * table) + rounds + (writeIns ? 2 * SPELLINGS_BYTES : 0);
}

/** The entries of an election in which each voter casts the longest ballot once. A roll or a shuffle counts as one. */
export function listEntries(manifest: Manifest2, voters: number): Entries {
  const { count, quorum } = manifest.guardians;
  const scheme = traitsOf(manifest);
  const keys = Math.max(manifest.team.keys, countTeamKeys(manifest));
  const length = (contests: readonly Contest[]): number =>
    bytesOfEntry(manifest, costOfBallot(manifest, contests)) + slotCount(contests);
  const [ballot] = manifest.voterGroups.map(({ id }) => contestsOf(manifest, id)).sort((a, b) => length(b) - length(a));
  const text = Buffer.byteLength(canonicalJson({ ...manifest, codeService: undefined }));
  const others = count - 1;
  return {
    manifest: [1, { elements: scheme.hasReturnCodes ? slotCount(ballot) : 0, text }],
    guardians: [1, { text: 30 + 90 * count }],
    "guardian-key": [
      count,
      { elements: keys * quorum + 1, scalars: keys * (quorum + 2), text: 60, powers: 3 * keys * quorum },
    ],
    "guardian-shares": [
      count,
      { elements: others, scalars: others * (keys + 2), text: 30 + 30 * others, powers: 3 * others },
    ],
    "guardian-confirmation": [count, { text: 135 }],
    pages: [1, { text: PAGE_LIST_BYTES }],
    roll: [1, { text: 35 + voters * (scheme.hasReturnCodes ? 303 : 129) }],
    open: [1, { text: 90 }],
    stop: [1, { text: 10 }],
    close: [1, { text: 90 }],
    attestation: [quorum, { text: 100 }],
    result: [1, { text: 105 + sum(manifest.contests.map(bytesInResult)) }],
    ballot: [voters, costOfBallot(manifest, ballot)],
    confirmation: [scheme.hasReturnCodes ? voters : 0, { text: 300 }],
    confirmations: [scheme.hasReturnCodes ? 1 : 0, { text: 110 + 67 * voters }],
    ...listCountEntries(manifest, ballot, voters),
  };
}

/** A number stands in hex, with quotation marks and a comma. */
export function bytesOfEntry({ group }: Manifest2, { elements = 0, scalars = 0, text = 0 }: Cost): number {
  const { elementBytes, scalarBytes } = groups[group];
  return FRAME_BYTES + text + elements * (2 * elementBytes + 3) + scalars * (2 * scalarBytes + 3);
}

/** What each row adds that the guardians blind, shuffle and decrypt, to find a motion's outcome without its counts. */
export const bytesOfOutcomeRow = (manifest: Manifest2): number =>
  manifest.guardians.quorum * (bytesOfEntry(manifest, { elements: 8, scalars: 4, text: 6 }) - FRAME_BYTES);

/** The seconds that one exponentiation adds when all threads are busy. */
async function timePower({ engine, random }: Context, manifest: Manifest2): Promise<number> {
  const { group } = setUp(manifest);
  const count = SAMPLE_POWERS_PER_THREAD[group.kind] * Math.max(1, engine.threads);
  const jobs = range(count).map(() => ({ base: group.g, exponent: random.below(group.q) }));
  // The timed powers need different bases, or a table would speed them up.
  let bases = await engine.exp(group, jobs);
  let [least, spent] = [Infinity, 0];
  // The first rounds compile the kernel, which matters only where a round is short.
  for (let round = 0; round < SAMPLE_ROUNDS && spent < SAMPLE_MS; round++) {
    const timed = jobs.map(({ exponent }, i) => ({ base: bases[i], exponent }));
    const began = performance.now();
    bases = await engine.exp(group, timed, { secret: "none" });
    const ms = performance.now() - began;
    [least, spent] = [Math.min(least, ms), spent + ms];
  }
  return least / 1000 / count;
}

export async function estimateRecord(context: Context, manifest: Manifest2, voters: number): Promise<Estimate> {
  const entries = Object.values(listEntries(manifest, voters));
  const total = (measure: (cost: Cost) => number): number => sum(entries.map(([count, cost]) => count * measure(cost)));
  const recordBytes = total((cost) => bytesOfEntry(manifest, cost));
  const powerSeconds = await timePower(context, manifest);
  const otherSeconds = total(() => SECONDS_PER_ENTRY) + recordBytes * SECONDS_PER_BYTE;
  const seconds =
    START_SECONDS +
    total(({ powers = 0 }) => powers * powerSeconds) +
    otherSeconds / Math.max(1, context.engine.threads);
  const making = (total((cost) => cost.making ?? 0) * powerSeconds) / manifest.guardians.quorum;
  const [verifySeconds, guardianSeconds] = [seconds, seconds + making].map((each) => Number(each.toPrecision(3)));
  return { voters, recordBytes, verifySeconds, guardianSeconds, threads: context.engine.threads };
}
