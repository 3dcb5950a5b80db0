import { range } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { seededRandom } from "./seeded.js";

export const localEngine = await createEngine({ threads: 0 });
const random = seededRandom("jobs");

/** Jobs of a given shape, and their powers as this device computes them. */
export async function jobsIn(group, count, { bits, common } = {}) {
  const draw = () => (bits ? random.bigint(bits) : random.below(group.q));
  const roots = range(common === "base" ? 1 : count).map(() => ({ base: group.g, exponent: random.bigint(64) }));
  const [bases, exponent] = [await localEngine.exp(group, roots, { bits: 64 }), draw()];
  const jobs = range(count).map((i) => ({
    base: bases[i % bases.length],
    exponent: common === "exponent" ? exponent : draw(),
  }));
  return { jobs, powers: await localEngine.exp(group, jobs, { bits }) };
}
