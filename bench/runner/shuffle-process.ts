/** One shuffle and its verification on one thread, in a process of its own so that its peak memory can be read. */
import { chunks, generateKey, groups, range, shuffle, verifyShuffleOfMembers } from "@ostrakon/crypto-lib";
import type { KernelName } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { demandCorrect, seeded } from "../src/suites/suite.js";

/** Processor time for each ballot, and for a full-length `mpz_powm` in samples that were taken all through. */
export interface Cost {
  readonly ms: number;
  readonly powerMs: number;
}

export interface ShuffleFigures {
  readonly proving: Cost;
  readonly verifying: Cost;
  readonly peakMiB: number;
}

const SAMPLE_EVERY_MS = 200;

const gmp = loadGmpAddon();
const group = groups.ffdhe3072;
const size = Number(process.argv[3]);
const engine = await createEngine({ kernel: process.argv[2] as KernelName, threads: 0 });
const context = { engine, random: seeded("shuffle") };
const key = (await generateKey(context, group)).publicKey;
// To a shuffle, any pair of squares is a ciphertext.
const squares = range(2 * size).map(() => context.random.below(group.q) ** 2n % group.p);
const statement = { key, inputs: chunks(squares, 2).map(([alpha, beta]) => ({ alpha, betas: [beta] })), purpose: "" };

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** GMP's samples run between the work's slices, on its thread. On another, they would compete with it and seem slow. */
async function costOf<T>(work: () => Promise<T>): Promise<Cost & { result: T }> {
  let [samples, sampleMs] = [0, 0];
  const sampler = setInterval(() => {
    const began = processorMs();
    gmp.powm(squares[samples++ % size], group.q - squares[samples % size] / 4n, group.p);
    sampleMs += processorMs() - began;
  }, SAMPLE_EVERY_MS);
  const began = processorMs();
  const result = await work();
  clearInterval(sampler);
  return { result, ms: (processorMs() - began - sampleMs) / size, powerMs: sampleMs / samples };
}

const proved = await costOf(() => shuffle(context, statement, { short: true }));
const { outputs, proof } = proved.result;
const verified = await costOf(async () => {
  const elements = [
    ...outputs.flatMap(({ alpha, betas }) => [alpha, ...betas]),
    ...proof.rows.flatMap(({ c, C, T }) => [c, C, T]),
  ];
  await engine.exp(group, [], { untrusted: [...elements, ...proof.t] });
  return verifyShuffleOfMembers(engine, { ...statement, outputs }, proof);
});
demandCorrect(verified.result);
await engine.close();
const [proving, verifying] = [proved, verified].map(({ ms, powerMs }) => ({ ms, powerMs }));
console.log(
  JSON.stringify({ proving, verifying, peakMiB: process.resourceUsage().maxRSS / 1024 } satisfies ShuffleFigures),
);
