/** One shuffle and its verification on one thread, in a process of its own so that its peak memory can be read. */
import { chunks, generateKey, groups, range, shuffle, verifyShuffleOfMembers } from "@ostrakon/crypto-lib";
import type { KernelName } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { demandCorrect, seeded, timed } from "../src/suites/suite.js";
import { nativeTrial } from "./native.js";

export interface ShuffleFigures {
  /** For each ballot. */
  readonly proveMs: number;
  readonly verifyMs: number;
  /** A full-length `mpz_powm`: the median of samples taken all through the run. */
  readonly powerMs: number;
  readonly peakMiB: number;
}

const SAMPLE_EVERY_MS = 2000;
const SAMPLE_JOBS = 5;

const group = groups.ffdhe3072;
const size = Number(process.argv[3]);
const engine = await createEngine({ kernel: process.argv[2] as KernelName, threads: 1 });
const context = { engine, random: seeded("shuffle") };
const key = (await generateKey(context, group)).publicKey;
// To a shuffle, any pair of squares is a ciphertext.
const squares = range(2 * size).map(() => context.random.below(group.q) ** 2n % group.p);
const statement = { key, inputs: chunks(squares, 2).map(([alpha, beta]) => ({ alpha, betas: [beta] })), purpose: "" };

const native = nativeTrial({ group, count: SAMPLE_JOBS, fixedBase: false });
const powers: number[] = [];
const sampler = setInterval(() => {
  void native.sample(`power ${powers.length}`, false).then(({ ms }) => powers.push(ms[""] / SAMPLE_JOBS));
}, SAMPLE_EVERY_MS);

const proved = await timed(() => shuffle(context, statement, { short: true }));
const { outputs, proof } = proved.result;
const verified = await timed(async () => {
  const elements = [
    ...outputs.flatMap(({ alpha, betas }) => [alpha, ...betas]),
    ...proof.rows.flatMap(({ c, C, T }) => [c, C, T]),
  ];
  await engine.exp(group, [], { untrusted: [...elements, ...proof.t] });
  return verifyShuffleOfMembers(engine, { ...statement, outputs }, proof);
});
clearInterval(sampler);
demandCorrect(verified.result);
await engine.close();
const figures: ShuffleFigures = {
  proveMs: proved.ms / size,
  verifyMs: verified.ms / size,
  powerMs: powers.sort((a, b) => a - b)[powers.length >> 1],
  peakMiB: process.resourceUsage().maxRSS / 1024,
};
console.log(JSON.stringify(figures));
