/** A whole election at two sizes, through a real `ostrakon box` and a real `ostrakon verify`. */
import { cp, mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { range, type Context } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { newSigningKey, type ValidRecord } from "@ostrakon/protocol";
import { BoxClient } from "@ostrakon/transport/http";
import { demandCorrect, timed } from "../../src/suites/suite.js";
import { figure, versus, type Finding } from "../table.js";
import { castAll, makeBallots } from "./casting.js";
import { operatorToken, runMeasured, withBox } from "./measured.js";
import { openElection, OPTIONS, tally, type Officials } from "./officials.js";

const {
  OSTRAKON_BENCH_BALLOTS: SIZES = "2000,20000",
  OSTRAKON_BENCH_GROUP: GROUP,
  OSTRAKON_BENCH_RECORD: KEPT_RECORD,
} = process.env;

async function verify(record: string, ballots: number): Promise<number> {
  const verifier = runMeasured(["verify", record, "--json"]);
  const [output, peakMiB] = await Promise.all([text(verifier.output), verifier.peakMiB()]);
  const { counts } = JSON.parse(output) as ValidRecord;
  demandCorrect(OPTIONS.every((id, i) => counts.q[id] === Math.ceil((ballots - i) / OPTIONS.length)));
  return peakMiB;
}

/** Times are for each ballot. */
async function run(context: Context, officials: Officials, ballots: readonly Buffer[], data: string, record: string) {
  const { election } = officials;
  const file = join(record, "board.jsonl");
  const { result, peakMiB: boxMiB } = await withBox(data, async (url) => {
    const box = new BoxClient(url, fetch);
    console.error(`Casting ${ballots.length} ballots.`);
    const casting = await castAll(context.engine, election, url, ballots);
    const summingMs = (await tally(context, box, officials)) / ballots.length;
    async function* lines(): AsyncIterable<string> {
      for await (const line of box.board(election.manifest.id)(0)) yield `${line}\n`;
    }
    await writeFile(file, lines());
    return { ...casting, summingMs };
  });
  console.error(`Verifying ${ballots.length} ballots.`);
  const { result: verifierMiB, ms } = await timed(() => verify(record, ballots.length));
  const recordMiB = (await stat(file)).size / 2 ** 20;
  return { ...result, boxMiB, verifierMiB, verifierMs: ms / ballots.length, recordMiB };
}

type Run = Awaited<ReturnType<typeof run>>;

function* findings([small, large]: readonly Run[], sizes: readonly string[], where: string): Iterable<Finding> {
  const growth = `for each ballot at ${sizes[1]} against ${sizes[0]}`;
  const linear = { where, target: { atMost: 1.2 } };
  yield { what: `The box's time ${growth}`, ...linear, ...versus(large.boxMs, small.boxMs) };
  yield { what: `The verifier's time ${growth}`, ...linear, ...versus(large.verifierMs, small.verifierMs) };
  for (const [i, own] of [small, large].entries()) {
    const at = `at ${sizes[i]}`;
    const rate = { ...versus(own.bareMs, own.boxMs), target: { atLeast: 0.8 } };
    yield { what: `The box's rate against bare verification ${at}`, where, ...rate };
    const memory = { where, target: { atMost: 512 } };
    yield { what: `The box's peak memory ${at}, in MiB`, ...memory, value: own.boxMiB };
    const detail = `a record of ${figure(own.recordMiB)} MiB`;
    yield { what: `The verifier's peak memory ${at}, in MiB`, ...memory, value: own.verifierMiB, detail };
    yield { what: `Seconds of summing for 1,000 ballots ${at}`, where, target: { atMost: 1 }, value: own.summingMs };
  }
}

export async function* election(): AsyncIterable<Finding> {
  const sizes = /^([1-9]\d*),([1-9]\d*)$/.exec(SIZES)?.slice(1).map(Number);
  if (!sizes || sizes[0] >= sizes[1])
    throw new Error("OSTRAKON_BENCH_BALLOTS takes two rising sizes, as in 2000,20000.");
  if (KEPT_RECORD) await mkdir(KEPT_RECORD, { recursive: true });
  const scratch = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  try {
    const opened = join(scratch, "opened");
    const voters = range(sizes[1]).map(() => newSigningKey(context.random));
    const { result: officials } = await withBox(opened, (url) =>
      openElection(context, new BoxClient(url, fetch), { group: GROUP, voters, operatorToken }),
    );
    console.error(`Making ${voters.length} ballots.`);
    const ballots = await makeBallots(context, officials.election, voters);
    const runs: Run[] = [];
    for (const size of sizes) {
      // Both runs start from a copy of one open election, so that the same ballots serve for both.
      const data = join(scratch, String(size));
      await cp(opened, data, { recursive: true });
      const record = size === sizes[1] && KEPT_RECORD ? KEPT_RECORD : data;
      runs.push(await run(context, officials, ballots.slice(0, size), data, record));
    }
    const { kernel, threads } = context.engine;
    const where = `${officials.election.manifest.group}, ${kernel}, ${threads} threads, SQLite`;
    yield* findings(
      runs,
      sizes.map((size) => size.toLocaleString("en")),
      where,
    );
  } finally {
    await context.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
