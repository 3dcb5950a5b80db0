/** A record's size and the time to verify it, from the numbers that its entries hold and the powers that they take. */
import { bitLength, groups, range, SHORT_EXPONENT_BITS, type Context } from "@ostrakon/crypto-lib";
import { contestsOf, keysNeededBy, rowWidthOf, setUp, slotCount, traitsOf } from "@ostrakon/protocol";
import type { Contest, Manifest2 } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";

export interface Estimate {
  readonly voters: number;
  readonly recordBytes: number;
  readonly verifySeconds: number;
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
/** On a curve, a few powers would take less time than handing them to a worker. */
const SAMPLE_POWERS_PER_THREAD = { modular: 16, curve: 256 };
const SAMPLE_ROUNDS = 4;
const SAMPLE_MS = 200;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const countOptions = (contests: readonly Contest[]): number => sum(contests.map(({ options }) => options.length));

/** Nothing of a contest is decrypted if it has too few ballots. */
const countedContests = ({ contests, minimumBallots }: Manifest2, voters: number): readonly Contest[] =>
  voters < minimumBallots ? [] : contests;

function listSummedEntries(manifest: Manifest2, ballot: readonly Contest[], voters: number): Entries {
  const options = countOptions(ballot);
  // A range proof has a branch for each total that it allows.
  const branches = 2 * options + sum(ballot.map(({ choose }) => choose.max - choose.min + 1));
  const text = 250 + 31 * options + 28 * ballot.length;
  const totals = countOptions(countedContests(manifest, voters));
  return {
    ballot: [voters, { elements: 2 * options, scalars: 2 * branches, text, powers: 2 * branches }],
    decryption: [
      totals > 0 ? manifest.guardians.quorum : 0,
      { elements: totals, scalars: 2, text: 200 + 2 * totals, powers: 5 + 3 * totals },
    ],
  };
}

function listShuffledEntries(manifest: Manifest2, ballot: readonly Contest[], voters: number): Entries {
  const { quorum } = manifest.guardians;
  const short = SHORT_EXPONENT_BITS / bitLength(groups[manifest.group].q);
  const equation = manifest.exponents === "full" ? 1 : 3 * short;
  const { hasReturnCodes } = traitsOf(manifest);
  const rows = ballot.length;
  const betas = sum(ballot.map((contest) => rowWidthOf(manifest, contest)));
  const elements = rows + betas;
  const text = 250 + 26 * rows + (hasReturnCodes ? 75 : 0);
  const guardians = countedContests(manifest, voters).length > 0 ? quorum : 0;
  // Each contest has a shuffle of its own, and this is their average.
  const width = elements / rows;
  const shuffle = { elements: (width + 3) * (voters + 1), scalars: 2 * voters + 4, text: 250 + 2 * voters };
  const decryption = { elements: betas * voters, scalars: 1 + keysNeededBy(manifest), text: 200 + 2 * rows * voters };
  return {
    ballot: [voters, { elements, scalars: 2 * rows, text, powers: rows * equation }],
    confirmation: [hasReturnCodes ? voters : 0, { text: 300 }],
    confirmations: [hasReturnCodes ? 1 : 0, { text: 110 + 67 * voters }],
    shuffle: [guardians * rows, { ...shuffle, powers: 0.4 * width * voters }],
    decryption: [guardians, { ...decryption, powers: short * elements * voters }],
  };
}

/** The entries of an election in which each voter casts the longest ballot once. A roll or a shuffle counts as one. */
export function listEntries(manifest: Manifest2, voters: number): Entries {
  const { count, quorum } = manifest.guardians;
  const scheme = traitsOf(manifest);
  const keys = Math.max(manifest.team.keys, keysNeededBy(manifest));
  const length = (contests: readonly Contest[]): number => countOptions(contests) + slotCount(contests);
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
    result: [1, { text: 105 + 9 * countOptions(manifest.contests) }],
    ...(scheme.tally === "sums"
      ? listSummedEntries(manifest, ballot, voters)
      : listShuffledEntries(manifest, ballot, voters)),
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
  return { voters, recordBytes, verifySeconds: Number(seconds.toPrecision(3)), threads: context.engine.threads };
}
