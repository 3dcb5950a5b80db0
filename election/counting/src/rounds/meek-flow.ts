import type { Papers } from "./papers.js";

/** One vote, and the keep factor of a continuing option. */
export const ONE = 1_000_000_000;

/** a · b to nine decimals, rounded up. The product itself can pass 2^53, so b is split. */
export function timesRoundedUp(a: number, b: number): number {
  const high = Math.floor(b / 1e5);
  const upper = a * high;
  const whole = Math.floor(upper / 1e4);
  return whole + Math.ceil(((upper - whole * 1e4) * 1e5 + a * (b - high * 1e5)) / ONE);
}

/**
 * Step B.2.a as a function of the keep factors. A vote passes through elected options up to the first continuing one, and
 * papers that begin alike share that path, so an iteration walks a tree that is far smaller than the papers.
 */
export function flowOf(
  { all }: Papers,
  isContinuing: Uint8Array,
  isSharing: Uint8Array,
): { paths: number; flow: (keep: readonly number[]) => bigint[] } {
  const options = isContinuing.length;
  // Node 0 is the root, and a node comes after its parent.
  const [parents, takers, weights] = [[0], [0], [0]];
  const children = new Map<number, number>();
  for (const { order, weight } of all) {
    let node = 0;
    for (const option of order) {
      if (!isContinuing[option] && !isSharing[option]) continue;
      let child = children.get(node * options + option);
      if (child === undefined) {
        child = parents.length;
        children.set(node * options + option, child);
        parents.push(node);
        takers.push(option);
        weights.push(0);
      }
      weights[child] += weight;
      if (isContinuing[option]) break;
      node = child;
    }
  }

  const left = new Int32Array(parents.length).fill(ONE);
  function flow(keep: readonly number[]): bigint[] {
    // A total can pass 2^53, so its upper and lower bits are added apart.
    const [upper, lower] = [new Float64Array(options), new Float64Array(options)];
    for (let node = 1; node < parents.length; node++) {
      const option = takers[node];
      const arriving = left[parents[node]];
      const taken = keep[option] === ONE ? arriving : timesRoundedUp(arriving, keep[option]);
      left[node] = arriving - taken;
      upper[option] += weights[node] * (taken >> 15);
      lower[option] += weights[node] * (taken & 0x7fff);
    }
    const totals = Array<bigint>(options).fill(0n);
    for (let option = 0; option < options; option++)
      if (upper[option] + lower[option] > 0) totals[option] = (BigInt(upper[option]) << 15n) + BigInt(lower[option]);
    return totals;
  }
  return { paths: parents.length - 1, flow };
}
