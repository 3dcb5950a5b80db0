/** Setting up return codes: for each voter's sheet, a table for the code service and keys for the roll. */
import { chunks, regroup, SHORT_EXPONENT_BITS, type Engine } from "@ostrakon/crypto-lib";
import { contestsOf, credentialOf, type Setup } from "@ostrakon/protocol";
import { buildCodeTable, confirmationKeyOf, layoutOf, returnKeyDigest } from "@ostrakon/protocol/return-codes";
import { returnSecretOf, sealFinalisation } from "@ostrakon/protocol/return-codes";
import type { TableEntry } from "@ostrakon/protocol/return-codes";
import { codeSheetOf, hashKeyOf, type CodeSheet } from "../secrets.js";

export interface Issued {
  readonly sheet: CodeSheet;
  readonly forService: TableEntry;
  /** The finalisation code, sealed with a key from the confirmation code. */
  readonly forBox: string;
}

interface Voter {
  readonly code: string;
  readonly group: string;
}

/** A batch this large makes a fixed-base table for each prime worthwhile, and still needs little memory. */
const JOBS_AT_ONCE = 2 ** 15;

export const sealedFinalisationOf = ({ id }: Setup["manifest"], sheet: CodeSheet): string =>
  sealFinalisation(confirmationKeyOf(id, sheet.confirmationCode), sheet.finalisationCode);

async function issueSome(engine: Engine, setup: Setup, seed: string, voters: readonly Voter[]): Promise<Issued[]> {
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

  const hashKey = hashKeyOf(seed);
  const issued: Issued[] = [];
  for (const [i, { voter, credential, contests }] of plans.entries()) {
    const [returnKey, ...partialCodes] = powers[i];
    const primes = contests.map((contest) => contest.primes);
    const byContest = regroup(partialCodes, primes).map((items, c) => ({ contest: contests[c].contest, items }));
    const sheet = codeSheetOf(seed, manifest, voter);
    const confirmationKey = confirmationKeyOf(manifest.id, sheet.confirmationCode);
    issued.push({
      sheet,
      forService: {
        credential,
        group: voter.group,
        sheet: { returnKey: returnKeyDigest(group.encode(returnKey)), confirmationKey: confirmationKey.public },
        table: buildCodeTable({ setup, hashKey, credential }, byContest, sheet.returnCodes.flat()),
      },
      forBox: sealFinalisation(confirmationKey, sheet.finalisationCode),
    });
    // The workers get their next slices only when this thread is free.
    await new Promise((resume) => setImmediate(resume));
  }
  return issued;
}

/** Issues a sheet for each voter, in order. While this thread hashes one part's powers, the workers compute the next part's. */
export async function issueSheets(
  engine: Engine,
  setup: Setup,
  seed: string,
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
      issued[i] = await issueSome(engine, setup, seed, part);
      onProgress?.((done += part.length), voters.length);
    }
  }
  await Promise.all([work(), work()]);
  return issued.flat();
}
