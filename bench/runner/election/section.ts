/** A whole election at two sizes. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import type { Finding } from "../table.js";
import { findingsOf } from "./findings.js";
import { measureRoll } from "./roll.js";
import { runElection, type Run } from "./run.js";

const {
  OSTRAKON_BENCH_BALLOTS: SIZES = "2000,20000",
  OSTRAKON_BENCH_GROUP: GROUP,
  OSTRAKON_BENCH_RECORD: KEPT_RECORD,
} = process.env;

export async function* election(): AsyncIterable<Finding> {
  const sizes = /^([1-9]\d*),([1-9]\d*)$/.exec(SIZES)?.slice(1).map(Number);
  if (!sizes || sizes[0] >= sizes[1])
    throw new Error("OSTRAKON_BENCH_BALLOTS takes two rising sizes, as in 20000,200000.");
  // Its indexes are just as full as those of a million.
  const { bytes: rollBytes } = await measureRoll(250_000);
  const scratch = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  try {
    const runs: Run[] = [];
    for (const size of sizes) {
      const folder = join(scratch, String(size));
      const record = size === sizes[1] && KEPT_RECORD ? KEPT_RECORD : join(folder, "record");
      runs.push(await runElection(context, { size, group: GROUP, folder, record }));
    }
    yield* findingsOf(runs[0], runs[1], rollBytes, `${runs[0].group}, ${context.engine.threads} threads, SQLite`);
  } finally {
    await context.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
