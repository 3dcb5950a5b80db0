/** An STV election at two sizes, from the close to a verified result. Two of its three guardians count. */
import { mkdir, mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countRounds } from "@ostrakon/counting";
import { range, type Context } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { ValidRecord } from "@ostrakon/protocol/verification";
import { BOARD_FILE } from "@ostrakon/transport";
import { demandCorrect, seeded, timed } from "../../src/suites/suite.js";
import { versus, type Finding } from "../table.js";
import { withBallots } from "./ballots.js";
import { postAll } from "./casting.js";
import { runMeasured, withBox, type Finished } from "./measured.js";
import { openElection } from "./opening.js";
import { saveRecord } from "./run.js";
import { withUnit } from "./unit.js";

const SIZES = [2000, 20_000];
const CANDIDATES = range(15).map((i) => `c${i}`);
const SEATS = 4;
const MEMORY = { atMost: 1024 };

interface Run {
  readonly size: number;
  /** The first guardian's visit after the close, in which it attests and shuffles, and U meanwhile. */
  readonly shuffler: Finished;
  readonly unitMs: number;
  /** All visits after the close. */
  readonly visits: readonly Finished[];
  readonly verifier: Finished;
  /** From the close until the verifier has ended. */
  readonly ms: number;
  readonly boxMiB: number;
  readonly recordMiB: number;
}

/** Rankings of 1 to 15 candidates, of whom the first are the more popular. Most of them differ. */
function drawRankings(size: number): number[][] {
  const random = seeded(`rankings ${size}`);
  const below = (limit: number): number => Number(random.below(BigInt(limit)));
  return range(size).map(() => {
    const luck = CANDIDATES.map((_, i) => below(1000) + 25 * i);
    return [...CANDIDATES.keys()].sort((a, b) => luck[a] - luck[b]).slice(0, 1 + below(CANDIDATES.length));
  });
}

async function run(context: Context, size: number, folder: string): Promise<Run> {
  const rankings = drawRankings(size);
  const file = join(folder, "record", BOARD_FILE);
  await mkdir(join(folder, "record"), { recursive: true });
  const { result, peakMiB: boxMiB } = await withBox(join(folder, "box"), async ({ url }) => {
    const contest = {
      type: "ranked",
      method: "stv",
      seats: SEATS,
      options: CANDIDATES.map((id) => ({ id, name: id })),
    };
    const guardians = { count: 3, quorum: 2 };
    const election = await openElection(context, { boxUrl: url, folder, voters: size, contest, guardians });
    const answers = rankings.map((ranking) => ranking.map((i) => CANDIDATES[i]));
    const plan = { folder, threads: Math.max(1, context.engine.threads), minFiles: 4, answers };
    await withBallots(election, plan, ({ files }) => postAll(`${url}/api/elections/${election.id}/board`, files));
    // This guardian has then checked every ballot, so its next visit is little but its shuffle. The other comes fresh.
    await election.attend(1);
    return timed(async () => {
      const flags = ["--board", await election.close(url)];
      const { result: shuffler, unitMs } = await withUnit(() => election.attend(1, ...flags));
      const visits = [shuffler, await election.attend(2, ...flags), await election.attend(1, ...flags)];
      await saveRecord(url, election.id, file);
      return { shuffler, unitMs, visits, verifier: await runMeasured(["verify", join(folder, "record"), "--json"]) };
    });
  });
  const { details } = JSON.parse(result.result.verifier.output) as ValidRecord;
  const ballots = rankings.map((ranking) => ({ ranks: ranking.map((i) => [i]), weight: 1 }));
  const expected = countRounds("stv", { options: CANDIDATES.length, seats: SEATS, withdrawn: [] }, ballots);
  demandCorrect(expected.elected.length === SEATS && canonicalJson(details?.q.count) === canonicalJson(expected));
  return { size, ...result.result, ms: result.ms, boxMiB, recordMiB: (await stat(file)).size / 2 ** 20 };
}

function* rowsOf({
  size,
  shuffler,
  unitMs,
  visits,
  verifier,
  ms,
  boxMiB,
  recordMiB,
}: Run): Iterable<Omit<Finding, "where">> {
  const at = `at ${size.toLocaleString("en")}`;
  const seconds = [...visits, verifier].map((each) => (each.ms / 1000).toFixed(1));
  const detail = `visits of ${seconds.slice(0, -1).join(", ")} s, and ${seconds[visits.length]} s of verifying`;
  yield { what: `From the close to a verified result ${at}, in seconds`, value: ms / 1000, detail };
  yield {
    what: `The whole visit in which a guardian shuffles ${at}, in U for each ballot`,
    ...versus(shuffler.cpuMs / size, unitMs),
  };
  yield { what: `The box's peak memory ${at}, in MiB`, value: boxMiB, target: MEMORY };
  yield {
    what: `The guardians' peak memory ${at}, in MiB`,
    value: Math.max(...visits.map(({ peakMiB }) => peakMiB)),
    target: MEMORY,
  };
  yield { what: `The verifier's peak memory ${at}, in MiB`, value: verifier.peakMiB, target: MEMORY };
  yield { what: `The record ${at}, in MiB`, value: recordMiB };
}

export async function* ranked(): AsyncIterable<Finding> {
  const scratch = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  const where = `ristretto255, ${context.engine.threads} threads, SQLite`;
  try {
    const runs: Run[] = [];
    for (const size of SIZES) runs.push(await run(context, size, join(scratch, String(size))));
    const [small, large] = runs;
    const growth = versus(large.ms / large.size, small.ms / small.size);
    yield { what: "The time for each ballot at 20,000 against 2,000", where, target: { atMost: 1.2 }, ...growth };
    const shuffleMs = (large.shuffler.cpuMs - small.shuffler.cpuMs) / (large.size - small.size);
    const what = "One more ballot in the visit in which a guardian shuffles, in U";
    yield { what, where, target: { atMost: 3 }, ...versus(shuffleMs, large.unitMs) };
    for (const row of runs.flatMap((each) => [...rowsOf(each)])) yield { ...row, where };
  } finally {
    await context.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
