/** A whole election at two sizes, through a real `ostrakon box` and a real `ostrakon verify`. */
import { mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Context } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { Board, parseEntry, receiptOf, type BoardSource } from "@ostrakon/protocol";
import { computeSums } from "@ostrakon/protocol/threshold";
import type { ValidRecord } from "@ostrakon/protocol/verification";
import { demandCorrect, timed } from "../../src/suites/suite.js";
import { figure, versus, type Finding } from "../table.js";
import { castAll, makeBallots } from "./casting.js";
import { runMeasured, withBox } from "./measured.js";
import { openElection, OPTIONS } from "./opening.js";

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

/** The time to download a closed board and to multiply its ballots together, as a guardian does after its audit. */
async function timeSumming({ engine }: Context, source: BoardSource): Promise<number> {
  let board: Board | undefined;
  for await (const line of source(0)) {
    const entry = parseEntry(line);
    (board ??= new Board(engine, source, entry)).replay(entry, receiptOf(entry));
  }
  const closed = board;
  if (!closed) throw new Error("The board is empty.");
  return (await timed(() => computeSums(closed))).ms;
}

/** Times are for each ballot. The roll is the same at both sizes, so that only the number of ballots differs. */
async function run(context: Context, voters: number, size: number, data: string, record: string) {
  const file = join(record, "board.jsonl");
  const { result, peakMiB: boxMiB } = await withBox(data, async (boxUrl) => {
    const simulated = await openElection(context, { boxUrl, folder: data, voters, group: GROUP });
    const { election, manifest, office, box } = simulated;
    console.error(`Making and casting ${size} ballots.`);
    const ballots = await makeBallots(context, election, simulated.voters.slice(0, size));
    const casting = await castAll(context.engine, election, boxUrl, ballots);
    console.error(`Counting ${size} ballots.`);
    await simulated.count([1]);
    const summingMs = (await timeSumming(context, box.board(manifest.id))) / size;
    await office.exportRecord((lines) => writeFile(file, lines));
    await office.release();
    return { ...casting, summingMs, group: manifest.group };
  });
  console.error(`Verifying ${size} ballots.`);
  const { result: verifierMiB, ms } = await timed(() => verify(record, size));
  const recordMiB = (await stat(file)).size / 2 ** 20;
  return { ...result, boxMiB, verifierMiB, verifierMs: ms / size, recordMiB };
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
    const runs: Run[] = [];
    for (const size of sizes) {
      const data = join(scratch, String(size));
      runs.push(await run(context, sizes[1], size, data, size === sizes[1] && KEPT_RECORD ? KEPT_RECORD : data));
    }
    const { kernel, threads } = context.engine;
    const where = `${runs[0].group}, ${kernel}, ${threads} threads, SQLite`;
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
