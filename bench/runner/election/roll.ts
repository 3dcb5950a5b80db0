/** What the roll takes for a million voters who have all voted. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { figure, type Finding } from "../table.js";
import type { RollFigures } from "./roll-process.js";

export async function measureRoll(voters: number): Promise<RollFigures> {
  const script = fileURLToPath(new URL("roll-process.ts", import.meta.url));
  const args = [...process.execArgv, "--expose-gc", script, String(voters)];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout) as RollFigures;
}

export async function* roll(): AsyncIterable<Finding> {
  const [small, large] = [await measureRoll(100_000), await measureRoll(1_000_000)];
  const where = "1,000,000 voters, no cryptography";
  const detail = `the process peaked at ${figure(large.peakMiB)} MiB`;
  yield { what: "Bytes for a voter with a ballot", where, value: large.bytes, target: { atMost: 200 }, detail };
  for (const [what, micros] of Object.entries(large.micros))
    yield {
      what: `The time for ${what}, against that among 100,000`,
      where,
      value: micros / small.micros[what],
      // A walk over the roll would give 10. The processor's caches hold less of the larger one.
      target: { atMost: 2 },
      detail: `${figure(micros)} against ${figure(small.micros[what])} µs for a voter`,
    };
}
