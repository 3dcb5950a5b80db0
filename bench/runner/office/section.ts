/** The officer's real commands against a real `ostrakon box`, at two sizes of roll. */
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { withBox } from "../election/measured.js";
import { figure, type Finding } from "../table.js";
import { LATE_VOTERS, runCommands, type Measurement } from "./commands.js";

const { OSTRAKON_BENCH_VOTERS: SIZES = "10000,100000", OSTRAKON_BENCH_OFFICE: KEPT } = process.env;

function* findings([small, large]: readonly Measurement[][], sizes: readonly number[]): Iterable<Finding> {
  const [few, many] = sizes.map((size) => size.toLocaleString("en"));
  for (const [i, { name: where, isLinear, ms, peakMiB }] of large.entries()) {
    yield {
      what: `Time${isLinear ? " for each voter" : ""} at ${many} against ${few}`,
      where,
      value: ms / small[i].ms / (isLinear ? sizes[1] / sizes[0] : 1),
      target: { atMost: 1.3 },
      detail: `${figure(ms / 1000)} against ${figure(small[i].ms / 1000)} s in all`,
    };
    const detail = `${figure(small[i].peakMiB)} at ${few}`;
    yield { what: `Peak memory at ${many}, in MiB`, where, value: peakMiB, target: { atMost: 512 }, detail };
  }
}

export async function* office(): AsyncIterable<Finding> {
  const sizes = /^(\d+),(\d+)$/.exec(SIZES)?.slice(1).map(Number);
  if (!sizes || sizes[0] < 2 * LATE_VOTERS || sizes[0] >= sizes[1])
    throw new Error(`OSTRAKON_BENCH_VOTERS takes two rising sizes from ${2 * LATE_VOTERS} on, as in 10000,100000.`);
  const scratch = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  try {
    const runs: Measurement[][] = [];
    for (const size of sizes) {
      const folder = join(scratch, String(size));
      const kept = size === sizes[1] ? KEPT : undefined;
      await mkdir(folder);
      const { result } = await withBox(join(folder, "box"), ({ url: boxUrl }) =>
        runCommands(context, { boxUrl, folder, kept }, size),
      );
      runs.push(result);
    }
    yield* findings(runs, sizes);
  } finally {
    await context.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
