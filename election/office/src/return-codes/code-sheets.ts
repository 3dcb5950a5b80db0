/** Setting up return codes: for each voter's sheet, a table for the code service and keys for the roll. */
import { chunks, regroup, SHORT_EXPONENT_BITS, type Engine, type ModularGroup } from "@ostrakon/crypto-lib";
import { contestsOf, credentialOf, type Setup } from "@ostrakon/protocol";
import { buildCodeTable, confirmationKeyOf, primesOf, returnKeyDigest } from "@ostrakon/protocol/return-codes";
import { returnSecretOf, sealFinalisation } from "@ostrakon/protocol/return-codes";
import type { TableEntry } from "@ostrakon/protocol/return-codes";
import { codeSheetOf, hashKeyOf, serviceHalfOf, type CodeSheet } from "../secrets.js";

export interface Issued {
  readonly sheet: CodeSheet;
  readonly forService: TableEntry;
  /** The box's half of the finalisation code, sealed with a key from the confirmation code. */
  readonly forBox: string;
}

export interface SheetHolder {
  readonly code: string;
  readonly group: string;
}

/** A batch this large makes a fixed-base table for each prime worthwhile, and still needs little memory. */
const JOBS_AT_ONCE = 2 ** 15;

export function sealedFinalisationOf(sheetSeed: string, manifest: Setup["manifest"], voter: SheetHolder): string {
  const { confirmationCode, finalisationCode } = codeSheetOf(sheetSeed, manifest, voter);
  const half = serviceHalfOf(sheetSeed, manifest, voter.code);
  return sealFinalisation(confirmationKeyOf(manifest.id, confirmationCode), finalisationCode, half);
}

async function issueSome(
  engine: Engine,
  setup: Setup,
  sheetSeed: string,
  voters: readonly SheetHolder[],
): Promise<Issued[]> {
  const { manifest } = setup;
  const group = setup.group as ModularGroup;
  const plans = voters.map((voter) => {
    const key = credentialOf(manifest.id, voter.code);
    const contests = contestsOf(manifest, voter.group).map((contest) => ({
      contest,
      primes: primesOf(manifest, contest),
    }));
    const exponent = returnSecretOf(key);
    const jobs = [group.g, ...contests.flatMap(({ primes }) => primes)].map((base) => ({ base, exponent }));
    return { voter, credential: key.public, contests, jobs };
  });
  const jobs = plans.map((plan) => plan.jobs);
  const powers = regroup(await engine.exp(group, jobs.flat(), { bits: SHORT_EXPONENT_BITS, outsource: "never" }), jobs);

  const hashKey = hashKeyOf(sheetSeed);
  const issued: Issued[] = [];
  for (const [i, { voter, credential, contests }] of plans.entries()) {
    const [returnKey, ...partialCodes] = powers[i];
    const primes = contests.map((contest) => contest.primes);
    const byContest = regroup(partialCodes, primes).map((items, c) => ({ contest: contests[c].contest, items }));
    const sheet = codeSheetOf(sheetSeed, manifest, voter);
    const confirmationKey = confirmationKeyOf(manifest.id, sheet.confirmationCode);
    const half = serviceHalfOf(sheetSeed, manifest, voter.code);
    issued.push({
      sheet,
      forService: {
        credential,
        group: voter.group,
        sheet: { returnKey: returnKeyDigest(group.encode(returnKey)), confirmationKey: confirmationKey.public },
        table: buildCodeTable({ setup, hashKey, credential }, byContest, sheet.returnCodes.flat()),
        half,
      },
      forBox: sealFinalisation(confirmationKey, sheet.finalisationCode, half),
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
  sheetSeed: string,
  voters: readonly SheetHolder[],
  onProgress?: (done: number, total: number) => void,
): Promise<Issued[]> {
  const primes = setup.manifest.contests.reduce((sum, contest) => sum + primesOf(setup.manifest, contest).length, 1);
  const parts = chunks(voters, Math.min(256, Math.ceil(JOBS_AT_ONCE / primes)));
  const queue = parts.entries();
  const issued: Issued[][] = [];
  let done = 0;
  async function work(): Promise<void> {
    for (const [i, part] of queue) {
      issued[i] = await issueSome(engine, setup, sheetSeed, part);
      onProgress?.((done += part.length), voters.length);
    }
  }
  await Promise.all([work(), work()]);
  return issued.flat();
}
