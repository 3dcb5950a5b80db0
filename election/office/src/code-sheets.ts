/** Setting up return codes: for each voter a sheet to print, a table for the code service, and keys for the roll. */
import { chunks, regroup, SHORT_EXPONENT_BITS, type Context } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { CODE_DIGITS, confirmationKeyOf, contestsOf, credentialOf, FINALISATION_DIGITS } from "@ostrakon/protocol";
import {
  layoutOf,
  newVotingCode,
  returnKeyDigest,
  returnSecretOf,
  sealFinalisation,
  tableOf,
} from "@ostrakon/protocol";
import type { Setup, TableEntry } from "@ostrakon/protocol";

/** What is printed for one voter. */
export interface CodeSheet {
  readonly votingCode: string;
  readonly group: string;
  /** For each of the voter's contests: the options' codes, then those of the blanks. */
  readonly returnCodes: readonly (readonly string[])[];
  readonly confirmationCode: string;
  readonly finalisationCode: string;
}

export interface Issued {
  readonly sheet: CodeSheet;
  readonly forService: TableEntry;
  /** The finalisation code under the confirmation code. */
  readonly forBox: string;
}

interface Voter {
  readonly code: string;
  readonly group: string;
}

/** Enough voters for a table on each prime to pay, in little memory. */
const JOBS_AT_ONCE = 2 ** 15;

const digits = (random: Random, count: number): string =>
  String(random.below(10n ** BigInt(count))).padStart(count, "0");

/** With two alike, a device could pass one option off as the other. */
function differentCodes(random: Random, count: number): string[] {
  const codes = new Set<string>();
  while (codes.size < count) {
    const bytes = Buffer.from(random.bytes(2 * (count - codes.size)));
    for (let at = 0; at < bytes.length; at += 2) {
      // Values past the last whole multiple would favour the low codes.
      const value = bytes.readUInt16BE(at);
      if (value < 2 ** 16 - (2 ** 16 % 10 ** CODE_DIGITS))
        codes.add(String(value % 10 ** CODE_DIGITS).padStart(CODE_DIGITS, "0"));
    }
  }
  return [...codes];
}

async function issueSome(
  { engine, random }: Context,
  setup: Setup,
  hashKey: string,
  voters: readonly Voter[],
): Promise<Issued[]> {
  const { manifest } = setup;
  const { group } = layoutOf(manifest);
  const plans = voters.map((voter) => {
    const key = credentialOf(manifest.id, voter.code);
    const { contests } = layoutOf(manifest, contestsOf(manifest, voter.group));
    const exponent = returnSecretOf(key);
    const jobs = [group.g, ...contests.flatMap(({ primes }) => primes)].map((base) => ({ base, exponent }));
    return { voter, credential: key.public, contests, jobs };
  });
  const jobs = plans.map((plan) => plan.jobs);
  const powers = regroup(await engine.exp(group, jobs.flat(), { bits: SHORT_EXPONENT_BITS, outsource: "never" }), jobs);

  const issued: Issued[] = [];
  for (const [i, { voter, credential, contests }] of plans.entries()) {
    const [returnKey, ...partialCodes] = powers[i];
    const primes = contests.map((contest) => contest.primes);
    const shortCodes = differentCodes(random, partialCodes.length);
    const byContest = regroup(partialCodes, primes).map((items, c) => ({ contest: contests[c].contest, items }));
    const [confirmationCode, finalisationCode] = [newVotingCode(random), digits(random, FINALISATION_DIGITS)];
    const confirmationKey = confirmationKeyOf(manifest.id, confirmationCode);
    issued.push({
      sheet: {
        votingCode: voter.code,
        group: voter.group,
        returnCodes: regroup(shortCodes, primes),
        confirmationCode,
        finalisationCode,
      },
      forService: {
        credential,
        group: voter.group,
        sheet: { returnKey: returnKeyDigest(group.encode(returnKey)), confirmationKey: confirmationKey.public },
        table: tableOf({ setup, hashKey, credential }, byContest, shortCodes),
      },
      forBox: sealFinalisation(confirmationKey, finalisationCode),
    });
    // The workers get their next slices only when this thread is free.
    await new Promise((resume) => setImmediate(resume));
  }
  return issued;
}

/** One for each voter, in order. While this thread hashes one part's powers, the workers compute the next part's. */
export async function issueSheets(
  context: Context,
  setup: Setup,
  hashKey: string,
  voters: readonly Voter[],
  onProgress?: (done: number, total: number) => void,
): Promise<Issued[]> {
  const primes = layoutOf(setup.manifest).contests.reduce((sum, contest) => sum + contest.primes.length, 1);
  const parts = chunks(voters, Math.min(256, Math.ceil(JOBS_AT_ONCE / primes)));
  const queue = parts.entries();
  const issued: Issued[][] = [];
  let done = 0;
  async function work(): Promise<void> {
    for (const [i, part] of queue) {
      issued[i] = await issueSome(context, setup, hashKey, part);
      onProgress?.((done += part.length), voters.length);
    }
  }
  await Promise.all([work(), work()]);
  return issued.flat();
}
