/** Single-key ballots in ffdhe3072, shuffled and verified at two sizes. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import type { ShuffleFigures } from "./shuffle-process.js";
import { versus, type Finding } from "./table.js";

async function measure(kernel: string, size: number): Promise<ShuffleFigures> {
  const script = fileURLToPath(new URL("./shuffle-process.ts", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [...process.execArgv, script, kernel, String(size)]);
  return JSON.parse(stdout) as ShuffleFigures;
}

function* costs({ proving, verifying }: ShuffleFigures, size: string, where: string): Iterable<Finding> {
  const each = `${size} ballots, for each against a full power`;
  yield { what: `Shuffling and proving ${each}`, where, target: { atMost: 3 }, ...versus(proving.ms, proving.powerMs) };
  yield { what: `Verifying ${each}`, where, ...versus(verifying.ms, verifying.powerMs) };
}

export async function* shuffles(): AsyncIterable<Finding> {
  yield* costs(await measure("wasm-fma", 1000), "1,000", "Node, wasm-fma");
  const kernel = loadGmpAddon().variants.length > 0 ? "native" : "gmp";
  const where = `Node, ${kernel}`;
  const small = await measure(kernel, 1000);
  yield* costs(small, "1,000", where);
  const large = await measure(kernel, 10_000);
  yield* costs(large, "10,000", where);
  for (const [part, name] of [
    ["proving", "Proving"],
    ["verifying", "Verifying"],
  ] as const) {
    const value = large[part].ms / large[part].powerMs / (small[part].ms / small[part].powerMs);
    yield { what: `${name}, for each ballot at 10,000 against 1,000`, where, target: { atMost: 1.2 }, value };
  }
  yield { what: "Peak memory at 10,000, in MiB", where, target: { atMost: 1024 }, value: large.peakMiB };
}
